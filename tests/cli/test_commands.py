"""The commands, their options and their messages."""
import json
import os
import re
import runpy

from harness import EXAMPLES, MENGER, PROGRAM, ROOT, TABLE, Case


class Check(Case):
    def test_several_errors_in_one_run(self):
        self.write("proc main(height: Flaot) -> (n: Int) {\n n = 1\n}\n"
                   "proc other(height: Float) -> (model: Model) {\n"
                   "    a = heigth * 2\n    b = 1 + * 2\n    c = cylinder(frame(), side: b)\n    model = cueb(frame())\n}\n")
        errors = self.corbel("check", "case.corbel", status=1).err
        self.assertEqual(re.findall(r"case.corbel:(\d+:\d+): error", errors), ["1:19", "5:9", "6:13", "7:27", "8:13"])
        self.assertEqual(re.findall(r"did you mean '(\w+)'", errors), ["Float", "height", "sides", "cube"])
        self.assertIn("        a = heigth * 2\n            ^~~~~~\n", errors)

    def test_an_unknown_call_is_not_taken_for_a_loop(self):
        errors = self.corbel("check", self.procedure("a", "Int", "a, b = missing(b)"), status=1).err
        self.assertEqual(errors.count("error:"), 1)

    def test_control_characters_never_reach_the_terminal(self):
        path = self.write('use "\\u001b[2J"\nproc main() -> (n: Int) {\n n = oops // \x1b]0;title\x07\x9b\n}\n', "a\x1bb.corbel")
        self.assertNotRegex(self.corbel("check", path, status=1).err, "[\x1b\x07\x9b]")

    def test_files_as_people_save_them(self):
        clean = TABLE.read_text()
        want = self.evaluate(TABLE)
        for text in (clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), "\ufeff" + clean, clean.rstrip(),
                     clean.replace("    ", "\t"), clean.replace(" = ", "\u00a0= "), clean.replace("Colour", "Color")):
            self.assertEqual(self.evaluate(self.write(text), env={"LC_ALL": "C"}), want)
        self.refused("eval", self.write(clean.encode("utf-16")), saying=":1:1: .*encoding UTF-8")
        self.refused("eval", self.write(("// Küche\n" + clean).encode("latin-1")), saying=":1:5: .*encoding UTF-8")
        self.refused("eval", self.write(clean.replace("-Z", "\u2212Z")), saying="U\\+2212.*minus")

    def test_use_follows_corbel_path_and_refuses_a_pipe(self):
        self.write("proc one() -> (n: Int) {\n n = 1\n}\n", "far/numbers.corbel")
        path = self.write('use "numbers.corbel"\nproc main() -> (n: Int) {\n n = one()\n}\n')
        self.assertEqual(self.evaluate(path, env={"CORBEL_PATH": "nowhere::far"}), {"n": 1})
        os.mkfifo(self.folder / "numbers.corbel")
        self.refused("eval", path, saying="Not a regular file")


class Format(Case):
    MESSY = ("// Title\n\n\nuse  \"a.corbel\"  as a\nproc  f( a:Float=-.5 in 0 .. 1 ,// help\n\tc : Colour=#A0B0C0\n)->(r:[ Int ])\n"
             "{ x=a.g( 1,b : - a )[0] .x*-2\n\n\n   // why\n r=[ i for i,_ in x\nif not(i>1) ]\n y = if a\nthen 1 -\n1 else 2 }")
    NEAT = ("corbel 1\n\n// Title\n\nuse \"a.corbel\" as a\n\nproc f(a: Float = -0.5 in 0..1,  // help\n    c: Colour = #a0b0c0\n) -> (r: [Int]) {\n"
            "    x = a.g(1, b: -a)[0].x * -2\n\n    // why\n    r = [i for i, _ in x\n        if not (i > 1)]\n"
            "    y = if a\n        then 1 -\n        1 else 2\n}\n")

    def test_layout(self):
        self.assertEqual(self.corbel("fmt", "-", stdin=self.MESSY.encode()).stdout.decode(), self.NEAT)
        self.assertEqual(self.corbel("fmt", "-", stdin=self.NEAT.encode()).stdout.decode(), self.NEAT)

    def test_check_changes_nothing(self):
        path = self.write(self.MESSY)
        self.refused("fmt", "--check", path, saying="canonical")
        self.assertEqual(path.read_text(), self.MESSY)

    def test_keeps_the_mode_and_a_link(self):
        path = self.write(self.MESSY)
        path.chmod(0o640)
        (self.folder / "link.corbel").symlink_to(path)
        self.corbel("fmt", "link.corbel")
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o777), (self.NEAT, 0o640))
        self.assertTrue((self.folder / "link.corbel").is_symlink())

    def test_a_broken_file_is_left_alone(self):
        path = self.write("proc  f( {")
        self.refused("fmt", path, saying="expected")
        self.assertEqual(path.read_text(), "proc  f( {")


