"""Looking at mesh files and tables in the editor."""
import re

from tui.drive import EditorCase


class Meshes(EditorCase):
    def test_files_are_stepped_through_under_one_camera(self):
        for name, body in ("a", "cube(frame())"), ("b", "cylinder(frame((3, 3, 3)), 3)"):
            self.corbel("export", self.procedure(body), "-o", f"{name}.stl")
        self.start(self.folder / "a.stl", self.folder / "b.stl", columns=140, showing="12 triangles")
        eyes = []
        for keys, count in ("+", 8), ("j +", 20), ("k -", 24):
            self.press(keys)
            self.see(f"{count} triangles")
            self.press("Tab C")
            self.see("corbel render")
            eyes.append(re.search(r"--eye \S+", self.screen())[0])
            self.press("Esc Tab Tab Tab")
        self.assertEqual(len(set(eyes)), 1)
        self.press("q")
        self.see("status=0")

    def test_a_table_is_reloaded_when_it_is_saved(self):
        self.write("x\n1\n", "posts.csv")
        self.start(self.procedure('[cube(frame(at: (x, 0, 0))) for x in load_numbers("posts.csv", "x")]'), showing="12 triangles")
        self.write("x\n1\n3\n", "posts.csv")
        self.see("24 triangles")

    def test_the_crosshair_measures(self):
        for view in (), ("--orthographic",):
            self.start(self.procedure("cube(frame((4, 2, 4)))"), "--view", "front", *view, showing="12 triangles")
            self.press("Tab c")
            self.see(r"\(-?0\.\d+, -1\.00+, [12]\.\d+\)")
            start = float(re.search(r"\((\S+), -1\.0", self.screen())[1])
            self.press("m l l l l l l")
            self.eventually(lambda: (found := re.search(r"\((\S+), -1\.0.* (\S+) m from the mark", self.screen())) and
                            float(found[2]) > 0.3 and abs(float(found[1]) - start - float(found[2])) < 0.02)
            self.press("w C")
            self.see("--flaws")
