"""Each allocation and each write fails in turn: there is an error or the right result, and no damaged file.

CORBEL_FAULT_STEP=1 leaves none out.
"""
import atexit
import itertools
import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from harness import EXAMPLES, LOTS, PROGRAM, ROOT, SANITIZED, TABLE
from tui.drive import EditorCase, Terminal

STEP = int(os.environ.get("CORBEL_FAULT_STEP", 5))
MEMORY = "own" if SANITIZED else "memory"  # a sanitizer needs its own allocations
LIBRARY_FOLDER = tempfile.TemporaryDirectory()
atexit.register(LIBRARY_FOLDER.cleanup)
LIBRARY = Path(LIBRARY_FOLDER.name) / "fail.so"
TEXT = TABLE.read_text()
MODEL = """proc main() -> (model: Model) {
 ring = extrude(ellipse(frame((2, 2, 1))), grow(section(hull(extrude_rounded(letters("L", steps: 1), steps: 1))), 0.1))
 model = [twist(paint(ring, #ff000080), 30), load("in.obj"), gasket(frame(), 2), grid(frame(), 2, 2)]
}
proc gasket(f: Frame, n: Int) -> (model: Model) {
 model = if n == 0 then sphere(f) else detail(f, 0.5, cube(f), [gasket(part, n - 1) for part in cells(f, 2, 1, 1)])
}
"""
CUT = """proc main() -> (model: Model, room: Float) {
 tip = rotate(cone(frame(), 5), X, 20)
 ball = detail(frame(), 0.1, cube(frame()), sphere(frame(), 34))
 model = [twist(difference([cube(frame()), cube(frame(at: (3, 0, 0)))], [ball, tip]), 5), union(tip, tip)]
 room = volume([tip, ball, bend(box(frame((1, 1, 0.2)), 1, 1, 4), 90)])
}
"""
CLAD = """proc main() -> (model: Model) {
 wall = name(texture([cube(frame()), name(cone(frame(at: (1, 0, 0)), 5), "tip")], load_image("holes.png")), "wall")
 model = [difference(twist(wall, 9), texture(cube(frame(at: (0.5, 0, 0.5))), image([#ff0000]))), load("clad.obj"), heightfield(load_image("deep.png"))]
}
"""
COMMANDS = [
    "render clad.corbel --size 48x48 -o out.png -j1",
    "export clad.corbel -o out.glb -j3",
    "export clad.corbel -o out.obj -j1",
    "export clad.gltf -o out.glb -j1",
    "eval photo.corbel -j1",
    "render model.corbel --size 48x48 -o out.png --deps out.d -j1",
    "render model.corbel --size 300x200 --display sixel -j3",
    "render model.corbel --cells 20x8 --display ascii --heat cost --octree 1 -j1",
    "render crane.corbel --frames 1..3 --size 48x48 --quality draft -o out.png -j3",
    "export model.corbel -o out.obj -j1",
    "export model.corbel -o out.ply -j3",
    "export model.corbel -o out.stl --region 0,0,0,1,1,1 -j1",
    "export model.corbel -o out.3mf -j1",
    "export plate.corbel -o out.svg -j1",
    "export in.3mf -o out.stl --unit mm -j1",
    "export in.gltf -o out.glb --instancing -j1",
    "render crane.corbel --frames 1..2 --size 32x32 --quality draft --animate -o out.png -j1",
    "export crates.corbel --frames 1..3 -o out.glb -j1",
    f"eval {ROOT}/tests/conformance/following.corbel -j1",
    f"eval {LOTS} -Ddepth=12 -j3",
    "stats model.corbel --edges -j1",
    "export cut.corbel --solid -o out.obj -j1",
    "eval cut.corbel -j3",
    "describe model.corbel --json",
    "fmt model.corbel",
    "import part.csg -o part.corbel",
    "new mine.corbel",
]


def build_failing_library():
    subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-shared", "-fPIC", "-D_GNU_SOURCE", "-U_FORTIFY_SOURCE",
                    Path(__file__).with_name("fail.c"), "-o", LIBRARY, "-ldl"], check=True)


def setUpModule():
    build_failing_library()


class FaultCase(EditorCase):
    def failing(self, kind, first, count=1):
        shutil.rmtree(self.folder / "failed", ignore_errors=True)
        return {"LD_PRELOAD": str(LIBRARY), "FAIL_KIND": kind, "FAIL_FIRST": str(first), "FAIL_COUNT": str(count),
                "FAIL_MARK": str(self.folder / "failed"), "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0"}

    def has_failed(self):
        return (self.folder / "failed").exists()


