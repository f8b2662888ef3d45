"""Importing OpenSCAD's trees. Each in trees/ starts with the volume, area and bounds of OpenSCAD's own STL of it."""
import math
import struct
import zlib
from pathlib import Path

from harness import Case

TREES = Path(__file__).with_name("trees")
UNITED = 'use "part.corbel" as part\nproc main() -> (model: Model) { model = union(part.main()) }\n'
MOVED = "multmatrix([[1, 0, 0, %s], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]) { %s }\n"


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


class OpenScad(Case):
    def measures(self, tree):
        self.corbel("import", tree, "-o", "part.corbel")
        triangles = self.triangles(self.write(UNITED), "--unit", "mm")
        normals = [cross(*([q - p for p, q in zip(a, other)] for other in (b, c))) for a, b, c in triangles]
        axes = list(zip(*(corner for triangle in triangles for corner in triangle)))
        return [sum(p * n for triangle, normal in zip(triangles, normals) for p, n in zip(triangle[0], normal)) / 6,
                sum(math.hypot(*normal) for normal in normals) / 2, *map(min, axes), *map(max, axes)]

    def imported(self, tree, **settings):
        return self.corbel("import", self.write(tree, "part.csg").name, **settings)

    def test_the_solids_are_openscads(self):
        for tree in sorted(TREES.glob("*.csg")):
            with self.subTest(tree.name):
                wanted = map(float, tree.read_text().split("\n")[0].split(":")[1].split())
                for got, want in zip(self.measures(tree), wanted, strict=True):
                    self.assertAlmostEqual(got, want, delta=1e-4 * max(abs(want), 1))
                self.corbel("fmt", "--check", "part.corbel")

    def test_repeats_become_loops_and_matrices_turns(self):
        peg = "difference() { cube(size = [2, 2, 4], center = true); cylinder($fn = 6, h = 9, r1 = 0.5, r2 = 0.5); }"
        turned = "multmatrix([[0.866025, -0.5, 0, 0], [0.5, 0.866025, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]) { %s }"
        text = self.imported("".join(MOVED % (x, peg) for x in (3, 6, 9)) + turned % peg).stdout.decode()
        self.assertEqual(text.count("difference"), 1)
        self.assertIn("[translate(cut, at) for at in [(3, 0, 0), (6, 0, 0), (9, 0, 0)]]", text)
        self.assertIn("rotate(cut, Z, 30)", text)

    def test_the_outermost_colour_wins(self):
        text = self.imported("color([1, 0, 0, 0.5]) { color([0, 1, 0, 1]) { color([-1, -1, -1, 1]) { sphere(); } } }").stdout
        self.assertIn(b"repaint(paint(scad.sphere(1, 5), #00ff00), #ff000080)", text)

    def test_modifiers(self):
        self.assertEqual(self.measures(self.write("%cube(5); *!cube(6); #cube(2); %roof();", "a.csg"))[0], 8)
        self.assertAlmostEqual(self.measures(self.write("cube(5);" + MOVED % (9, "!cube(2);"), "a.csg"))[5], 2, 5)

    def test_an_empty_tree_is_warned_of(self):
        self.assertIn("warning: this tree makes nothing", self.imported("").err)

    def test_a_flat_tree_gives_outlines(self):
        self.write(self.imported("square(size = [20, 10]);").stdout)
        self.assertEqual(self.evaluate("case.corbel")["outlines"], [[[0, 0, 0], [0.02, 0, 0], [0.02, 0.01, 0], [0, 0.01, 0]]])

    def test_a_mesh_is_found_from_another_folder(self):
        self.write(self.corbel("export", self.procedure("cube(frame((1, 2, 3)))"), "-o", "-").stdout, "sub/a b.stl")
        self.assertAlmostEqual(self.measures(self.write('import(file = "a b.stl", timestamp = 0);', "sub/a.csg"))[0], 6, 4)

    def test_text_is_set_in_the_installed_font(self):
        result = self.imported('linear_extrude(height = 2) { text(text = " AVg 8", size = 12, spacing = 1.3, $fn = 40, '
                               'font = "Liberation Serif:style=Bold", halign = "center", valign = "top"); }', status=None)
        if "finds no font" in result.err or "FreeType" in result.err:
            self.skipTest("needs fc-match, FreeType and the Liberation fonts")
        for got, want in zip(self.measures("part.csg"), (374.473, 855.382, -24.917, -14.508, 0, 26.402, 0.253, 2), strict=True):
            self.assertAlmostEqual(got, want, delta=max(1e-3 * abs(want), 0.02))

    def test_another_font_is_never_taken_for_the_one_named(self):
        result = self.imported('text(text = "a", font = "No $(touch run) Such");', status=1)
        self.assertIn('finds no font "No $(touch run) Such"', result.err)
        self.assertFalse((self.folder / "run").exists())

    def test_a_picture_is_a_surface(self):
        chunk = lambda kind, data: struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        rows = bytes([0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, *[10] * 3, *[200] * 3, *[255] * 3])
        self.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 3, 2, 8, 2, 0, 0, 0))
                   + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""), "sub/p.png")
        corner = "multmatrix([[1, 0, 0, -0.7], [0, 1, 0, -0.1], [0, 0, 1, -200], [0, 0, 0, 1]]) { cube(400); }"
        for invert, wanted in ("false", (54.969, 290.904, 0, 75.667)), ("true", (48.051, 305.612, -100.608, -6.828)):
            tree = f'intersection() {{ surface(file = "p.png", center = true, invert = {invert}); {corner} }}'
            volume, area, _, _, low, _, _, high = self.measures(self.write(tree, "sub/a.csg"))
            for got, want in zip((volume, area, low, high), wanted):
                self.assertAlmostEqual(got, want, delta=0.002)

    def test_what_cannot_be_honoured_is_named_with_its_line(self):
        for node in ('import(file = "a.dxf");', 'surface(file = "no.png");', "roof() { square(); }", 'text(text = "a"b\x1b\n");',
                     "linear_extrude(v = [1, 1, 1]) { square(); }", "polyhedron([[0, 0, 0]], [[0, 1, 2]]);"):
            with self.subTest(node):
                name = node.split("(")[0]
                result = self.imported(f"\ngroup() {{\n{node}\n}}", status=1)
                self.assertIn(f"part.csg:3:1: error: '{name}' cannot be honoured", result.err)
                self.assertIn(f"// Line 3: '{name}'".encode(), result.stdout)
                self.assertNotIn(b"\x1b", result.stdout)
                self.corbel("fmt", self.write(result.stdout))

    def test_a_damaged_tree_writes_nothing(self):
        for tree, saying in (("group() {\ncube(size = [1, 2", "2:18: error: the file is cut short"), ("x = 1;", "1:3: .*openscad -o"),
                             ('text(text = "a', "never closed"), ("group() {" * 5000, "nested more than 2000"),
                             ("cube();".encode("utf-16"), "UTF-16")):
            self.refused("import", self.write(tree, "bad.csg"), "-o", "out.corbel", saying=saying)
        self.refused("import", "a.scad", saying="openscad -o")
        self.refused("import", "bad.csg", "-o", "./bad.csg", saying="the tree itself")
        self.assertFalse((self.folder / "out.corbel").exists())

    def test_a_deep_tree_and_one_from_windows(self):
        head, tail = (MOVED % (1, "@")).split("@")
        tree = "\ufeff" + (head * 1500 + "cube(2);" + tail * 1500).replace("\n", "\r\n")
        self.assertAlmostEqual(self.measures(self.write(tree, "DEEP.CSG"))[2], 1500, 2)
