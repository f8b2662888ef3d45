"""Rays and scattered frames. The expected values are model-labelled."""
import itertools
import math

from harness import Case

HILL = "hill = distort(sheet(frame((20, 20, 0)), 20, 20), (0, 0, 2), (0.2, 0.2, 0.2))"


def foot(frame):
    return [o + sum(axis[i] * size / 2 for axis, size in zip(frame["axes"][:2], frame["size"])) for i, o in enumerate(frame["origin"])]


class Rays(Case):
    def test_known_hits(self):
        cases = [
            ("cube(frame((2, 2, 1))), (0, 0, 5)", [0, 0, 1, 0, 0, 1, 4]), ("cube(frame((0.6, 0.6, 1))), (0.3, -0.3, 5)", [0.3, -0.3, 1, 0, 0, 1, 4]),
            ("cube(frame((2, 2, 1))), (0, 0, 0.5), (9, 0, 0)", [1, 0, 0.5, 1, 0, 0, 1]), ("cube(frame((1, 1, 0.3))), (0, 0, 0.3)", [0, 0, 0.3, 0, 0, 1, 0]),
            ("[cube(frame((1, 1, 0.3))), cube(frame(at: (0, 0, 2)))], (0, 0, 0.3), (0, 0, 1)", [0, 0, 2, 0, 0, -1, 1.7]),
            ("sheet(frame()), (0, 0, -2), (0, 0, 1)", [0, 0, 0, 0, 0, -1, 2]),
            ("mirror(wedge(frame((2, 4, 3))), Y), (0, 0, 9)", [0, 0, 1.5, 0, 0.6, 0.8, 7.5]),
            ("[cylinder(frame(at: (1e6, 0, z))) for z in [0, 4, 2]], (1e6, 0, 9)", [1e6, 0, 5, 0, 0, 1, 4]),
            ("cube(frame()), (0, 0, -1)", None), ("line((0, 0, 0), (0, 0, 1)), (0, 0, 2)", None), ("empty(), (0, 0, 0)", None),
        ]
        results = self.value("[" + ", ".join(f"[hit({each}).found, hit({each}), hit({each}).normal, hit({each}).distance]" for each, _ in cases) + "]")
        for (each, wanted), (found, point, normal, distance) in zip(cases, results, strict=True):
            self.assertEqual([round(x, 6) for x in (*point, *normal, distance)] if found else None, wanted, each)
        self.refused("eval", self.procedure("hit(empty(), (0, 0, 0), (0, 0, 0))", "Any"), saying="no direction")

    def test_no_ray_slips_through_an_edge(self):
        self.assertTrue(self.value("all([hit(hill, (x / 2, y / 2, 9)).found for x in steps(-20, 20, 41) for y in steps(-20, 20, 41)])", rows=HILL))
        self.assertTrue(self.value("all([near(hit(ball, (0, 0, 0.5), polar(1, 7.5 * i, z / 4)).distance, 0.5, 0.01) for i in range(48) for z in steps(-8, 8, 17)])",
                                   rows="ball = sphere(frame())"))

    def test_a_ray_looks_at_little_of_a_huge_model(self):
        path = self.write("proc heap(n: Int) -> (m: Model) {\n half = heap(n - 1)\n m = if n == 0 then cube(frame()) else [half, translate(half, (pow(2, n), 0, 0))]\n}\n"
                          "proc main() -> (d: Float) {\n d = hit(heap(34), (2000, 0, 3)).distance\n}\n")
        self.assertEqual(self.evaluate(path, "--timeout", 20), {"d": 2})


class Scattering(Case):
    def test_density_is_even_over_faces_of_any_size(self):
        feet = [foot(f) for f in self.value("scatter([sheet(frame((10, 10, 0), (-5, 0, 0))), sheet(frame((10, 10, 0), (5, 0, 0)), 50, 50)], 10)")]
        self.assertEqual(len(feet), 2000)
        for x, y in itertools.product(range(-10, 10, 5), (-5, 0)):
            self.assertAlmostEqual(sum(x <= p[0] < x + 5 and y <= p[1] < y + 5 for p in feet), 250, delta=50)

    def test_spacing_holds_and_costs_frames_only_when_they_are_crowded(self):
        sparse, crowded = self.value("[scatter(sheet(frame((20, 20, 0))), d, 1) for d in [0.25, 1e300]]")
        self.assertEqual(len(sparse), 100)
        self.assertGreater(len(crowded), 240)
        for frames in sparse, crowded:
            self.assertGreater(min(itertools.starmap(math.dist, itertools.combinations(map(foot, frames), 2))), 1 - 1e-9)

    def test_frames_stand_on_the_surface(self):
        gaps = self.value("[[hit(hill, point(f, (0.5, 0.5, 0)) + (0, 0, 9)).distance - 9, "
                          "distance(direction(f, Z), hit(hill, point(f, (0.5, 0.5, 0)) + (0, 0, 9)).normal)] for f in scatter(hill, 0.5, upright: false)]", rows=HILL)
        self.assertGreater(len(gaps), 200)
        self.assertLess(max(abs(gap) for pair in gaps for gap in pair), 1e-6)

    def test_slope_seed_and_spin(self):
        top, sides, other = self.value("[scatter(cube(frame()), 20, steepest: 0, spin: 0), scatter(cube(frame()), 20, steepest: 90), "
                                       "scatter(cube(frame()), 20, seed: 1, steepest: 0, spin: 0)]")
        self.assertEqual([len(top), len(sides), {foot(f)[2] for f in top}, {f["axes"][0][0] for f in top}], [20, 100, {1}, {1}])
        self.assertNotEqual(top, other)
        self.assertLess(min(f["axes"][0][0] for f in sides), -0.9)
        self.assertEqual(self.value("[scatter(empty()), scatter(cube(frame()), 0)]"), [[], []])
        self.refused("eval", self.procedure("scatter(cube(frame()), 1e300)", "Any"), saying="more than")
