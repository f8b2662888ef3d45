"""glTF both ways, point clouds, and files' own normals."""
import base64
import json
import math
import struct

from cli.test_making import MeshCase
from cli.test_meshes import FACES, MIXED, OBJ, POINTS, GlbCase
from harness import EXAMPLES, TABLE, differing, is_closed, volume

HUT = "proc hut() -> (model: Model) {\n walls = paint(cube(frame()), #ff0000)\n roof = paint(cone(frame(at: (0, 0, 1))), #0000ff)\n model = [walls, roof]\n}\n"
CODES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}


class File:
    """A .gltf that is put together. At first it has one node, whose mesh is a triangle."""

    def __init__(self, points=((0, 0, 0), (1, 0, 0), (0, 2, 0)), **primitive):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]}
        self.primitive = {"attributes": {"POSITION": self.accessor(points)}, **primitive}
        self.json["meshes"] = [{"primitives": [self.primitive]}]

    def view(self, items, code, gap=0):
        rows = [struct.pack(f"<{len(item)}{code}{gap}x", *item) for item in items]
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(b"".join(rows)),
                                         **({"byteStride": len(rows[0])} if gap else {})})
        self.data += b"".join(rows)
        return {"bufferView": len(self.json["bufferViews"]) - 1, "componentType": CODES[code]}

    def accessor(self, items, code="f", gap=0, **more):
        kind = {1: "SCALAR", 16: "MAT4"}.get(len(items[0]), f"VEC{len(items[0])}")
        self.json["accessors"].append({**self.view(items, code, gap), "count": len(items), "type": kind, **more})
        return len(self.json["accessors"]) - 1

    def text(self, uri=None, **more):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"uri": uri, "byteLength": len(self.data)}], **more})