class Commands(FaultCase):
    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def attempt(self, command, env=None, most_bytes=resource.RLIM_INFINITY):
        for name in self.files():
            (self.folder / name).unlink()
        for name, content in self.before.items():
            self.write(content, name)
        return subprocess.run([PROGRAM, *command.split()], cwd=self.folder, capture_output=True, timeout=60,
                              env={**os.environ, "LC_ALL": "C", **(env or {})},
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)))

    def each_command(self):
        self.before = {"model.corbel": MODEL.encode(), "cut.corbel": CUT.encode(), "in.obj": b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                       **{name: (EXAMPLES / name).read_bytes() for name in ("crane.corbel", "crates.corbel")},
                       "plate.corbel": b"proc main() -> (edge: [Vector]) { edge = ellipse(frame()) }",
                       "in.3mf": (ROOT / "tests/fuzz/inputs/3mf/plain").read_bytes(),
                       "part.csg": (Path(__file__).parents[1] / "cli/trees/flat_ops.csg").read_bytes(),
                       "in.gltf": (ROOT / "tests/fuzz/inputs/gltf/text").read_bytes(),
                       **{path.name: path.read_bytes() for path in (ROOT / "tests/fuzz/inputs/image").iterdir()},
                       "clad.corbel": CLAD.encode(), "clad.mtl": b"newmtl m\nmap_Kd palette.png\n",
                       "clad.obj": b"mtllib clad.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nusemtl m\nf 1/1 2/1 3/1\n",
                       "clad.gltf": (ROOT / "tests/fuzz/inputs/gltf/textured").read_bytes(),
                       "photo.corbel": b'proc main() -> (photo: Image) { photo = load_image("progressive.jpg") }',
                       "crates.csv": b"frame,object,x,y,z,qw,qx,qy,qz\n2,ball,0,0,3,1,0,0,0\n",
                       **{f"out.{ending}": b"precious" for ending in ("png", "obj", "ply", "stl", "glb", "3mf", "svg")}}
        for command in COMMANDS:
            self.clean = self.attempt(command)
            if b"this build cannot" in self.clean.stderr:
                continue
            self.assertEqual(self.clean.returncode, 0, self.clean.stderr)
            self.after = self.files()
            yield command

    def check(self, result, cause, where):
        if result.returncode == 0:
            self.assertTrue(self.files() == self.after and result.stdout == self.clean.stdout, (where, result.stderr))
            return
        self.assertEqual(result.returncode, 1, (where, result.stderr))
        self.assertRegex(result.stderr.decode(), f"error: (?s:.*){cause}|{cause}(?s:.*)error: ", where)
        files = self.files()
        if b"failed to refine" in result.stderr and files["out.png"].endswith(b"IEND\xaeB`\x82"):
            files["out.png"] = self.before["out.png"]  # a whole picture, with the block marked
        self.assertEqual([name for name in {*files, *self.before}
                          if files.get(name) not in (self.before.get(name), self.after.get(name))], [], where)

    def fail_each(self, kind, cause, step, count):
        for number, command in enumerate(self.each_command()):
            with self.subTest(command):
                for first in itertools.count(number % step, step):
                    self.check(self.attempt(command, self.failing(kind, first, count)), cause, first)
                    if not self.has_failed():
                        break

    def test_one_allocation_fails(self):
        self.fail_each(MEMORY, "memory", STEP, 1)

    def test_every_allocation_fails_from_some_point(self):
        self.fail_each(MEMORY, "memory", STEP, 10**9)

    def test_a_file_cannot_be_made_closed_or_renamed(self):
        self.fail_each("file", "No space left", 1, 1)

    def test_a_save_fails_at_any_point_with_links_or_without_unnamed_files(self):
        crowded = TEXT.replace("    ", "") + "// filler\n" * 5000
        tidy = self.write(crowded, "tidy.corbel")
        self.corbel("fmt", tidy)
        for is_linked, env in itertools.product((False, True), ({}, {"FAIL_UNNAMED": "1"})):
            for first in itertools.count():
                path = self.write(crowded)
                if is_linked and path.stat().st_nlink == 1:
                    os.link(path, self.folder / "twin.corbel")
                result = subprocess.run([PROGRAM, "fmt", path], capture_output=True, env={**self.failing("file", first), **env})
                self.assertIn(path.read_text(), [tidy.read_text(), *[crowded] * result.returncode], (is_linked, env, first))
                self.assertEqual((path.stat().st_nlink, list(self.folder.glob(".*"))), (1 + is_linked, []))
                if not self.has_failed():
                    break
            self.assertGreaterEqual(first, 5, "the file, and the folder or the copy, are synced")

    def test_a_killed_export_leaves_nothing(self):
        try:
            os.close(os.open(self.folder, os.O_TMPFILE | os.O_RDWR))
        except OSError:
            self.skipTest("this file system has no unnamed files")
        path = self.write("proc main() -> (model: Model) { model = [sphere(f) for f in cells(frame(), 40, 40, 4)] }")
        with subprocess.Popen([PROGRAM, "export", path, "-o", "out.obj"], cwd=self.folder) as process:
            def is_writing():
                return any(link.resolve().parent == self.folder.resolve() and link.resolve() != path.resolve()
                           for link in Path(f"/proc/{process.pid}/fd").iterdir())
            self.eventually(is_writing)
            process.kill()
        self.assertEqual(os.listdir(self.folder), [path.name])

    @unittest.skipIf(SANITIZED, "the thread sanitizer writes a file of its own")
    def test_the_disk_fills_at_any_point(self):
        for command in self.each_command():
            longest = max((len(content) for name, content in self.after.items() if content != self.before.get(name)), default=0)
            for most_bytes in [*range(0, longest, max(1, min(4096, longest // 8) * STEP)), longest - 1][:longest]:
                result = self.attempt(command, most_bytes=most_bytes)
                self.assertEqual(result.returncode, 1, (command, most_bytes))
                self.check(result, "too large", (command, most_bytes))

    def test_a_closed_pipe_ends_quietly(self):
        for words in ["ops"], ["export", LOTS, "-o", "-"], ["render", TABLE], ["render", TABLE, "-o", "-"], ["eval", TABLE]:
            for is_ignored in False, True:
                reader, writer = os.pipe()
                os.close(reader)
                result = subprocess.run([PROGRAM, *words], stdout=writer, stderr=subprocess.PIPE, restore_signals=not is_ignored)
                os.close(writer)
                self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, b""), words)


class Editor(FaultCase):
    NUDGED = TEXT.replace("top: Float = 0.04", "top: Float = 0.05")

    def fail_each(self, kind, step):
        for first in itertools.count(0, step):
            path = self.write(TEXT)
            shutil.rmtree(self.folder / "state", ignore_errors=True)
            terminal = Terminal([PROGRAM, path.name, "-j2"], self.folder, self.environment(**self.failing(kind, first)))
            try:
                while b"\x1b[5n" not in terminal.output and terminal.pump():
                    pass
                terminal.send("/top Enter +")
                terminal.settle(1 if SANITIZED else 0.05)
                terminal.send("Ctrl-S Esc q n")
                status = terminal.finish()
            finally:
                terminal.close()
            self.assertIn(status, (0, 1), (first, terminal.errors))
            self.assertEqual(bool(terminal.errors), bool(status), first)
            self.assertIn(path.read_text(), (TEXT, self.NUDGED), first)
            self.assertEqual(list(self.folder.rglob("*.tmp")), [], first)
            self.assertEqual(terminal.output.count(b"\x1b[?1049h"), terminal.output.count(b"\x1b[?1049l"), first)
            if not self.has_failed():
                self.assertEqual(path.read_text(), self.NUDGED)
                return

    def test_one_allocation_fails(self):
        """Ncurses does not survive failures of its own allocations."""
        self.fail_each("own", 3 * STEP - 2)

    def test_a_file_cannot_be_made_closed_or_renamed(self):
        self.fail_each("file", 1)

    def test_killed_at_random_moments(self):
        def text(n):
            return f"proc main(n: Int = {n}) -> (r: Int) {{\n    r = n\n}}\n" + "// filler\n" * 5000

        def number_in(path):
            n = int(path.read_text().split("=")[1].split(")")[0])
            self.assertEqual(path.read_text(), text(n))
            return n

        rng = random.Random(1)
        path = self.write(text(0))
        for _ in range(100 // STEP):
            before = number_in(path)
            terminal = self.terminal(path.name)
            terminal.send("/n Enter" + "".join(rng.choice([" +", " +", " Ctrl-S"]) for _ in range(400)))
            until = time.monotonic() + rng.random() * 0.4
            while time.monotonic() < until:
                terminal.pump(0.001)
            terminal.process.kill()
            terminal.finish()
            saved = number_in(path)
            self.assertGreaterEqual(saved, before)
            journalled = [journal.read_text().split("\n", 1)[1] for journal in self.folder.glob("state/corbel/*.journal")]
            if journalled and journalled != [text(saved)]:
                terminal = self.terminal(path.name)
                terminal.wait_for(b"recover")
                terminal.send("Enter Ctrl-S q")
                self.assertEqual(terminal.finish(), 0)
                self.assertEqual([path.read_text()], journalled)
                self.assertGreater(number_in(path), before)
