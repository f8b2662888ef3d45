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
            self.assertLess(max(abs(a - b) for a, b in zip(first, row[3:])), 1e-3)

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