class Nodes(GlbCase):
    def tree(self, expression, *words):
        """Each root as its name, or as that and its children."""
        self.gltf = self.glb(self.write(f"{HUT}proc main() -> (model: Model) {{\n model = {expression}\n}}\n"), *words)

        def spell(index):
            node = self.gltf["nodes"][index]
            return (node["name"], [spell(child) for child in node["children"]]) if "children" in node else node["name"]
        return [spell(root) for root in self.gltf["scenes"][0]["nodes"]]

    def test_named_parts_are_nodes_that_share_their_meshes(self):
        street = '[name(translate(hut(), (2 * i, 0, 0)), format("hut {}", i)) for i in range(2)]'
        self.assertEqual(self.tree(f'[sphere(frame()), paint(translate(name({street}, "é \\"street\\""), (0, 5, 0)), #00ff00)]'),
                         ["main", ('é "street"', ["hut 0", "hut 1"])])
        self.assertEqual([(node.get("mesh"), node.get("translation")) for node in self.gltf["nodes"]],
                         [(0, None), (1, [0, 0, 0]), (1, [2, 0, 0]), (None, [0, 0, -5])])
        self.assertEqual([material["name"] for material in self.gltf["materials"]], ["model", "walls", "roof"])

    def test_names_stay_when_solids_are_made_again(self):
        def street(name):
            huts = ", ".join(name % (f"translate(hut(), ({2 * i}, 0, 0))", f'"{i}"') for i in range(3))
            whole = name % (f"[{huts}, cube(frame(at: (0, 3, 0)))]", '"street"')
            return f'gloss(paint(rotate([{whole}, cone(frame(at: (0, -3, 0)))], Z, 10), #00ff00))'

        beam = "cube(frame((5, 9, 0.2), (0, 0, 0.4)))"
        for made, inside in (("twist({}, 20)", "012"), ("texture({}, image([#ffff00]))", "012"), ("wireframe({})", "012"),
                             (f"difference({{}}, {beam})", "012"), (f"intersection({{}}, {beam})", "01")):
            named, nameless = (made.format(street(name)) for name in ("name(%s, %s)", "%s%.0s"))
            self.assertEqual(self.tree(named), ["main", ("street", list(inside))], made)
            pictures = [self.picture(self.write(f"{HUT}proc main() -> (model: Model) {{ model = {each} }}"), "--eye=5,-9,6", "--target=1,0,1")
                        for each in (named, nameless)]
            self.assertLess(differing(*pictures, 16), 0.003, made)
        self.assertEqual(self.tree('union(name([name(hut(), "fused"), sphere(frame())], "whole"), cube(frame(at: (0.5, 0, 0))))'), ["whole"])
        self.assertEqual(self.tree('twist(detail(frame(), 1, empty(), name(hut(), "fine")), 9)', "--region=-9,-9,-9,9,9,9"), ["fine"])

    def test_a_name_survives_repeating_repainting_and_details(self):
        self.assertEqual(self.tree('repaint([translate(pair, (i, 0, 0)) for i in range(3) for pair in [combine(name(hut(), "a"), cube(frame()))]], #ffffff)'), ["a", "main"] * 3)
        self.assertEqual(self.tree('detail(frame(), 1, empty(), name(hut(), "fine"))', "--region=-9,-9,-9,9,9,9"), ["fine"])
        self.assertEqual(self.tree('name(name(cube(frame()), ""), "only")'), ["only"])

    def test_other_nodes_are_named_for_their_procedure(self):
        self.assertEqual(self.tree("[cube(frame((9, 9, 1))), [translate(hut(), (i, 0, 1)) for i in range(2)]]"), ["main", "hut", "hut"])

    def test_equal_cubes_share_a_mesh(self):
        self.assertEqual(len(self.tree("[cube(turn(frame((1, 2, 3), (i, 0, 0)), Z, i)) for i in range(50)]")), 50)
        self.assertLess(len(self.gltf["meshes"]), 3)
        self.assertEqual(self.tree("[cube(c) for c in cells(frame(), 50, 50, 50)]"), ["main"])

    def test_instancing_on_request(self):
        self.assertEqual(self.tree("[cube(c) for c in cells(frame(), 4, 4, 4)]", "--instancing"), ["main"])
        attributes = self.gltf["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
        self.assertEqual([self.gltf["accessors"][index]["count"] for index in attributes.values()], [64] * 3)
        self.assertEqual(self.gltf["extensionsRequired"], ["EXT_mesh_gpu_instancing"])


class Reading(MeshCase, GlbCase):
    def setUp(self):
        super().setUp()
        self.need("Jansson", "gltf")

    def save(self, file, **more):
        return self.write(file.text(**more), "a.gltf")

    def test_ours_comes_back_as_it_was(self):
        shear = "matrix((1, 0, 0), (0, 1, 0), (0.5, 0, 1))"
        for expression in (MIXED, "[gloss(paint(sphere(frame()), #b02828)), glow(paint(cube(frame(at: (1, 1, 0))), #ffc840))]",
                           f'[transform(name(cone(frame()), "leaning"), {shear}), mirror(name(wedge(frame(at: (1, 0, 0))), "mirrored"), X)]',
                           "[cube(turn(frame((0.2, 0.4, 1), (i / 3, 0, 0)), X, 20 * i)) for i in range(5)]"):
            path, view = self.procedure(expression), ["--eye=4,-4,4", "--target=0.6,0.6,0.8"]
            for words in [], ["--instancing"]:
                self.corbel("export", path, "-o", "a.glb", *words)
                self.assertLess(differing(self.picture(path, *view), self.picture("a.glb", *view), 16), 0.003, expression)

    def test_scenes_solids_names_and_map_coordinates_come_back(self):
        far = self.procedure("[cube(frame((0.2, 0.2, 2), (512345.671 + i, 5412345.893, 300))) for i in range(3)]")
        for path, words in (far, []), (far, ["--instancing"]), (TABLE, []), (EXAMPLES / "crane.corbel", []):
            self.corbel("export", path, "-o", "a.glb", *words)
            self.corbel("export", path, "-o", "a.ply")
            self.assertLess(math.dist(self.bounds("a.glb"), self.bounds("a.ply")), 0.0005, path)
            self.assertTrue(is_closed(self.triangles("a.glb", "--centre")))
        named = {node["name"] for node in self.glb(EXAMPLES / "crane.corbel")["nodes"] if "mesh" in node}
        self.assertEqual({node["name"] for node in self.glb("a.glb")["nodes"] if "mesh" in node} - named - {"main"}, set())

    def test_nodes_nest_and_only_the_scene_shows(self):
        file = File()
        file.json["nodes"] = [{"children": [1], "translation": [10, 0, 0], "rotation": [0, math.sqrt(0.5), 0, math.sqrt(0.5)]},
                              {"mesh": 0, "matrix": [3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]}, {"mesh": 0, "scale": [99, 99, 99]}]
        self.assertEqual(self.bounds(self.save(file)), [10, 0, 1, 10, 3, 3])
        self.assertEqual(self.bounds(self.save(file, scenes=[]))[5], 198)

    def test_every_mode(self):
        square = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]
        for mode, triangles, lines in (0, 0, 4), (1, 0, 2), (2, 0, 4), (3, 0, 3), (4, 1, 0), (5, 2, 0), (6, 2, 0):
            model = self.evaluate(self.save(File(square, mode=mode)))["model"]
            self.assertEqual((model["triangles"], model["lines"]), (triangles, lines), mode)
        file = File(POINTS, mode=5)
        file.primitive["indices"] = file.accessor([[i] for i in (0, 2, 1, 3, 0, 2)], "B")
        self.assertAlmostEqual(volume(self.triangles(self.save(file))), 1 / 3)

    def test_sparse_interleaved_and_quantised_accessors(self):
        file = File()
        sparse = {"count": 1, "indices": file.view([[1]], "H"), "values": file.view([(-128, 0, 0)], "b")}
        file.primitive["attributes"]["POSITION"] = file.accessor([(0, 0, 0), (5, 5, 5), (0, 127, 0)], "b", 5, normalized=True, sparse=sparse)
        self.assertEqual(self.bounds(self.save(file, extensionsRequired=["KHR_mesh_quantization"])), [-1, 0, 0, 0, 0, 1])

    def test_colours(self):
        file = File(material=0)
        material = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2158, 0, 0.5]}}
        self.assertEqual(self.colours(self.save(file, materials=[material])), ["matt_ff8000ff"])
        file.primitive["attributes"]["COLOR_0"] = file.accessor([(0, 255, 255, 255)] * 3, "B", normalized=True)
        self.assertEqual(self.colours(self.save(file, materials=[{**material, "alphaMode": "BLEND"}])), ["matt_00800080"])

    def test_the_rest_pose_of_skins_and_morphs(self):
        file = File()
        file.primitive["targets"] = [{"POSITION": file.accessor([(0, 0, 0), (2, 0, 0), (0, 0, 0)])}]
        file.json["meshes"][0]["weights"] = [0.5]
        self.assertEqual(self.bounds(self.save(file)), [0, 0, 0, 2, 0, 2])
        file.primitive["attributes"] |= {"JOINTS_0": file.accessor([(0, 1, 0, 0)] * 3, "B"),
                                         "WEIGHTS_0": file.accessor([(1, 0, 0, 0), (1, 0, 0, 0), (0.5, 0.5, 0, 0)])}
        binds = file.accessor([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1) for y in (0, 1)])
        nodes = [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {}, {"translation": [0, 5, 0]}]
        self.assertEqual(self.bounds(self.save(file, nodes=nodes, skins=[{"joints": [1, 2], "inverseBindMatrices": binds}])), [0, 0, 0, 2, 0, 4])

    def test_a_buffer_is_a_local_file_and_an_input(self):
        file = File()
        self.write(file.data, "sub/my data.stl")
        path = self.write("\ufeff" + file.text("my%20data.stl"), "sub/a.gltf")
        self.assertEqual(self.bounds(path), [0, 0, 0, 1, 0, 2])
        self.refused("export", path, "-o", "sub/my data.stl", saying="not written over")
        for uri in "https://example.invalid/a.bin", "//example.invalid/a.bin", "file:a.bin":
            self.refused("eval", self.save(file, uri=uri), saying="is a URL")

    def test_damage_is_named(self):
        file, wild = File(), File()
        wild.primitive["indices"] = wild.accessor([[0], [1], [3]], "I")
        for text, saying in ((file.text()[:-9], "JSON is damaged at line 1"), (file.text(asset={"version": "1.0"}), "only version 2"),
                             (file.text(extensionsRequired=["KHR_draco_mesh_compression"]), "requires the extension KHR_draco"),
                             (file.text("gone.bin"), "cannot read '.*gone.bin'"), (file.text("data:;base64,AAAA"), "runs past its buffer"),
                             (file.text().replace('"count": 3', '"count": 4'), r"meshes\[0\]: an accessor runs past"),
                             (file.text(nodes=[{"mesh": 1}]), r"nodes\[0\]: there is no meshes\[1\]"), (wild.text(), "no vertex 3"),
                             (file.text(nodes=[{"children": [0]}]), "its own ancestor"),
                             (file.text(nodes=[{"mesh": 0, "scale": [1, 1]}]), "'scale' should be 3 numbers"),
                             (file.text(nodes=[{"mesh": 0, "scale": [1e200] * 3}]), "from the origin")):
            self.refused("eval", self.write(text, "a.gltf"), saying=saying)
        self.corbel("export", TABLE, "-o", "a.glb")
        self.refused("eval", self.write((self.folder / "a.glb").read_bytes()[:-1], "a.glb"), saying="cut short")
        self.refused("export", TABLE, "-o", "a.gltf", saying="should end in", status=2)


