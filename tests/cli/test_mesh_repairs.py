"""Mesh files that are a little wrong: what can be read is, with one warning of what was guessed."""
import re
import struct

from cli.test_meshes import FACES, OBJ, POINTS, TEXT_STL, binary_stl
from harness import Case, is_closed, volume

VERTICES, FACE_LINES = OBJ[:OBJ.index("f")], OBJ[OBJ.index("f"):]
PLY_FACES = "".join("3 %d %d %d\n" % face for face in FACES)


def text_ply(after_point="", properties="", faces=PLY_FACES, element="face 4", points=POINTS):
    return (f"ply\nformat ascii 1.0\nelement vertex {len(points)}\nproperty float x\nproperty float y\nproperty float z\n{properties}"
            f"element {element}\nproperty list uchar int vertex_indices\nend_header\n"
            + "".join("%g %g %g" % point + after_point + "\n" for point in points) + faces)


def coloured_ply(kind, colour):
    return text_ply(" " + colour, "".join(f"property {kind} {name}\n" for name in ("red", "green", "blue")))


class Repairs(Case):
    def read(self, path, warning):
        """The set of colours. There is one warning that matches, or none for None."""
        warnings = self.corbel("export", path.name, "-o", "out.ply").err.splitlines()
        self.assertEqual(len(warnings), warning is not None, warnings)
        for line in warnings:
            self.assertRegex(line, f"{path.name}.*{warning}")
        header, body = (self.folder / "out.ply").read_bytes().split(b"end_header\n", 1)
        count, properties = re.search(r"element vertex (\d+)\n((?:property .*\n)+)", header.decode()).groups()
        layout = struct.Struct("<" + "".join({"float": "f", "double": "d", "uchar": "B"}[p.split()[1]] for p in properties.splitlines()))
        return {bytes(vertex[-4:]).hex() for vertex in layout.iter_unpack(body[:int(count) * layout.size])}

    def test_the_shape_is_whole(self):
        for name, content, warning in [
            ("a.ply", text_ply(" 0.5 0.5"), "more values"),
            ("a.ply", text_ply(faces=PLY_FACES.replace("\n", " 255 0 0\n")), "more values"),
            ("a.ply", text_ply(faces="6 0 2 1 3 0 2\n", element="tristrips 1"), None),
            ("a.ply", text_ply(faces="12 0 2 1 3 -1 1 3 0 -1 0 3 2\n", element="tristrips 1"), None),
            ("a.ply", text_ply(points=POINTS + [(float("nan"), 0, 0), (0, float("inf"), 0)]), "not finite"),
            ("a.obj", OBJ + "v nan nan nan\n", "not finite"),
            ("a.obj", VERTICES + "f 1 2\nf 3 4\n" + FACE_LINES, "only 2 corners"),
            ("a.ply", text_ply(faces="2 0 1\n" + PLY_FACES, element="face 5"), "only 2 corners"),
            ("a.stl", binary_stl(count=1), "too small"),
            ("a.stl", binary_stl(count=0x20202020), "not set"),
            ("a.stl", TEXT_STL.replace("solid a\n", "solid a\0\0\n") + "\0", "zero bytes"),
        ]:
            with self.subTest(content=content):
                path = self.write(content, name)
                self.read(path, warning)
                triangles = self.triangles(path)
                self.assertTrue(is_closed(triangles))
                self.assertAlmostEqual(volume(triangles), 1 / 3)

    def test_a_file_that_is_cut_short_is_refused(self):
        for name, content in [("a.stl", binary_stl(count=1)[:-9]), ("a.stl", binary_stl(count=0x20202020)[:-9]), ("a.obj", OBJ[:-3]),
                              ("a.ply", text_ply(" 0 0 0 0", faces=PLY_FACES[:16])), ("a.ply", text_ply()[:-3])]:
            with self.subTest(content=content):
                self.refused("eval", self.write(content, name), saying="cut short")

    def test_the_range_of_colours_is_judged_by_the_whole_file(self):
        for kind, colour, warning in [("float", "200 100 50", "0 to 255"), ("ushort", "200 100 50", "0 to 255"),
                                      ("ushort", "51400 25700 12850", None), ("float", "0.784 0.392 0.196", None)]:
            self.assertEqual(self.read(self.write(coloured_ply(kind, colour), "a.ply"), warning), {"c86432ff"})
        two = "".join("v %g %g %g " % (x + shift, y, z) + colour + "\n"
                      for shift, colour in ((0, "1 1 1"), (2, "200 30 30")) for x, y, z in POINTS[:3]) + "f 1 2 3\nf 4 5 6\n"
        self.assertEqual(self.read(self.write(two, "a.obj"), "0 to 255"), {"010101ff", "c81e1eff"})

    def test_materials(self):
        red, used = "newmtl m\nKd 1 0 0\n", "usemtl m\n" + FACE_LINES
        for text, library, wanted, warning in [
            ("mtllib b.mtl\n" + VERTICES + used, "newmtl m\nKd 0 0 0\nmap_Kd gone.png\n", "c6c3beff", "gone.png"),
            ("mtllib b.mtl\n" + VERTICES + used, "newmtl m\nKd 0 0 0\n", "000000ff", None),
            ("mtllib b.mtl\n" + VERTICES + used, red + "Tr 0.75\n", "ff000040", None),
            ("mtllib b.mtl\n" + VERTICES + used, red + "d 0.25\nTr 0.25\n", "ff000040", None),
            ("mtllib b.mtl\nv 9 9 9 0 1 0\n" + VERTICES + "usemtl m\nf 2 3 4\n", red, "ff0000ff", None),
            (VERTICES + used + "mtllib b.mtl\n", red, "ff0000ff", None),
            ('mtllib "b.mtl"\n' + VERTICES + used, red, "ff0000ff", None),
            ("mtllib B.MTL\n" + VERTICES + used, red, "ff0000ff", None),
        ]:
            with self.subTest(text=text, library=library):
                self.write(library, "b.mtl")
                self.assertEqual(self.read(self.write(text, "a.obj"), warning), {wanted})
        self.assertEqual(self.read(self.write("mtllib old.mtl\n" + VERTICES + used, "b.obj"), "those of 'b.mtl'"), {"ff0000ff"})
