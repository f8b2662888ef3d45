"""No output replaces a file that the run read, or another output; and far models keep their detail."""
import os

from harness import TABLE, Case, read_png, volume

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


class FarAway(Case):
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