class Clouds(MeshCase, GlbCase):
    def test_a_cloud_is_drawn_and_written_as_points(self):
        rows = [f"{x / 20} 0 {z / 20} 0 255 0\n" for z in range(20) for x in range(20)]
        path = self.write("ply\nformat ascii 1.0\nelement vertex 400\n" + "".join(f"property float {axis}\n" for axis in "xyz")
                          + "".join(f"property uchar {part}\n" for part in ("red", "green", "blue")) + "end_header\n" + "".join(rows), "a.ply")
        drawn = self.picture(path, "--view=front", "--quality=draft", "--background=transparent")
        self.assertGreaterEqual(sum(pixel == (0, 255, 0, 255) for row in drawn for pixel in row), 400)
        for name in "b.ply", "b.obj":
            self.assertEqual(self.corbel("export", path, "-o", name).err, "")
            self.assertEqual(self.picture(name, "--view=front", "--quality=draft", "--background=transparent"), drawn)
        self.assertNotIn(b"element edge", (self.folder / "b.ply").read_bytes())
        gltf = self.glb(path)
        self.assertEqual((gltf["meshes"][0]["primitives"][0]["mode"], gltf["accessors"][0]["count"]), (0, 400))

    def test_an_obj_of_bare_vertices_may_be_cut_short(self):
        self.assertIn("shown as points", self.corbel("eval", self.write("v 1 2 3\n", "a.obj")).err)


