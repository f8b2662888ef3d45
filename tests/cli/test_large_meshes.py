"""Mesh files that are large enough to be read and written in pieces, on several threads."""
import struct

from harness import Case, is_closed, volume

BALL = "sphere(frame(), 280)"


def sheet(side):
    """The points and faces of a bumpy square."""
    points = [(x / 4, y / 4, (x * y % 7) / 64) for y in range(side + 1) for x in range(side + 1)]
    firsts = [y * (side + 1) + x for y in range(side) for x in range(side)]
    return points, [face for a in firsts for face in ((a, a + 1, a + side + 2), (a, a + side + 2, a + side + 1))]


def binary_stl(triangles):
    return bytes(80) + struct.pack("<I", len(triangles)) + b"".join(
        struct.pack("<12x9f2x", *a, *b, *c) for a, b, c in triangles)


def text_files(points, faces):
    """The lines of each format, by its ending."""
    rows = ["%r %r %r" % point for point in points]
    facets = [["facet normal 0 0 1", " outer loop", *(f"  vertex {rows[i]}" for i in face), " endloop", "endfacet"] for face in faces]
    return {"obj": [f"v {row}" for row in rows] + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in faces],
            "ply": ["ply", "format ascii 1.0", f"element vertex {len(rows)}", *(f"property float {axis}" for axis in "xyz"),
                    f"element face {len(faces)}", "property list uchar int vertex_indices", "end_header",
                    *rows, *("3 %d %d %d" % face for face in faces)],
            "stl": ["solid sheet", *(line for facet in facets for line in facet), "endsolid"]}


class LargeMeshes(Case):
    def exports(self, path, name):
        return {self.corbel("export", path, "-j", j, "-o", name) and (self.folder / name).read_bytes() for j in (1, 2, 7)}

    def test_a_solid_comes_back_whole_and_the_same_at_any_thread_count(self):
        made = self.procedure(BALL)
        self.corbel("export", made, "-o", "ball.stl")
        before = self.triangles(made)
        self.assertGreater(len(before), 65536)
        self.assertEqual(sorted(self.triangles("ball.stl")), sorted(before))
        self.assertEqual(len(self.exports("ball.stl", "out.ply")), 1)
        self.assertAlmostEqual(self.value('volume(load("ball.stl"))'), volume(before), 5)

    def test_shading_has_no_seams_between_regions(self):
        self.corbel("export", self.procedure(BALL), "-o", "ball.stl")
        self.corbel("export", "ball.stl", "-o", "ball.ply")
        head, data = (self.folder / "ball.ply").read_bytes().split(b"end_header\n", 1)
        count = int(head.split(b"element vertex ")[1].split()[0])
        size = 4 * head.count(b"property float") + head.split(b"element face")[0].count(b"property uchar")
        normals = {}
        for row in (struct.unpack_from("<6f", data, i * size) for i in range(count)):
            first = normals.setdefault(row[:3], row[3:])
            if row[:2] != (0, 0):  # too many faces meet at a pole for each to look at all
                self.assertLess(max(abs(a - b) for a, b in zip(first, row[3:])), 1e-6)

    def test_one_piece_that_is_inside_out_makes_it_a_sheet(self):
        triangles = self.triangles(self.procedure(BALL))
        inverted = [tuple((x + 3, y, z) for x, y, z in t[::-1]) for t in self.triangles(self.procedure("cube(frame())"))]
        for extra, is_sheet in ([], False), (inverted, True):
            self.write(binary_stl(triangles + extra), "in.stl")
            self.corbel("export", "in.stl", "-o", "out.glb")
            self.assertEqual(b"doubleSided" in (self.folder / "out.glb").read_bytes(), is_sheet)

    def test_a_bad_point_far_into_an_stl(self):
        points, faces = sheet(100)
        triangles = [tuple(points[i] for i in face) for face in faces]
        damaged = triangles[:15000] + [((0, 0, 0), (float("nan"), 0, 0), (0, 1, 0))] + triangles[15000:]
        self.write(binary_stl(damaged), "in.stl")
        self.assertIn(f"at offset {84 + 50 * 15000}: a point is not finite", self.corbel("eval", "in.stl").err)
        self.assertEqual(sorted(self.triangles("in.stl")), sorted(triangles))

    def test_triangles_all_in_one_place(self):
        self.write(binary_stl([((0, 0, 0), (1, 0, 0.5), (0, 1, 0.25))] * 70000), "in.stl")
        self.assertEqual(len(self.triangles("in.stl")), 70000)

    def test_every_kind_of_shape_across_the_blocks_of_an_stl(self):
        path = self.procedure("[[cylinder(frame(at: (i * 2, 0, 0)), 1500 + i), cube(frame(at: (i * 2, 2, 0))), line((0, 0, 0), (i, 1, 1)),"
                              " sphere(frame(at: (i * 2, 4, 0)), 40)] for i in range(5)]")
        self.assertEqual(len(self.exports(path, "out.stl")), 1)
        triangles = self.triangles(path)
        self.assertTrue(is_closed(triangles))
        self.assertAlmostEqual(volume(triangles), 5 * (0.7854 + 1 + 0.518), 1)

    def test_text_with_odd_lines_among_the_plain_ones(self):
        points, faces = sheet(80)
        expected = sorted(tuple(points[i] for i in face) for face in faces)
        oddities = [lambda line: line.replace(".", ","), str.upper, lambda line: line + " # 1 2 3", lambda line: f"\t{line} \n"]
        for ending, lines in text_files(points, faces).items():
            for i in range(20, len(lines), 97):
                lines[i] = oddities[i % 4](lines[i])
            for line_end in "\n", "\r\n", "\r":
                with self.subTest(ending=ending, line_end=line_end):
                    self.write("\n".join(lines).replace("\n", line_end).encode(), f"in.{ending}")
                    self.assertEqual(sorted(self.triangles(f"in.{ending}")), expected)
            self.assertEqual(len(self.exports(f"in.{ending}", "out.stl")), 1)

    def test_the_first_error_far_into_a_text_names_its_line(self):
        for ending, damage, cause in (("obj", "f 1 2 99999", "there is no vertex 99999"), ("obj", "v 1 2 x", "expected a number"),
                                      ("ply", "3 1 2 99999", "there is no vertex 99999"), ("stl", "vertex 1 2", "expected a number")):
            lines = text_files(*sheet(80))[ending]
            lines[14003] = lines[-2] = damage
            self.write("\n".join(lines), f"in.{ending}")
            for threads in 1, 3:
                self.assertRegex(self.corbel("eval", f"in.{ending}", "-j", threads, status=1).err, f"in.{ending}:14004: {cause}")

    def test_numbers_in_text_are_rounded_as_python_rounds_them(self):
        for word in "0.1", "-1.7e-3", "+.3E1", "123456.789012345", "0.12345678901234567890", "9007199254740993e-15", "7e-23":
            self.write(f"v 0 0 0\nv {word} 0 0\nl 1 2\n", "in.obj")
            self.assertEqual(self.value('size(bounds(load("in.obj"))).x'), abs(float(word)))
