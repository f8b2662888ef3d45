"""A swept solid's volume is its section's area times its path's length. The expected values are model-labelled."""
import json
import math
import random

from harness import Case, volume

STRIP = "rectangle(frame((1, 0.1, 0)))"
BAR = "rectangle(frame((0.2, 0.2, 0)))"


def length(points, closed=False):
    return sum(map(math.dist, points, points[1:] + points[:closed]))


class Sweeps(Case):
    def assert_volume(self, model, wanted, within=2e-3):
        self.assertAlmostEqual(volume(self.solid(model)) / wanted, 1, delta=within, msg=model)

    def assert_manifold(self, model):
        counts = json.loads(self.corbel("stats", self.procedure(model), "--edges", "--json").stdout)
        self.assertEqual({name: count for name, count in counts.items() if count and name != "triangles"}, {}, model)

    def test_a_twist_keeps_the_volume_either_way(self):
        for path in "[(0, 0, 0), (0, 0, 3)]", "steps((0, 0, 0), (2, 2, 1), 13)", "[(0, 0, 0), (0.1, 0, 0), (3, 0, 0)]":
            for twist in 3, 90, 180, 1000:
                one, other = (volume(self.solid(f"sweep({STRIP}, {path}, twist: {way * twist})")) for way in (1, -1))
                self.assertAlmostEqual(one, other, delta=1e-5)
                self.assertAlmostEqual(one, 0.3, delta=5e-4)

    def test_a_twist_with_a_scale_a_hole_or_corners(self):
        self.assert_volume(f"sweep({STRIP}, [(0, 0, 0), (0, 0, 3)], twist: 200, scale: 0)", 0.1)
        self.assert_volume(f"sweep(difference(rectangle(frame()), {BAR}), [(0, 0, 0), (0, 3, 0)], twist: -90)", 2.88)
        self.assert_volume(f"sweep({STRIP}, [(0, 0, 0), (9, 0, 0), (9, 9, 0), (9, 9, 9)], twist: 300)", 2.7, 0.01)

    def test_a_closed_path_twists_all_the_way_round(self):
        for twist in 90, 180, -180, 360:
            model = f"sweep({STRIP}, ellipse(frame((10, 10, 0)), 24), true, {twist})"
            self.assert_volume(model, 24 * math.sin(math.pi / 24), 0.005)
            self.assert_manifold(model)
        joined, whole = (len(self.solid(f"sweep({BAR}, ellipse(frame((9, 9, 0)), 72), true, {twist})")) for twist in (90, 360))
        self.assertEqual(joined, whole)

    def test_a_closed_path_that_rolls_keeps_its_volume(self):
        points = [(0, 0, 0), (20, 0, 0), (20, 20, 0), (20, 20, 20), (0, 5, 14)]
        self.assert_volume(f"sweep({STRIP}, {points}, true)", 0.1 * length(points, True), 0.01)

    def test_sharp_corners_thin_no_leg(self):
        for degrees in 40, 29, 28, 20, 14, 5, 1, 0:
            points = [(0, 0, 0), (4, 0, 0), (4 - 4 * math.cos(math.radians(degrees)), 4 * math.sin(math.radians(degrees)), 0)]
            for model, section in (f"sweep({BAR}, {points})", 0.04), (f"tube({points}, 0.1)", 0.03):
                self.assert_volume(model, 8 * section, 0.03)
                self.assertLess(max(corner[0] for triangle in self.solid(model) for corner in triangle), 4.41)
                if degrees:
                    self.assert_manifold(model)

    def test_random_zigzags(self):
        for seed in range(20):
            draw = random.Random(seed)
            points = [(i % 2 * 10, draw.uniform(-2, 2), draw.uniform(-2, 2)) for i in range(draw.randrange(2, 5) * 2)]
            closed, twist = seed % 2 == 1, draw.choice([0, 0, 90, -360, 50])
            self.assert_volume(f"sweep({BAR}, {points}, {str(closed).lower()}, {twist})", 0.04 * length(points, closed), 0.04)

    def test_a_twist_without_end_is_refused(self):
        self.refused("eval", self.procedure(f"sweep({BAR}, [(0, 0, 0), (0, 0, 1)], twist: 1e300)"), saying="twists by at most")
