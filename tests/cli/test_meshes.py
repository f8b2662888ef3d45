"""Mesh files out and in."""
import json
import os
import struct
import subprocess

from harness import EXAMPLES, LOTS, Case, differing, is_closed, volume

MIXED = ("[paint(cube(frame()), #c04020), paint(sphere(frame(at: (1.2, 0, 0))), #2060c0), paint(wedge(frame(at: (0, 1.2, 0))), #20a04080),"
         " cylinder(frame(at: (1.2, 1.2, 0))), paint(line((0, 0, 0), (0, 0, 2)), #000000)]")
POINTS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 2)]
FACES = [(0, 2, 1), (0, 1, 3), (1, 2, 3), (0, 3, 2)]
OBJ = "".join("v %g %g %g\n" % p for p in POINTS) + "".join(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in FACES)
TEXT_STL = "solid a\n" + "".join("facet normal nan nan nan\n outer loop\n" + "".join("  vertex %.1f %.1f %.1f\n" % POINTS[i] for i in face)
                                 + " endloop\nendfacet\n" for face in FACES) + "endsolid a\n"


def binary_stl(title=b"solid made by CAD", count=4):
    return title.ljust(80) + struct.pack("<I", count) + b"".join(
        struct.pack("<12fH", 0, 0, 0, *(x for i in face for x in POINTS[i]), 0) for face in FACES)


def ply(form="ascii", end="\n"):
    head = (f"ply\nformat {form} 1.0\ncomment by hand\nelement vertex 4\nproperty double x\nproperty float y\nproperty short z\n"
            "element face 4\nproperty uchar flags\nproperty list uchar int vertex_index\nend_header\n").replace("\n", end).encode()
    if form == "ascii":
        return head + "".join(["%g %g %g" % p + end for p in POINTS] + ["7 3 %d %d %d" % f + end for f in FACES]).encode()
    order = ">" if "big" in form else "<"
    return head + b"".join([struct.pack(order + "dfh", *p) for p in POINTS] + [struct.pack(order + "BB3i", 7, 3, *f) for f in FACES])


