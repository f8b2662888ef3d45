"""Images, textures in pictures and in files, and the light of a picture."""
import json
import math
import struct
import zlib

from cli.test_gltf import File
from cli.test_making import MeshCase
from harness import EXAMPLES, differing, is_closed

STRIPES = "image([if x < 16 then #ff0000 else #0000ff for y in range(32) for x in range(32)])"
QUARTERS = "image([[[#ff0000, #00ff00], [#0000ff, #ffff00]][div(y, 8)][div(x, 8)] for y in range(16) for x in range(16)])"
WALL = "frame((4, 0.2, 2))"
FRONT = ["--eye=0,-6,1", "--target=0,0,1", "--view-width=4", "--background=transparent", "--ground=none"]
CORNER = ["--eye=4,-5,4", "--target=0,0,1"]


def png(rows, depth=8, colour_type=6):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    code = "H" if depth == 16 else "B"
    raw = b"".join(b"\0" + b"".join(struct.pack(f">{len(pixel)}{code}", *pixel) for pixel in row) for row in rows)
    head = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, colour_type, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b"")


def hue(pixel):
    return "".join(name for name, value in zip("rgb", pixel) if value > max(pixel[:3]) / 2) if pixel[3] else ""


class TextureCase(MeshCase):
    def front(self, expression, *words):
        """Ten pixels to the metre, with the origin in the middle of the bottom."""
        return self.picture(self.procedure(expression), *FRONT, *(words or ["--quality=draft"]), size="40x20")

    def hues(self, expression, *words):
        return [[hue(pixel) for pixel in row] for row in self.front(expression, *words)]


class Images(TextureCase):
    def test_files_are_sampled_and_make_terrain_with_all_their_bits(self):
        self.write(png([[(0,), (1000,)], [(65535,), (3,)]], 16, 0), "a.png")
        self.assertEqual(self.value('load_image("a.png")'), {"columns": 2, "rows": 2})
        self.assertAlmostEqual(self.value('sample_image(load_image("a.png"), 0.5, 1).grey'), 500 / 65535)
        self.assertAlmostEqual(self.value('hit(heightfield(load_image("a.png")), (-0.5, -0.5, 9)).point.z'), 1)

    def test_bad_ones_are_named(self):
        whole = png([[(1, 2, 3, 4)] * 9] * 9)
        huge = png([[(0,)] * 16385], 8, 0)
        for data, saying in (whole[:50], "cut short"), (b"GIF89a", "neither a PNG nor"), (huge, "16385 by 1"), (b"\xff\xd8\xff", "JPEG"):
            self.write(data, "a.png")
            self.refused("eval", self.procedure('load_image("a.png")', "Image"), saying=f"a.png.*{saying}")
        for expression, saying in (("image([#000000, #ffffff])", "do not make a square"), (f"texture(empty(), {STRIPES}, 0)", "above 0"),
                                   ("mesh([(0, 0, 0)], [], coordinates: [(0, 0, 0), (1, 0, 0)])", "one for each"), ("finish(empty(), 2)", "roughness")):
            self.refused("eval", self.procedure(expression, "Any"), saying=saying)

    def test_reuse_tells_images_apart(self):
        path = self.write("proc main(c: Float = 0) -> (model: Model) {\n skin = image([rgb(c, 0, 1 - c) for i in range(40000)])\n"
                          " model = twist(texture(sphere(frame(), 96), skin), 30)\n}\n")
        self.corbel("render", path, "--sweep", "c=0,1", "--size=16x16", "--quality=draft", "-o", "{c}.png")
        self.assertNotEqual((self.folder / "0.png").read_bytes(), (self.folder / "1.png").read_bytes())