class Usage(Case):
    def test_wrong_usage(self):
        two = self.write("proc a(n: Int) -> (r: Int) {\n r = n\n}\nproc b() -> (r: Int) {\n r = 1\n}\n")
        for words, saying in (
            (["eval", two], "--proc: a, b"), (["eval", two, "--proc", "a"], "-D n="),
            (["eval", two, "--proc", "c"], "no procedure 'c'"), (["render", two, "--proc=b"], "no Model output"),
            (["eval", TABLE, "-D", "lag=1"], "did you mean 'leg'"), (["eval", TABLE, "-D", "top=#ffffff"], "takes a Float"),
            (["eval", TABLE, "-D", "top=1 +"], "-D top:1:"), (["eval", TABLE, "--jso"], "did you mean '--json'"),
            (["eval", TABLE, "--size", "8x8"], "does not take --size"), (["eval", TABLE, "--memory", "lots"], "such as 512M"),
            (["eval", TABLE, "-j"], "needs a value"), (["rendr", TABLE], "did you mean 'render'"), (["eval"], "needs a file"),
            (["export", TABLE], "-o OUT.stl"), (["render", TABLE, "-o", "a.jpg"], "end in .png"),
            (["render", TABLE, "--eye=1,2,3", "--target", "1,2,3"], "same point"), (["ops", "spilt"], "did you mean 'split'"),
        ):
            with self.subTest(words):
                self.refused(*words, saying=saying, status=2)

    def test_options_go_anywhere(self):
        self.assertEqual(self.corbel("--json", "-Dtop=0.1", "eval", "-j1", TABLE).stdout,
                         self.corbel("eval", TABLE, "--define", "top=0.1", "--json").stdout)

    def test_help_fits_and_the_manual_has_every_option(self):
        manual = (ROOT / "doc/commands.md").read_text()
        for command in re.findall(r"^  corbel (\w+)", self.corbel("--help").stdout.decode(), re.M):
            text = self.corbel(command, "--help").stdout.decode()
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            self.assertEqual([word for word in [command, *re.findall(r"--[\w-]+", text)] if word not in manual], [])

    def test_write_errors(self):
        self.refused("render", TABLE, "--size=8x8", "-o", "absent/out.png", saying="cannot write 'absent/out.png'")
        self.refused("export", TABLE, "-o", "/dev/full", saying="No space left")
        self.write("precious", "out.png")
        self.refused("render", TABLE, "-Dtop=1 / 0", "-o", "out.png", saying="division by zero")
        self.assertEqual((self.folder / "out.png").read_text(), "precious")


class Reports(Case):
    def test_every_operator_has_an_example_that_gives_what_the_reference_says(self):
        for op in json.loads(self.corbel("ops", "--json").stdout):
            self.assertIn(op["name"] + "(", op["example"])
        page = runpy.run_path(ROOT / "doc/reference.py")["page"](PROGRAM)
        self.assertEqual(page, (ROOT / "doc/operators.md").read_text())
        self.assertEqual([name for name in re.findall(r"\((pictures/.*)\)", page) if not (ROOT / "doc" / name).exists()], [])

    def test_stats_by_procedure_at_any_thread_count(self):
        path = self.write(MENGER.read_text() + "proc main() -> (model: Model) {\n model = [menger(level: 3), grid(frame(), 1, 1)]\n}\n")
        for threads in (1, 4):
            stats = json.loads(self.corbel("stats", path, "--json", "-j", threads).stdout)
            rows = {row["name"]: row for row in stats["procedures"]}
            self.assertEqual([[rows[name][key] for key in ("calls", "triangles", "lines", "depth")] for name in ("main", "menger")],
                             [[1, 0, 4, 1], [8421, 96000, 0, 5]])
            self.assertGreater(rows["menger"]["geometry_bytes"], 8000 * 60)
            self.assertGreater(rows["menger"]["stack_bytes"], rows["main"]["stack_bytes"])
        self.assertRegex(self.corbel("stats", path).stdout.decode(), r"menger +8,421 +96,000")

    def test_stats_warns_of_a_detail_outside_its_frame(self):
        text = "proc main() -> (model: Model) {\n model = detail(frame(), 1, empty(), cube(frame((%s, 1, 1))))\n}\n"
        self.assertRegex(self.corbel("stats", self.write(text % 2)).err, ":2:10: warning: .*enclose")
        self.assertEqual(self.corbel("stats", self.write(text % 1)).err, "")

    def test_bench_prints_its_figures(self):
        figures = json.loads(self.corbel("bench", TABLE, "--repeat", 2, "--size", "64x64").stdout)
        self.assertEqual(sorted(figures), ["raster_ms", "synth_ms"])

    def test_the_examples_are_canonical_and_build(self):
        paths = sorted(EXAMPLES.glob("*.corbel"))
        for command in ["fmt", "--check"], ["check"]:
            self.corbel(*command, *ROOT.glob("procs/*/*.corbel"))
        for path in paths:
            if path.stem != "forever":
                self.assertGreater(len(self.triangles(path)), 0)
