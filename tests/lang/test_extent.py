"""The bounds and edges of large, shared and distant models. The expected values are model-labelled."""
import json
import math
import random

from harness import Case

DOUBLING = """
proc doubled(m: Model, angles: [Float], shift: Float, i: Int = 0) -> (r: Model) {
    next = combine(m, translate(rotate(m, Z, angles[i]), (shift, 0, 0)))
    r = if i == count(angles) then m else doubled(next, angles, shift, i + 1)
}
proc sponge(depth: Int) -> (r: Model) {
    m = sponge(depth - 1)
    step = pow(3, depth - 1)
    r = if depth == 0 then cylinder(frame(anchor: (0, 0, 0)), 4) else combine([translate(m, step * point(c, (0, 0, 0)))
        for c in cells(frame((3, 3, 3), anchor: (0, 0, 0)), 3, 3, 3) if point(c).x + point(c).y + point(c).z < 5])
}
"""


def turned(point, degrees):
    return point * complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def hull(points):
    def half(ordered):
        chain = []
        for p in ordered:
            while len(chain) > 1 and ((chain[-1] - chain[-2]).conjugate() * (p - chain[-2])).imag <= 1e-9:
                chain.pop()
            chain.append(p)
        return chain[:-1]

    ordered = sorted(points, key=lambda p: (p.real, p.imag))
    return half(ordered) + half(ordered[::-1])


class Bounds(Case):
    def bounds(self, model):
        path = self.write(f"{DOUBLING}proc main() -> (model: Model) {{\n model = {model}\n}}\n")
        one, several = (self.evaluate(path, "-j", j)["model"]["bounds"] for j in (1, 5))
        self.assertEqual(one, several)
        return one

    def test_a_turned_heap_of_copies_whose_face_is_level(self):
        """Millions of copies come equally near the top, so none can be passed over by its box."""
        top = self.bounds("rotate(rotate(sponge(6), Z, 45), X, atan2(sqrt(2), 1))")[1][2]
        self.assertAlmostEqual(top, (3 * (3**6 - 1) / 2 + 2.5) / math.sqrt(3), delta=1e-5)

    def test_copies_turned_at_every_level_have_the_bounds_of_their_hull(self):
        draw = random.Random(1)
        for angles, shift in ([37] * 22, 0), ([draw.uniform(0, 360) for _ in range(20)], 0.3):
            points = [complex(x, y) for x in (9.5, 10.5) for y in (-0.5, 0.5)]
            for angle in angles:
                points = hull(points + [turned(p, angle) + shift for p in points])
            points = [turned(p, 10) for p in points]
            low, high = self.bounds(f"rotate(doubled(cube(frame(at: (10, 0, 0))), {angles}, {shift}), Z, 10)")
            for got, wanted in zip(low[:2] + high[:2], [end(getattr(p, part) for p in points) for end in (min, max) for part in ("real", "imag")]):
                self.assertAlmostEqual(got, wanted, delta=1e-6)

    def test_more_directions_than_can_be_tried_give_a_close_box_that_holds_all(self):
        low, high = self.bounds(f"doubled(cube(frame(at: (10, 0, 0))), {[180 / 2**i for i in range(22)]}, 0)")
        for reach in -low[0], -low[1], high[0], high[1]:
            self.assertAlmostEqual(reach, math.hypot(10.5, 0.5) + 5e-5, delta=5.1e-5)


class Edges(Case):
    def counts(self, model):
        counts = json.loads(self.corbel("stats", self.procedure(model), "--edges", "--json").stdout)
        return [counts.get(f"{kind}_edges", 0) for kind in ("open", "flipped", "non_manifold")]

    def test_flipped_triangles_are_not_open(self):
        corners = "[(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]"
        self.assertEqual(self.counts(f"mesh({corners}, [[0, 1, 2], [0, 3, 1], [1, 3, 2], [0, 3, 2]])"), [0, 3, 0])
        self.assertEqual(self.counts(f"mesh({corners}, [[0, 1, 2], [0, 3, 1], [1, 3, 2]])"), [3, 0, 0])

    def test_counts_do_not_depend_on_the_distance_from_the_origin(self):
        for model, wanted in [("cube(frame((0.2, 0.2, 0.2)))", [0, 0, 0]), ("cube(turn(frame((3, 1, 0.001)), X, 20))", [0, 0, 0]),
                              ("sphere(frame(), 100)", [0, 0, 0]), ("cylinder(frame(), 70)", [0, 0, 0]), ("sheet(frame())", [4, 0, 0]),
                              ("[cube(frame()), cube(frame(at: (1, 1, 0)))]", [0, 0, 1])]:
            for place in "(0, 0, 0)", "(500000.3, 5400000.1, 20)", "(-1e9, 1e9, 1e8)":
                self.assertEqual(self.counts(f"[translate({model}, {place}), cube(frame(at: (-9, 0, 0)))]"), wanted, (model, place))
