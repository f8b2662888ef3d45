"""How the city looks, from afar and from close up."""
from harness import ROOT, Case

CITY = ROOT / "procs/city/city.corbel"
FLAT = ("--quality=draft", "--orthographic", "--background=#000000", "--ground=none", "--detail=0.5")


def is_green(pixel):
    return pixel[1] > pixel[2] + 25 and pixel[1] > pixel[0] - 20


def is_blue(pixel):
    return pixel[2] > pixel[0] + 30


def is_orange(pixel):
    return pixel[0] > 2 * pixel[1]


def changes(flags):
    return sum(a != b for a, b in zip(flags, flags[1:]))


class City(Case):
    def part(self, model, kind="Model"):
        uses = "".join(f'use "city/{name}.corbel" as {name}\n' for name in ("city", "housing", "layout", "streets"))
        return self.write(f"{uses}proc main() -> (result: {kind}) {{\n result = {model}\n}}\n")

    def plan(self, path, x, y, metres, *words):
        """From above, at two pixels a metre."""
        return self.picture(path, *FLAT, *words, f"--eye={x},{y - 0.001},{metres / 2}", f"--target={x},{y},0", "--fov=90", size=f"{2 * metres}x{2 * metres}")

    def test_the_default_picture_is_like_the_fine_one(self):
        def patches(*words):
            rows = self.picture(CITY, "--eye=2900,-3500,2100", "--target=0,0,0", "--haze=none", "--background=#ffffff", *words, size="640x400")
            return [[sum(rows[y + i][x + j][c] for i in range(8) for j in range(8)) / 64 for c in range(3)]
                    for y in range(160, 280, 8) for x in range(200, 440, 8)]
        errors = [max(abs(a - b) for a, b in zip(*pair)) for pair in zip(patches(), patches("--detail=2"))]
        self.assertLess(sum(errors) / len(errors), 7)

    def test_runs_lie_between_gaps_that_may_overlap(self):
        gaps = "[layout.piece(frame((100, 9, 0)), p.x, p.y) for p in [(60, 70, 0), (10, 40, 0), (20, 30, 0), (65, 80, 0), (95, 110, 0)]]"
        runs = self.evaluate(self.part(f"[extent(run, X) for run in layout.runs(frame((100, 9, 0)), {gaps})]", "[Float]"))
        self.assertEqual(runs["result"], [10, 20, 15])

    def test_an_avenue_goes_on_over_a_bridge_without_trees(self):
        land = "inset(frame((2400, 2400, 0)), 8)"
        sites = self.evaluate(self.part(f"[point(j) for j in layout.junctions(layout.cut({land}, 1).way, {land}, 1, 640) if extent(j, X) < 50]",
                                        "[Vector]"))["result"]
        self.assertGreater(len(sites), 2)
        x, y, _ = sites[0]
        rows = self.plan(CITY, x, y, 70)
        self.assertTrue(is_blue(rows[20][70]) and is_blue(rows[120][70]))
        asphalt = rows[70][4]
        deck = [pixel for row in rows[52:88] for pixel in row]
        self.assertGreater(deck.count(asphalt), 0.85 * len(deck))
        self.assertFalse([pixel for row in rows[52:88] for pixel in row[20:30] + row[110:120] if is_green(pixel)])

    def test_a_monorail_ends_in_stations(self):
        line = self.plan(self.part("streets.route(frame((200, 30, 0)), frame((0, 0, 0)), 0, 1)"), 0, 0, 200)[200]
        self.assertTrue(all(map(is_orange, line[14:80] + line[320:386])))
        self.assertTrue(all(min(pixel[:3]) > 170 for pixel in line[90:310]))

    def test_a_junction_has_a_crossing_on_each_arm(self):
        land = "frame((200, 190, 0))"
        side = self.evaluate(self.part(f"point(layout.junctions(layout.cut({land}, 1).way, {land}, 1)[0])", "Vector"))["result"]
        rows = self.plan(self.part(f"city.island({land}, 1, 1)"), *side[:2], 100)
        lines = [row[86:114] for row in rows], [[row[x] for row in rows[86:114]] for x in range(200)]
        striped = [[changes([min(pixel[:3]) > 170 for pixel in line]) > 14 for line in each] for each in lines]
        self.assertEqual([any(striped[0][:90]), any(striped[0][110:]), any(striped[1][:90] + striped[1][110:])], [True] * 3)

    def test_corner_houses_have_windows_on_both_streets(self):
        path = self.part("housing.estate(frame((80, 80, 0)), 20, 1)")
        for side in -1, 1:
            rows = self.picture(path, *FLAT, f"--eye={side * 80},0,5", f"--target={side * 40},0,5", "--fov=90", size="320x320")
            for wall in rows[161][2:46], rows[161][274:318]:
                self.assertGreaterEqual(changes([pixel[0] < 60 for pixel in wall]), 6)