class Laying(TextureCase):
    def test_it_is_upright_in_metres_and_runs_on(self):
        for quality in "--quality=draft", "--quality=good":
            whole = self.hues(f"texture(cube({WALL}), {QUARTERS}, 2)", quality)
            self.assertEqual([whole[y][x] for y in (5, 15) for x in (25, 35)], ["r", "g", "b", "rg"])
        self.assertEqual(self.hues(f"texture([cube(f) for f in cells({WALL}, 7, 1, 3)], {STRIPES})"), self.hues(f"texture(cube({WALL}), {STRIPES})"))

    def test_it_goes_with_the_faces(self):
        wall = f"texture(cube({WALL}), {QUARTERS}, 2)"
        plain = self.hues(wall)
        self.assertEqual(self.hues(f"paint(taper({wall}, 1, 0.5), #ffffff)"), plain)
        self.assertEqual(self.hues(f"taper(mirror({wall}, X), 1, 0.5)"), [row[::-1] for row in plain])
        self.assertEqual(self.hues(f"repaint({wall}, #00ff00)")[5], ["g"] * 40)
        cut = f"difference(mirror({wall}, X), cube(frame((1, 1, 1), (0.3, 0, 0.5))))"
        self.assertEqual(self.hues(cut), [["" if 5 <= y < 15 and 18 <= x < 28 else each for x, each in enumerate(row[::-1])] for y, row in enumerate(plain)])
        self.assertTrue(is_closed(self.triangles(self.procedure(cut))))

    def test_a_box_looks_as_its_triangles_do(self):
        box = f"texture(cube(turn(frame((2, 1.5, 1)), X, 20)), {QUARTERS})"
        for model in box, f"mirror(rotate({box}, Z, 140), X)":
            for words in [], ["--quality=draft"], ["--orthographic"], ["--cutaway=X"]:
                pictures = [self.picture(self.procedure(each), *CORNER, *words) for each in (model, f"twist({model}, 0)")]
                self.assertLess(differing(*pictures, 40), 0.02, (model, words))

    def test_a_distant_box_does_too(self):
        for size in 0.02, 0.2, 0.6:
            model = f"scale(texture(cube(frame((1, 1, 0.5))), {STRIPES}, {size} / 3), (3, 3, 3))"
            for words in [], ["--orthographic"]:
                pictures = [self.picture(self.procedure(each), *CORNER, *words) for each in (model, f"twist({model}, 0)")]
                self.assertLess(differing(*pictures, 24), 0.02, (size, words))

    def test_round_things_keep_its_size(self):
        for shape, y in ("cylinder", 10), ("sphere", 10), ("cone", 19):
            row = "".join(self.hues(f"texture({shape}(frame((2, 2, 2)), 64), {STRIPES}, 1.5708)")[y])
            self.assertEqual(row, "r" * 3 + "b" * 7 + "r" * 7 + "b" * 3, shape)

    def test_tubes_and_ellipsoids_are_laid_out_in_one_piece(self):
        """An edge is a seam if its two triangles give it other coordinates. The image is never mirrored, and keeps its size on the whole."""
        helix = "[polar(2, 10 * i) + (0, 0, 0.05 * i) for i in range(30)]"
        ring = "[polar(2, 10 * i) + (0, 0, 0.3 * sin(30 * i)) for i in range(36)]"
        for shape, most_size in ((f"tube({helix}, 0.3, 32)", 1.03), (f"mirror(tube({ring}, 0.3, 32, true), X)", 1.03),
                                 (f"sweep(ellipse(frame((0.7, 0.5, 0))), {helix}, twist: 90)", 1.03), ("sphere(frame((3, 2, 2)), 64)", 1.7)):
            self.corbel("export", self.procedure(f"texture({shape}, {QUARTERS})"), "-o", "a.obj")
            rows = [line.split() for line in (self.folder / "a.obj").read_text().splitlines() if line]
            points, places = ([tuple(map(float, row[1:])) for row in rows if row[0] == kind] for kind in ("v", "vt"))
            edges, area, covered = {}, 0, 0
            for face in (row[1:] for row in rows if row[0] == "f"):
                at, on = ([table[int(corner.split("/")[k]) - 1] for corner in face] for k, table in enumerate((points, places)))
                a, b, c = (complex(*place[:2]) for place in on)
                self.assertGreater(((b - a).conjugate() * (c - a)).imag, -1e-6, shape)
                covered += ((b - a).conjugate() * (c - a)).imag / 2
                sides = [math.dist(at[i], at[i - 1]) for i in range(3)]
                area += math.sqrt(max(0, sum(sides) * math.prod(sum(sides) - 2 * side for side in sides))) / 4
                for i in range(3):
                    edges.setdefault(frozenset((at[i], at[i - 1])), set()).add(frozenset(tuple(round(x, 3) for x in on[k]) for k in (i, i - 1)))
            self.assertLess(sum(len(ways) > 1 for ways in edges.values()) / len(edges), 0.04, shape)
            self.assertTrue(0.97 < covered / area < most_size, (shape, covered / area))

    def test_a_mesh_has_its_own_coordinates(self):
        sheet = ("mesh([(-2, 0, 0), (2, 0, 0), (2, 0, 2), (-2, 0, 2)], [[0, 1, 2, 3]], "
                 "coordinates: [(1, 0, 0), (0, 0, 0), (0, 1, 0), (1, 1, 0)])")
        self.assertEqual(self.hues(f"texture({sheet}, {QUARTERS})")[5], ["g"] * 20 + ["r"] * 20)
        self.assertEqual(self.hues(f"paint({sheet}, #0000ff)")[5], ["b"] * 40)

    def test_fine_patterns_become_their_mean_light(self):
        checks = "image([if mod(x + y, 2) == 0 then #000000 else #ffffff for y in range(64) for x in range(64)])"
        for quality in "--quality=draft", "--quality=good":
            self.assertEqual(differing(self.front(f"texture(cube({WALL}), {checks}, 0.93)", quality), self.front(f"paint(cube({WALL}), #bcbcbc)", quality), 3), 0)

    def test_holes_let_sight_and_sun_through(self):
        sheet = "mesh([(0, 0, 1), ({0}, 0, 1), ({0}, 2, 1), (0, 2, 1)], [[0, 1, 2, 3]])"
        view = [*CORNER, "--ground-height=0"]
        half = self.picture(self.procedure(f"paint({sheet.format(1)}, #ff0000)"), *view)
        holed = self.picture(self.procedure(f"texture({sheet.format(2)}, image([#ff0000, #00ff0000], 2), 2)"), *view)
        whole = self.picture(self.procedure(f"paint({sheet.format(2)}, #ff0000)"), *view)
        self.assertLess(differing(holed, half, 24), differing(whole, half, 24) / 10)

    def test_all_kernels_agree(self):
        path = self.procedure(f"[finish(texture(sphere(frame((2, 2, 2))), {QUARTERS}), 0.3, 1), texture(cube({WALL}), {STRIPES})]")
        for quality in "--quality=draft", "--quality=good":
            self.assertEqual(self.picture(path, quality, "--kernels=plain"), self.picture(path, quality))

    def test_light_and_finishes(self):
        def middle(expression, *words):
            return self.front(expression, "--quality=good", *words)[10][20]

        ball = "paint(sphere(frame((2, 2, 2))), #808080)"
        usual = middle(ball)
        self.assertGreater(middle(ball, "--exposure=1")[1], usual[1] + 20)
        for option in "--sun-colour=#ff0000", "--sky-colour=#ff0000":
            red, green = middle(ball, option, "--sun=0,30")[:2]
            self.assertGreater(red, green + 5, option)
        self.assertEqual(len({usual, middle(f"finish({ball}, 0.2)"), middle(f"finish({ball}, 0.2, 1)"), middle(f"finish({ball}, 0.9, 1)")}), 4)


