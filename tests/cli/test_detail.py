"""Details chosen by a camera, their diagnostics, and the city."""
import json

from harness import ROOT, Case, differing, read_png

CITY = ROOT / "procs/city/city.corbel"
AIR = ("--eye", "-600,-600,300", "--target", "0,0,0", "--fov", 50)
ENDLESS = """proc main(f: Frame = frame()) -> (model: Model) {
    parts = cells(f, 2, 2, 2)
    model = detail(f, extent(f, X) / 8, cube(f), [main(parts[i]) for i in [0, 1, 2, 4]])
}
"""
FAILING = """proc main() -> (model: Model) {
    model = [post(frame(at: (2 * i, 0, 0)), i) for i in range(3)]
}
proc post(f: Frame, i: Int) -> (model: Model) {
    share = 1 / (i - 1)
    model = detail(f, 0.5, cube(f), cube(inset(f, 0.3 * abs(share))))
}
"""


def share_of(picture, test):
    pixels = [pixel for row in picture for pixel in row]
    return sum(map(test, pixels)) / len(pixels)


def is_red(pixel):
    return pixel[0] > 2 * max(pixel[1:3]) + 20


class Details(Case):
    def blocks(self, *words, **settings):
        return json.loads(self.corbel("stats", *words, "--detail", "auto", "--json", **settings).stdout)

    def test_an_endless_detail_can_be_zoomed_into(self):
        path = self.write(ENDLESS)
        tiers = []
        for near in (1, 1e-3, 1e-6):
            view = ("--eye", f"{-0.5 - near},{-0.5 - near},{near}", "--target", "-0.5,-0.5,0", "--size", "200x150")
            tiers.append(len(self.blocks(path, *view)["tiers"]))
        self.assertGreater(tiers[1], tiers[0] + 6)
        self.assertGreater(tiers[2], tiers[1] + 6)

    def test_exporting_an_endless_detail_says_what_to_give(self):
        path = self.write(ENDLESS)
        self.refused("export", path, "-o", "out.stl", "--max-depth", 20000, saying=r"case.corbel:3:.*no end, give --detail SIZE")
        self.assertEqual(len(self.triangles(path, "--detail", 0.06)), 12 * 16)

    def test_a_detail_that_never_shrinks_is_an_error(self):
        path = self.write("proc main() -> (model: Model) { model = detail(frame(), 1, cube(frame()), main()) }")
        self.refused("render", path, "-o", "out.png", saying="never ends")

    def test_a_failed_block_stays_coarse_and_is_marked(self):
        result = self.refused("render", self.write(FAILING), "--size", "120x60", "--quality", "draft", "-o", "out.png",
                              saying=r"(?s)case.corbel:5:.*zero.*1 block failed")
        self.assertNotIn("2 blocks", result.err)
        picture = read_png((self.folder / "out.png").read_bytes())
        self.assertGreater(share_of(picture, lambda p: p[0] > p[1] + 40 < p[2]), 0.04)
        self.assertIn("zero", self.blocks("case.corbel", status=1)["total"]["error"])

    def test_a_block_knows_its_cube(self):
        path = self.procedure("detail(f, 1, empty(), assert(cube(f), block_size() == 4 and overlaps(block_frame(), f)))",
                              rows="f = frame((3, 3, 3), (21, 0, 0))")
        self.assertEqual(self.blocks(path)["total"]["triangles"], 12)

    def test_paint_transforms_and_deformers_reach_both_branches(self):
        for inner in ("detail(f, 1, empty(), box(f, 2, 2, 2))", "detail(f, 1e-9, box(f, 2, 2, 2), empty())"):
            pictures = [self.picture(self.procedure(f"rotate(paint(taper({model}, 0.5, 0.5, f), #2060c0), Z, 20)",
                                                    rows="f = frame()"), "--eye", "3,-4,3", "--target", "0,0,0.5",
                                     "--quality", "draft") for model in (inner, "box(f, 2, 2, 2)")]
            self.assertEqual(differing(*pictures), 0)

    def test_a_region_is_built_alone(self):
        corners = [corner for triangle in self.triangles(CITY, "-D", "width=40000", "--detail", 1,
                                                         "--region", "9000,9000,1,9150,9150,50") for corner in triangle]
        self.assertGreater(len(corners), 1000)
        self.assertTrue(all(8800 < x < 9350 and 8800 < y < 9350 for x, y, _ in corners))

    def test_fineness_moves_the_distance_at_which_a_detail_is_fine(self):
        path = self.procedure("detail(frame(), 0.1, cube(frame()), [cube(frame()), cube(frame())])")
        for distance, fineness, wanted in (30, 1, 12), (30, 2, 24), (15, 1, 24), (15, 0.5, 12):
            found = self.blocks(path, f"--eye=0,-{distance},0", "--target=0,0,0", "--size=100x100", "--fineness", fineness)
            self.assertEqual(found["total"]["triangles"], wanted, (distance, fineness))

    def test_the_block_is_a_warning_outside_a_detail(self):
        for name in "block_size()", "extent(block_frame(), X)":
            switch = f"if {name} > 2 then cube(frame()) else empty()"
            warned = self.corbel("render", self.procedure(switch), "-o", "a.png").err
            self.assertRegex(warned, r"^\S*case.corbel:4:\d+: warning: outside a detail")
            self.assertEqual(self.corbel("render", self.procedure(switch), "--detail=4", "-o", "a.png").err, "")
            self.assertEqual(self.corbel("render", self.procedure(f"detail(frame((4, 4, 4)), 1, empty(), {switch})"), "-o", "a.png").err, "")

    def test_the_city_costs_what_the_picture_does(self):
        small, large = (self.blocks(CITY, "-D", f"width={width}", *AIR, "--size", "640x360")["total"]
                        for width in (4000, 40000))
        self.assertLess(large["models"], 2 * small["models"])
        self.assertGreater(small["triangles"], 100_000)

    def test_the_city_is_the_same_on_any_threads(self):
        pictures = [self.picture(CITY, *AIR, "-j", threads, size="200x120") for threads in (1, 3)]
        self.assertEqual(differing(*pictures), 0)

    def test_the_citys_frames_hold_their_details(self):
        for width in (330, 500):
            self.assertEqual(self.corbel("stats", CITY, "-D", f"width={width}", "--detail", 0.05).err, "")
        for proc in ("industry.works", "housing.estate", "parks.park"):
            file = proc.split(".")[0]
            for seed in range(4):
                call = f"{proc}(frame((150, 120, 0)), {'30, ' if file == 'housing' else ''}{seed})"
                path = self.write(f'use "city/{file}.corbel" as {file}\nproc main() -> (m: Model) {{ m = {call} }}')
                self.assertEqual(self.corbel("stats", path).err, "")

    def test_heat_is_red_from_its_scale(self):
        for mode in ("triangles", "cost", "time", "stack", "depth", "memory", "tier"):
            low, high = (share_of(self.picture(CITY, *AIR, "--quality", "draft", "--heat", mode, "--heat-scale", scale),
                                  is_red) for scale in (1e-9, 1e15))
            self.assertGreater(low, 0.3, mode)
            self.assertEqual(high, 0, mode)

    def test_tiers_and_nodes_add_up(self):
        found = self.blocks(CITY, *AIR, "--size", "320x180", "--octree", 0)
        self.assertEqual(sum(tier["triangles"] for tier in found["tiers"]), found["total"]["triangles"])
        self.assertEqual(sum(node["triangles"] for node in found["nodes"]), found["total"]["triangles"])

    def test_a_node_and_one_of_its_models_can_be_shown_alone(self):
        view = (CITY, *AIR, "--quality", "draft", "--background", "transparent")
        node = ("--node", "3,-1,-1,0")
        shares = [share_of(self.picture(*view, *words), lambda pixel: pixel[3] > 0)
                  for words in (node, (*node, "--only-node"), (*node, "--model", 1))]
        self.assertEqual(shares, sorted(set(shares), reverse=True))

    def test_a_model_is_analysed_as_text_and_graphviz(self):
        text = self.corbel("stats", CITY, *AIR, "--node", "3,-1,-1,0", "--model", 1, "--tree", "calls.dot").stdout
        self.assertRegex(text.decode(), r"memory: parameters .*values .*operator state .*geometry")
        self.assertRegex((self.folder / "calls.dot").read_text(), r"^digraph[\s\S]*n0 -> n1")
