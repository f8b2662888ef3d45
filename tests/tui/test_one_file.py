"""The one-file program, which CORBEL_STATIC names, on a system that has nothing else."""
import os
import shlex
import shutil
import subprocess
import unittest

from harness import PROGRAM, ROOT
from tui.drive import EditorCase, Terminal

STATIC = os.environ.get("CORBEL_STATIC")
UNUSUAL = "proc main() -> (model: Model) {\n    größe = 2\n    立方 = cube(frame((größe, 1, 1)))  // é 😀 ж\n    model = 立方\n}\n"


@unittest.skipUnless(STATIC and os.geteuid() == 0, "needs CORBEL_STATIC, and root for chroot")
class OneFile(EditorCase):
    def setUp(self):
        super().setUp()
        shutil.copy(STATIC, self.folder / "corbel")
        self.command = [shutil.which("chroot"), str(self.folder), "/corbel"]

    def alone(self, *words, status=0):
        result = subprocess.run([*self.command, *words], capture_output=True, env={"LANG": "en_US.UTF-8"})
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_it_is_small(self):
        self.assertLess(os.path.getsize(STATIC), 4e6)

    def test_it_reads_jpeg_and_gltf(self):
        shutil.copy(ROOT / "tests/fuzz/inputs/image/progressive.jpg", self.folder)
        shutil.copy(ROOT / "tests/fuzz/inputs/gltf/textured", self.folder / "a.gltf")
        self.write('proc main() -> (model: Model) { model = [load("a.gltf"), texture(cube(frame()), load_image("progressive.jpg"))] }')
        if "this build cannot" in self.corbel("eval", "case.corbel", status=None).err:
            self.skipTest("it needs libjpeg and Jansson")
        words = "render", "case.corbel", "--size=48x48", "-o", "-"
        self.assertEqual(self.alone(*words).stdout, self.corbel(*words).stdout)

    def test_its_examples_are_the_same_and_draw_the_same_bytes(self):
        listing = self.alone("examples").stdout.split(b"\n\n")[0]
        self.assertEqual(listing, self.corbel("examples").stdout.split(b"\n\n")[0])
        for name in "city", "crates", "pylon":
            self.alone("new", name, "--from", name)
            words = "--frame", "40", "--size", "96x72", "-o", "-"
            wanted = self.corbel("render", self.corbel("examples", name).stdout.decode().strip(), *words).stdout
            for path in f"{name}.corbel", self.alone("examples", name).stdout.decode().strip():
                drawn = self.alone("render", path, *words)
                self.assertEqual((drawn.stdout, drawn.stderr), (wanted, b""), path)

    def test_every_installed_file_can_be_used(self):
        paths = [path.relative_to(ROOT / "procs") for path in (ROOT / "procs").glob("*/*.corbel")]
        uses = "".join(f'use "{path}" as m{i}\nuse "./std/..//{path}" as m{i}\n' for i, path in enumerate(paths))
        self.write(uses + UNUSUAL)
        self.alone("check", "case.corbel")
        self.write('use "std/none.corbel" as none\n')
        self.assertIn(b"cannot find", self.alone("check", "case.corbel", status=1).stderr)

    def test_it_judges_bytes_as_the_c_library_does(self):
        for odd in (b"\xc0\xaf", b"\xe0\x80\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe4\xb8", b"\x80", b"\xff",
                    *(text.encode() for text in ("é", "立", "😀", "\u00a0", "\u0085", "e\u0301", "\U00020000"))):
            self.write(b"proc main() -> (r: Int) {\n    r = a" + odd + b" + b\n}\n")
            self.assertEqual(self.alone("check", "case.corbel", status=1).stderr,
                             self.corbel("check", "case.corbel", status=1).stderr)

    def test_it_says_that_it_cannot_bake(self):
        self.alone("new", "heap", "--from", "crates")
        self.assertIn(b"cannot simulate", self.alone("bake", "heap.corbel", "--frames", "1..3", status=1).stderr)

    def test_it_edits_in_utf8_with_the_library(self):
        path = self.write(UNUSUAL)
        self.tmux("new", "-d", "-x", "100", "-y", "30", shlex.join([*self.command, path.name]))
        self.addCleanup(self.tmux, "kill-server")
        for shown in "größe", "立方", "[▀▄]", "│":
            self.see(shown)
        self.press("a table.table Enter Esc Ctrl-S")
        self.eventually(lambda: 'use "examples/table.corbel" as table' in path.read_text())

    def test_it_knows_some_terminals_and_heeds_the_locale(self):
        self.write(UNUSUAL)
        for name, lang, wanted in ("linux", "de_DE.utf8", b"\x1b[?1c"), ("unheard-of", "C", b"\x1b[?1049h"):
            terminal = Terminal([*self.command, "case.corbel"], self.folder, {"TERM": name, "LANG": lang})
            self.addCleanup(terminal.close)
            terminal.wait_for(wanted)
            terminal.wait_for(b"keys")
            terminal.send("q")
            self.assertEqual(terminal.finish(), 0)
            self.assertEqual(terminal.output.isascii(), lang == "C")


class Ordinary(unittest.TestCase):
    def test_it_links_no_physics(self):
        self.assertNotIn(b"libode", subprocess.run(["ldd", PROGRAM], capture_output=True, check=True).stdout)