class Normals(MeshCase):
    def normals(self, text, name):
        self.corbel("export", self.write(text, name), "-o", "out.obj")
        self.assertTrue(is_closed(self.triangles("out.obj")))
        return {line for line in (self.folder / "out.obj").read_text().splitlines() if line.startswith("vn")}

    def test_a_files_own_are_used_if_they_fit(self):
        outward = ["-3 -4 0", "1 0 0", "0 2 0", "0 0 1"]
        wanted = {"vn -0.6 -0.8 0", "vn 1 0 0", "vn 0 1 0", "vn 0 0 1"}
        made = self.normals(OBJ, "a.obj")
        points = OBJ[:OBJ.index("f")]
        faces = "".join("f " + " ".join(f"{i + 1}//{i - 4}" for i in face) + "\n" for face in FACES)
        for normals, result in (outward, wanted), (["0 0 0"] * 4, made), (["x"] * 4, made), (outward[::-1], made):
            self.assertEqual(self.normals(points + "".join(f"vn {normal}\n" for normal in normals) + faces, "a.obj"), result)
        split = points + "".join(f"vn {normal}\n" for normal in [*outward, "0 0 -1"]) + "f 1/1/5 3/1/5 2/1/5\nf 1//1 2//2 4//4\nf 2//2 3//3 4//4\nf 1//1 4//4 3//3\n"
        self.assertEqual(self.normals(split, "a.obj"), wanted | {"vn 0 0 -1"})
        ply = ("ply\nformat ascii 1.0\nelement vertex 4\n" + "".join(f"property float {name}\n" for name in "x y z nx ny nz".split())
               + "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
               + "".join("%g %g %g " % point + normal + "\n" for point, normal in zip(POINTS, outward)) + "".join("3 %d %d %d\n" % face for face in FACES))
        self.assertEqual(self.normals(ply, "a.ply"), wanted)