class Files(TextureCase):
    def test_ours_come_back(self):
        self.need("Jansson", "gltf")
        path = self.procedure(f"[texture(cube({WALL}), {QUARTERS}), mirror(texture(cone(frame(at: (1, -1, 0))), {STRIPES}), X), "
                              "texture(cube(frame(at: (1, -1, 0))), image([#00ff00, #00000000], 2), 0.5), paint(cube(frame(at: (0, 1, 2))), #123456)]")
        for name in "a.glb", "a b.obj":
            self.corbel("export", path, "-o", name)
            pictures = [self.picture(each, *CORNER, "--quality=draft") for each in (path, name)]
            self.assertLess(differing(*pictures, 16), 0.003, name)

    def test_any_number_of_images(self):
        path = self.procedure("[texture(cube(frame(at: (i, 0, 0))), image([hsv(9 * i)])) for i in range(40)]")
        self.corbel("export", path, "-o", "a.glb")
        self.assertEqual(len(self.json_of("a.glb")["images"]), 40)

    def json_of(self, name):
        data = (self.folder / name).read_bytes()
        return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])

    def test_the_village_has_named_houses_and_shared_images(self):
        self.corbel("export", EXAMPLES / "village.corbel", "-Dhouses=4", "-o", "a.glb")
        gltf = self.json_of("a.glb")
        self.assertLessEqual({"house 1", "house 4", "well"}, {node.get("name") for node in gltf["nodes"]})
        self.assertLessEqual(len(gltf["images"]), 8)

    def test_an_mtl_as_people_save_it(self):
        self.write(png([[(255, 0, 0, 255), (0, 0, 255, 255)]]), "my skin.png")
        self.write("mtllib a.mtl\nv -2 0 0\nv 2 0 0\nv 2 0 2\nv -2 0 2\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/-2 4/-1\n", "a.obj")
        for line, left in ("my skin.png", "r"), ("-bm 1 C:\\maps\\MY SKIN.PNG", "r"), ('-s 1 1 -o 0.5 0 0 "my skin.png"', "b"):
            self.write(f"newmtl m\r\nKd 0 0 0\r\nmap_Kd {line}\r\n", "a.mtl")
            self.assertEqual(self.hues('load("a.obj")')[10][10], left, line)

    def test_gltf_images_are_local_and_may_be_transformed(self):
        self.need("Jansson", "gltf")
        self.write(png([[(255, 0, 0, 0), (0, 0, 255, 0)]]), "a b.png")
        file = File([(-2, 0, 0), (2, 0, 0), (0, 2, 0)], material=0)
        file.primitive["attributes"]["TEXCOORD_1"] = file.accessor([(0, 1), (1, 1), (0.5, 0)])

        def save(uri, **transform):
            texture = {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": transform}}
            return self.write(file.text(materials=[{"pbrMetallicRoughness": {"baseColorTexture": texture}}], textures=[{"source": 0}],
                                        images=[{"uri": uri}]), "a.gltf")

        for offset, left in (0, "r"), (0.5, "b"):
            save("a%20b.png", offset=[offset, 0])
            self.assertEqual(self.hues('load("a.gltf")')[18][10], left)
        self.assertIn("gone.png", self.corbel("eval", save("gone.png")).err)
        self.refused("eval", save("https://example.invalid/a.png"), saying="is a URL")

    def test_colours_at_vertices_blend_and_are_written_so(self):
        self.write("v -2 0 0 1 0 0\nv 2 0 0 0 1 0\nv 0 0 2 0 0 1\nf 1 2 3\n", "a.obj")
        self.corbel("export", "a.obj", "-o", "a.ply")
        for name in "a.obj", "a.ply":
            hues = self.hues(f'load("{name}")')
            self.assertEqual([hues[19][3], hues[19][20], hues[19][36], hues[2][20]], ["r", "rg", "g", "b"])
