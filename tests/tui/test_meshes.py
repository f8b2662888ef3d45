"""Looking at mesh files and tables in the editor."""
import re
import struct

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

    def test_a_large_file_is_sketched_until_its_model_is_built(self):
        """The build is endless unless the mesh is as small as its sample, which lacks the one far point."""
        far, corners, size = (0, 9, 0), [(0, 0, 0), (1, 0, 0), (0, 1, 1)], 17 << 20
        rows = ["%.30f %.30f %.30f\n" % corner for corner in corners]
        record = struct.Struct("<12x9f2x")
        files = {"a.stl": bytes(84) + record.pack(0, 0, 0, *far, 1, 0, 0) +
                 b"".join(record.pack(*corner * 3) for corner in corners) * (size // 150),
                 "b.obj": "v 0 9 0\n" + "".join("v " + row for row in rows) * (size // 297) + "f 1 2 3\n",
                 "c.ply": f"ply\nformat ascii 1.0\nelement vertex {3 * (size // 297) + 1}\nproperty float x\nproperty float y\n"
                          "property float z\nend_header\n0 9 0\n" + "".join(rows) * (size // 297)}
        for name, content in files.items():
            self.write(content, name)
            self.write(f'proc main() -> (model: Model) {{\n    mesh = load("{name}")\n'
                       "    model = if abs(size(bounds(mesh)).y - 1) < 0.01 then mesh else endless(200, 1)\n}\n"
                       "proc endless(n: Int, k: Int) -> (model: Model) {\n    model = if n < 1 and k != 0 then empty()"
                       " else combine(endless(n - 1, reseed(k, 0)), endless(n - 1, reseed(k, 1)))\n}\n")
            self.start("case.corbel", columns=140, showing="a sketch, while it loads")
            self.press(f"Tab M Ctrl-U {name}.stl Enter")
            self.see("Writing")
            self.write("proc main() -> (model: Model) {\n    model = cube(frame())\n}\n")
            self.see("12 triangles")
            self.eventually((self.folder / f"{name}.stl").exists)
            self.assertEqual(len(self.triangles(f"{name}.stl")), 12)
            self.press("q")
            self.see("status=0")
            self.tmux("kill-server")
