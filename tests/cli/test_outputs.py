"""No output replaces a file that the run read, or another output; and far models keep their detail."""
import os
import signal
import subprocess
import time
from pathlib import Path

from harness import MENGER, PROGRAM, TABLE, Case, read_png, volume

LOADS = 'proc main() -> (model: Model) { model = [load("%s"), cube(frame(at: (5, 0, 0)))] }\n'


class Guards(Case):
    def kept(self, *words, saying="is not written over"):
        before = {path: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}
        self.refused(*words, saying=saying)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}, before)

    def test_reports_spare_the_procedure_and_what_it_uses(self):
        self.write("proc part() -> (model: Model) { model = cube(frame()) }\n", "part.corbel")
        self.write('use "part.corbel"\nproc main() -> (model: Model) { model = part() }\n', "a.corbel")
        for name in "a.corbel", "./part.corbel":
            self.kept("stats", "a.corbel", "--tree", name)
            self.kept("render", "a.corbel", "-o", "a.png", "--deps", name)

    def test_links_lead_to_the_same_file(self):
        self.write(TABLE.read_text(), "a.corbel")
        os.symlink("a.corbel", self.folder / "soft.png")
        os.link(self.folder / "a.corbel", self.folder / "hard.stl")
        self.kept("render", "a.corbel", "-o", "soft.png")
        self.kept("export", "a.corbel", "-o", "hard.stl")

    def test_a_loaded_mesh_and_its_materials_are_spared(self):
        self.corbel("export", TABLE, "-o", "desk.obj")
        self.kept("export", self.write(LOADS % "desk.obj"), "-o", "desk.obj")
        (self.folder / "desk.obj").rename(self.folder / "other.obj")
        self.kept("export", self.write(LOADS % "other.obj"), "-o", "desk.obj", saying="desk.mtl")
        self.kept("export", "other.obj", "-o", "desk.obj", saying="desk.mtl")

    def test_a_mesh_that_only_a_region_loads_is_spared(self):
        self.corbel("export", TABLE, "-o", "desk.stl")
        path = self.write('proc main() -> (model: Model) {\n'
                          ' model = detail(frame((4, 4, 4)), 0.1, cube(frame()), load("desk.stl"))\n}\n')
        self.kept("export", path, "--region", "-9,-9,-9,9,9,9", "-o", "desk.stl")

    def test_two_outputs_do_not_share_a_file(self):
        self.kept("render", TABLE, "-o", "a.png", "--trace", "./a.png", saying="two outputs")
        self.kept("export", TABLE, "-o", "a.obj", "--deps", "a.mtl", saying="two outputs")

    def test_a_mesh_is_converted_onto_its_own_name(self):
        self.corbel("export", TABLE, "-o", "desk.obj")
        before = self.triangles("desk.obj")
        self.corbel("export", "desk.obj", "-o", "desk.obj")
        self.assertAlmostEqual(volume(self.triangles("desk.obj")), volume(before), 6)

    def test_a_signal_while_writing_leaves_the_folder_as_it_was(self):
        def is_writing(process):
            return any(str(link.resolve()).startswith(str(self.folder)) for link in Path(f"/proc/{process.pid}/fd").iterdir())

        old = self.write("old", "out.obj")
        for numbers in [signal.SIGTERM], [signal.SIGTERM] * 2, [signal.SIGKILL]:  # `timeout` sends two
            with subprocess.Popen([PROGRAM, "export", MENGER, "-Dlevel=5", "-o", old], stderr=subprocess.DEVNULL) as process:
                while not is_writing(process):
                    self.assertIsNone(process.poll())
                    time.sleep(0.01)
                for number in numbers:
                    process.send_signal(number)
                    time.sleep(0.0002)
            self.assertEqual(process.returncode > 0, signal.SIGKILL not in numbers)
            self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("out.obj", "old")])


class FarAway(Case):
    def test_a_millimetre_is_kept(self):
        path = self.procedure("[cube(frame((0.2, 0.2, 2), (512345.671, 5412345.893, 300))), sphere(frame(at: (512399.5, 5412300.25, 1)))]")
        for name in "post.obj", "post.ply":
            self.assertEqual(self.corbel("export", path, "-o", name).err, "")
            for got, wanted in zip(*(sum(self.evaluate(file).popitem()[1]["bounds"], []) for file in (name, path))):
                self.assertAlmostEqual(got, wanted, delta=0.0005)

    def test_stl_warns_and_centre_keeps_the_post(self):
        path = self.procedure("cube(frame((0.2, 0.2, 2), (512345.67, 5412345.89, 300)))")
        self.assertRegex(self.corbel("export", path, "-o", "post.stl").err, "origin.*--centre")
        self.assertEqual(self.corbel("export", path, "--centre", "-o", "post.stl").err, "")
        corners = [corner for triangle in self.triangles(path, "--centre") for corner in triangle]
        self.assertEqual({tuple(round(abs(x), 5) for x in corner) for corner in corners}, {(0.1, 0.1, 1)})


class Ground(Case):
    def test_it_stays_still_under_what_moves(self):
        path = self.procedure("cube(frame(at: (0, 0, 100 * (now() - 1))))")
        self.corbel("render", path, "--ground", "grid", "--quality", "draft", "--size", "96x72", "--frames", "1..3",
                    "-o", "%d.png")
        first, second, third = (read_png((self.folder / f"{n}.png").read_bytes()) for n in (1, 2, 3))
        self.assertEqual(second, third)
        self.assertEqual(first[-1], second[-1])
        self.assertGreater(len(set(second[-1])), 1)
