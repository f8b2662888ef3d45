"""Every example in the manual and in --help runs, and what ships beside it is current."""
import re
import runpy
import shlex
import shutil
import subprocess

from cli.test_import import TOWER
from harness import EXAMPLES, PROGRAM, ROOT
from tui.drive import EditorCase

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("doc/*.md"))]
MISSING_LIBRARY = "this build cannot"


class Manual(EditorCase):
    def commands(self):
        return re.findall(r"(?m)^  corbel (\w+)", self.corbel("--help").stdout.decode())

    def run_example(self, line):
        words = shlex.split(line.split(" # ")[0])[1:]
        words = [each for word in words for each in (sorted(self.folder.glob(word)) if "*" in word else [word])]
        if words[0] == "edit" or words[0].endswith(".corbel"):
            terminal = self.terminal(*words)
            terminal.send("q")
            self.assertEqual(terminal.finish(), 0)
            return
        result = self.corbel(*words, *(["--size=160x100"] if words[0] in ("render", "bench") else []), status=None)
        if re.search(MISSING_LIBRARY, result.err):
            self.skipTest(result.err)
        self.assertEqual(result.returncode, 0, result.err)

    def run_examples(self, lines):
        self.assertGreater(len(lines), 10)
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.folder.chmod(0o700)
        self.write(TOWER, "procedures/Shapes.Tower.proc")
        self.write("cube(size = [2, 3, 4], center = false);", "part.csg")
        for line in lines:
            with self.subTest(line):
                self.run_example(line)

    def test_the_commands_in_help(self):
        self.run_examples([self.corbel(command, "--help").stdout.decode().splitlines()[-1] for command in self.commands()])

    def test_the_commands_in_the_pages(self):
        text = "".join(page.read_text() for page in PAGES)
        lines = re.findall(r"(?m)^    (?:parallel |sbatch .*')?(corbel .*?)(?: :::.*|'$)?$", text)
        self.run_examples([re.sub(r"\{\}|\$SLURM_ARRAY_TASK_ID", "2", line) for line in lines])

    def test_the_procedures_in_the_pages(self):
        blocks = [(page.name, block) for page in PAGES for block in re.findall(r"(?s)```corbel\n(.*?)```", page.read_text())]
        self.assertGreater(len(blocks), 4)
        for name, block in blocks:
            with self.subTest(name):
                self.corbel("fmt", "--check", self.write(block))
                self.assertEqual(self.corbel("render", "case.corbel", "--size=64x48", "-o", "out.png").err, "")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), (page.name, path))
                if anchor:
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text())
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], page.name)

    def test_the_man_page_is_current(self):
        self.assertEqual(runpy.run_path(ROOT / "doc/man.py")["page"](PROGRAM), (ROOT / "doc/corbel.1").read_text())

    def test_vim_knows_every_type(self):
        types = re.findall(r'\] = \{?"(\w\w+)"', (ROOT / "src/ops/type.c").read_text())
        known = " ".join(re.findall(r"keyword corbelType (.*)", (ROOT / "doc/vim/syntax/corbel.vim").read_text())).split()
        self.assertEqual(sorted(known), sorted([*types, "Color"]))

    def completions(self, line):
        script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _corbel "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"'
        return subprocess.check_output(["bash", "-c", script, ROOT / "doc/completion/corbel.bash", PROGRAM, *line.split(" ")],
                                       cwd=self.folder, text=True).split()

    def test_bash_completes(self):
        shutil.copy(EXAMPLES / "tree.corbel", self.folder)
        shutil.copy(EXAMPLES / "colours.corbel", self.folder)
        for line, wanted in (("ex", "examples export"), ("tr", "tree.corbel"), ("fmt --c", "--check"), ("ops resi", "resize"),
                             ("eval tree.corbel --proc b", "branch"), ("eval tree.corbel -D sp", "spread="), ("new a --from t", "table tree")):
            self.assertEqual(set(self.completions(line)), set(wanted.split()))

    def test_the_values_that_shells_offer_are_taken(self):
        offered = re.findall(r"(--[a-z-]+)\) words='(.*)'", (ROOT / "doc/completion/corbel.bash").read_text())
        self.assertEqual(offered, re.findall(r"(--[a-z-]+)\) compadd (?:-- )?(.*) ;;", (ROOT / "doc/completion/_corbel").read_text()))
        for option, values in offered:
            for value in values.split():
                self.corbel("render", option, value, "--help")
