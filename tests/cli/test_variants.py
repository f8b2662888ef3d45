"""Many runs from one command: sweeps, tables of variants, and several files."""
import json

from harness import Case, read_png

PART = """proc main(
    wide: Float = 1,
    holes: Int = 0,
    style: String = "round" in ["round", "square"],
    is_solid: Bool = true,
) -> (model: Model, area: Float, name: String) {
    model = cube(frame((wide, 1, 1 / (5 - holes))))
    area = wide * 2 + 0 / (5 - holes)
    name = if is_solid then style else "hollow"
}
"""
ANSWERS = PART.replace("model: Model, ", "")


class Variants(Case):
    def lines(self, *words, **settings):
        return self.corbel("eval", self.write(ANSWERS), *words, **settings).stdout.decode().splitlines()

    def made(self, ending):
        return sorted(path.name for path in self.folder.glob(f"*.{ending}"))

    def test_two_sweeps_make_a_grid(self):
        self.assertEqual(self.lines("--sweep", "wide=2,0.5", "--sweep", "style"), [
            "wide,style,area,name", "2,round,4,round", "2,square,4,square", "0.5,round,1,round", "0.5,square,1,square"])
        self.assertEqual(self.lines("--sweep", "holes=9", "--sweep", "holes=1..2")[1:], ["1,2,round", "2,2,round"])

    def test_a_table_as_a_spreadsheet_saves_it(self):
        self.write('Parts;;;\r\nWide;Is solid;STYLE;notes\r\n1,5;TRUE;"=a; b";x\r\n;no;;\r\n', "parts.csv")
        self.assertEqual(self.lines("--variants", "parts.csv", "-D", "wide=3")[1:],
                         ["1.5,true,\"'=a; b\",3,\"'=a; b\"", ",false,,6,hollow"])
        runs = json.loads("".join(self.lines("--variants", "parts.csv", "--json")))
        self.assertEqual(runs[1], {"inputs": {"wide": None, "is_solid": "false", "style": None}, "outputs": {"area": 2, "name": "hollow"}})

    def test_a_bad_table_runs_nothing(self):
        for text, saying in (("wide,hols\n1,2\n", "parts.csv:1: there is no input 'hols'; did you mean 'holes'"),
                             ("wide\n1\nbig\n", "parts.csv:3: 'big' under 'wide' is no number"),
                             ("holes\n1.5\n", "parts.csv:2: .* no whole number"), ("wide\n", "no rows"),
                             ("a,b\n1,2\n", "none of these headings is known: a, b")):
            self.write(text, "parts.csv")
            self.assertEqual(self.refused("eval", self.write(PART), "--variants", "parts.csv", saying=saying).stdout, b"")

    def test_files_are_named_by_inputs_and_columns(self):
        self.write("id,wide\n../a,2\nb,4\n", "parts.csv")
        self.corbel("export", self.write(PART), "--variants", "parts.csv", "--sweep", "holes=1..2", "-o", "{id}-{wide}-{holes}.stl")
        self.assertEqual(self.made("stl"), [".._a-2-1.stl", ".._a-2-2.stl", "b-4-1.stl", "b-4-2.stl"])
        self.assertEqual((self.folder / "b-4-2.stl").read_bytes(),
                         self.corbel("export", "case.corbel", "-Dwide=4", "-Dholes=2", "-o", "-").stdout)
        self.corbel("render", "case.corbel", "--sweep", "style", "--size", "32x32", "-o", "%02d-{style}.png")
        self.assertEqual(self.made("png"), ["01-round.png", "02-square.png"])

    def test_two_runs_never_write_one_file(self):
        for output in "a.stl", "{wide}.stl":
            self.refused("export", self.write(PART), "--sweep", "wide=1,2", "--sweep", "holes=1,2", "-o", output,
                         saying="two runs would both write", status=2)
        self.assertEqual(self.made("stl"), [])

    def test_a_run_that_fails_is_named_and_the_others_are_made(self):
        for command, ending in ("export", "stl"), ("render", "png"):
            errors = self.refused(command, self.write(PART), "--sweep", "holes=5,6,4", "-o", "{holes}." + ending, saying="run 1 of 3: holes=5").err
            self.assertEqual(errors.count("division by zero"), 1)
            self.assertIn(f"4.{ending}", self.made(ending))

    def test_one_camera_fits_every_variant(self):
        self.corbel("render", self.write(PART), "--sweep", "wide=1,8,2", "--size", "64x32", "--view", "front",
                    "--background", "transparent", "--quality", "draft", "-o", "{wide}.png")
        widths = [sum(pixel[3] > 0 for pixel in read_png((self.folder / f"{wide}.png").read_bytes())[16]) for wide in (1, 2, 8)]
        self.assertLess(widths[2], 64)
        self.assertAlmostEqual(widths[2] / widths[1], 4, delta=0.5)

    def test_a_string_needs_no_quotes(self):
        path = self.write('proc main(s: String = "") -> (r: String) { r = s }')
        for typed, wanted in ("a b/c.csv", "a b/c.csv"), ("12", "12"), ("a (old).csv", None), ('"a" + "b"', "ab"), ("text(1 + 2)", "3"), ("", ""):
            self.assertEqual(self.evaluate(path, "-D", f"s={typed}"), {"r": typed if wanted is None else wanted})
        self.refused("eval", self.write(PART), "-D", "style=sqare", saying="did you mean 'square'", status=2)

    def test_choices_are_described_and_formatted(self):
        self.corbel("fmt", "--check", self.write("corbel 1\n\n" + PART))
        self.assertEqual(json.loads(self.corbel("describe", "case.corbel", "--json").stdout)[0]["inputs"][2]["choices"], ["round", "square"])
        self.refused("check", self.write(PART.replace('"square"', "3")), saying="case.corbel:4:.*choices are written out")


class ManyMeshes(Case):
    def setUp(self):
        super().setUp()
        self.corbel("export", self.procedure("cube(frame((1.23456, 20000, 3)))"), "-o", "whole.stl")
        self.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "torn.obj")
        self.write("f 1 2 3\n", "bad.obj")

    def test_stats_has_a_line_for_each(self):
        lines = self.corbel("stats", "whole.stl", "torn.obj").stdout.decode().splitlines()
        self.assertEqual([line.split() for line in lines[1:]], [["12", "1.235", "20000", "3", "0", "0", "0", "whole.stl"],
                                                                ["1", "1", "1", "0", "3", "0", "0", "torn.obj"]])
        found = json.loads(self.refused("stats", "bad.obj", "torn.obj", "--json", saying="bad.obj").stdout)
        self.assertEqual((found[0]["failed"], found[1]["open_edges"]), (True, 3))

    def test_closed_turns_open_edges_into_a_status(self):
        self.corbel("stats", "--closed", "whole.stl")
        self.refused("stats", "--closed", "whole.stl", "torn.obj", saying="1 of 2 has open edges")

    def test_a_sheet_has_each_file_even_if_one_fails(self):
        self.refused("render", "whole.stl", "bad.obj", "torn.obj", "--size", "200x200", "-o", "sheet.png", saying="bad.obj")
        self.corbel("render", "whole.stl", "torn.obj", "--size", "100x100", "-o", "{file}.png")
        sheet, torn = (read_png((self.folder / name).read_bytes()) for name in ("sheet.png", "torn.png"))
        self.assertEqual([[pixel[:3] for pixel in row[:100]] for row in sheet[130:]], [[pixel[:3] for pixel in row] for row in torn[30:]])