class GlbCase(Case):
    def glb(self, path, *words):
        self.corbel("export", path, *words, "-o", "out.glb")
        data = (self.folder / "out.glb").read_bytes()
        magic, version, length, json_length = struct.unpack_from("<4s3I", data)
        self.assertEqual((magic, version, length), (b"glTF", 2, len(data)))
        gltf = json.loads(data[20:20 + json_length])
        self.assertEqual(sum(-(-view["byteLength"] // 4) * 4 for view in gltf.get("bufferViews", [])), len(data[28 + json_length:]))
        return gltf


class Export(GlbCase):
    def test_the_same_bytes_at_any_thread_count(self):
        for path, words in (LOTS, ["-Ddepth=12"]), (EXAMPLES / "block.corbel", []), (EXAMPLES / "stair.corbel", []):
            for name in "out.stl", "out.obj", "out.ply", "out.glb":
                files = {self.corbel("export", path, *words, "-j", j, "-o", name) and (self.folder / name).read_bytes() for j in (1, 2, 7)}
                self.assertEqual(len(files), 1, (path, name))

    def test_open_and_non_manifold_edges_are_counted(self):
        for model, wanted in (("cube(frame())", [12, 0, 0]), ("sheet(frame())", [2, 4, 0]), ("empty()", [0, 0, 0]),
                              ("[cube(frame()), cube(frame(at: (1, 1, 0)))]", [24, 0, 1]), ("grid(frame(), 1, 1)", [0, 0, 0])):
            counts = json.loads(self.corbel("stats", self.procedure(model), "--edges", "--json").stdout)
            self.assertEqual(counts, dict(zip(["triangles", "open_edges", "non_manifold_edges"], wanted)), model)

    def test_stl_warns_of_what_it_loses(self):
        self.assertRegex(self.corbel("export", self.procedure(MIXED), "-o", "out.stl").err, "1 is left out.*\n.*no colours")

    def test_obj_and_ply_come_back_as_they_were(self):
        path, view = self.procedure(MIXED), ["--eye=4,-4,4", "--target=0.6,0.6,0.8"]
        for name, up in ("my part.obj", "Y"), ("out.ply", "-X"):
            self.assertEqual(self.corbel("export", path, "-o", name, "--up", up).err, "")
            self.assertLess(differing(self.picture(path, *view), self.picture(name, *view, "--up", up), 16), 0.01)
            self.assertEqual(self.evaluate(name)["model"]["lines"], 1)

    def test_an_obj_solid_shares_its_points(self):
        self.corbel("export", self.procedure("[sphere(frame(), 40), cube(frame()), cube(frame())]"), "-o", "out.obj")
        self.assertEqual((self.folder / "out.obj").read_text().count("\nv "), 40 * 19 + 2 + 16)

    def test_gltf_has_materials_lines_and_y_up(self):
        gltf = self.glb(self.procedure(MIXED))
        groups = [group for mesh in gltf["meshes"] for group in mesh["primitives"]]
        self.assertEqual([gltf["materials"][group["material"]]["name"] for group in groups],
                         ["result", "result.001", "result.002", "result.003", "result.004"])
        self.assertAlmostEqual(gltf["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][0], 0.5271, 3)
        self.assertEqual((groups[4]["mode"], gltf["accessors"][groups[4]["attributes"]["POSITION"]]["max"]), (1, [0, 2, 0]))

    def test_gltf_shares_repeated_models(self):
        path = self.write("proc post() -> (model: Model) {\n model = [cube(frame()), cone(frame())]\n}\n"
                          "proc main() -> (model: Model) {\n"
                          " model = translate([[translate(rotate(post(), Z, i), (i, 0, 0)) for i in range(50)], cube(frame())], (0, 0, 1))\n}\n")
        gltf = self.glb(path)
        self.assertEqual((len(gltf["meshes"]), len(gltf["nodes"])), (2, 51))
        self.assertEqual(gltf["nodes"][50]["translation"], [49, 1, 0])
        self.assertEqual(gltf["accessors"][gltf["meshes"][0]["primitives"][0]["indices"]]["count"], 36)

    def test_gltf_with_many_colours_or_nothing(self):
        gltf = self.glb(self.procedure("[paint(cube(c), hsv(i)) for c, i in cells(frame(), 99, 1, 1)]"))
        self.assertEqual([list(group["attributes"]) for group in gltf["meshes"][0]["primitives"]], [["POSITION", "NORMAL", "COLOR_0"]])
        self.assertNotIn("meshes", self.glb(self.procedure("empty()")))

    def test_make_follows_the_dependencies(self):
        self.write("mtllib m.mtl\n" + OBJ, "sub dir/a $#.obj")
        self.write("newmtl a\n", "sub dir/m.mtl")
        self.write('proc part() -> (model: Model) {\n model = load("a $#.obj")\n}\n', "sub dir/part.corbel")
        self.write('use "sub dir/part.corbel"\nproc main() -> (model: Model) {\n model = part()\n}\n')
        self.write("out.stl:\n\ttrue\ninclude out.d\n", "Makefile")
        self.corbel("export", "case.corbel", "-o", "out.stl", "--deps", "out.d")
        is_stale = lambda: subprocess.run(["make", "-qs", "out.stl"], cwd=self.folder, env={"PATH": os.environ["PATH"]},
                                          capture_output=True).returncode
        self.assertEqual(is_stale(), 0)
        for name in "case.corbel", "sub dir/part.corbel", "sub dir/a $#.obj", "sub dir/m.mtl":
            os.utime(self.folder / name, (0, (self.folder / "out.stl").stat().st_mtime + 1))
            self.assertEqual(is_stale(), 1, name)
            os.utime(self.folder / name, (0, 1))


class Import(Case):
    def test_files_as_programs_write_them(self):
        for name, content in [
            ("a.stl", binary_stl()), ("A.STL", binary_stl(b"\0", 0)), ("a.stl", binary_stl() + b"\n"), ("a.stl", TEXT_STL),
            ("a.stl", "\ufeff" + TEXT_STL.upper().replace("\n", "\r\n")), ("a.stl", TEXT_STL.replace(".", ",").replace("\n", "\r")),
            ("a.obj", OBJ), ("a.obj", "# hi\r\n\r\no a\r\n" + OBJ.replace("\n", " # x\r\n").replace(" 4", " \\\r\n-1//1").replace(" 3", "\t3/1/2")),
            ("a.ply", ply()), ("a.ply", ply(end="\r\n")), ("a.ply", ply("binary_big_endian")), ("a.ply", ply("binary_little_endian", "\r\n")),
        ]:
            with self.subTest(content=content):
                triangles = self.triangles(self.write(content, name))
                self.assertTrue(is_closed(triangles))
                self.assertAlmostEqual(volume(triangles), 1 / 3)

    def test_a_concave_polygon(self):
        path = self.write("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8\n", "u.obj")
        areas = [((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2 for a, b, c in self.triangles(path)]
        self.assertEqual((sum(areas), min(areas) > 0), (7, True))

    def test_winding_does_not_matter(self):
        want = self.picture(self.write(OBJ, "a.obj"))
        for text in OBJ.replace("f 2 3 4", "f 4 3 2"), OBJ[:OBJ.index("f")] + "f 1 2 3\nf 1 4 2\nf 2 4 3\nf 1 3 4\n":
            self.assertLess(differing(self.picture(self.write(text, "a.obj")), want, 8), 0.005)

    def test_obj_colours(self):
        path = self.write("mtllib C:\\work\\my colours.mtl\nusemtl red one\n" + OBJ, "a.obj")
        self.assertIn("has no colours", self.corbel("eval", path).err)
        self.write("newmtl red one\r\nKd 1 0 0\r\n", "my colours.mtl")
        for model in path, self.write(OBJ.replace("0\n", "0 1 0 0\n").replace("0 0 2\n", "0 0 2 255 0 0\n"), "b.obj"):
            shown = {pixel[1:3] for row in self.picture(model, "--quality=draft", "--background=transparent") for pixel in row if pixel[0]}
            self.assertEqual(shown, {(0, 0)})

    def test_a_file_is_placed_in_a_frame(self):
        self.write(OBJ, "a.obj")
        self.assertEqual(self.value('load_in(frame((4, 4, 4)), "a.obj")')["bounds"], [[-1, -1, 0], [1, 1, 4]])
        self.assertEqual(self.value('load_in(frame((4, 4, 4)), "a.obj", Y)')["bounds"], [[-1, -2, 0], [1, 2, 2]])

    def test_damage_is_named(self):
        os.mkfifo(self.folder / "pipe.stl")
        self.refused("eval", "pipe.stl", saying="Not a regular file")
        self.refused("eval", self.procedure('load("a.fbx")'), saying="must end in")
        for name, content, saying in [
            ("a.stl", binary_stl()[:-9], "a.stl: at offset 275: .*3 of its 4"), ("a.stl", binary_stl(count=2**32 - 1), "cut short"),
            ("a.stl", TEXT_STL.replace("2.0", "2.x", 1), "a.stl:13: expected a number, not '2.x'"), ("a.stl", "", "no faces"),
            ("a.stl", TEXT_STL[:-25], "a.stl:2\\d: "), ("a.obj", OBJ.encode("utf-16"), "UTF-16"), ("a.obj", "# nothing\n", "no faces"),
            ("a.obj", OBJ + "f 1 2 9\n", "a.obj:9: there is no vertex 9"), ("a.obj", "v 1 2\n", "a.obj:1: .*line ends"),
            ("a.ply", ply("binary_big_endian")[:-2], "offset \\d+: .*cut short"), ("a.ply", ply().replace(b"3 0 3 2", b"3 0 3 4"), "a.ply:19: "),
            ("a.ply", ply().replace(b"short", b"shrot"), "a.ply:7: .*type"),
        ]:
            with self.subTest(saying):
                self.refused("render", self.write(content, name).name, saying="^corbel: error: .*" + saying)
