"""Twisted, scaled and rounded extrusions, and lofts. The expected values are model-labelled."""
import math
import random

from harness import volume
from lang.test_modelling import polygon_area
from lang.test_outlines import spelt, spelt_list, square
from lang.test_reshaping import ELL, Shapes, jagged

SQUARE = "rectangle(frame((2, 2, 0)))"


def square_at(z, size=2):
    return f"rectangle(frame(({size}, {size}, 0), (0, 0, {z})))"


class Extrusions(Shapes):
    def test_a_twist_keeps_the_volume(self):
        self.assert_volumes([(f"extrude({outline}, by: (0, 0, {z}), twist: {twist})", 3 * size)
                             for outline, size in ((SQUARE, 4), (f"reverse({spelt(ELL)})", 200)) for z in (3, -3) for twist in (40, -400)], 2e-3)

    def test_scales(self):
        self.assert_volumes([(f"extrude({SQUARE}, by: (0, 0, 3), scale: 0)", 4), (f"extrude({SQUARE}, scale: 1, scale_y: 0)", 2),
                             (f"extrude(ellipse(frame((2, 2, 0)), 4), scale: 2, scale_y: 0.5)", 2 * (1 + 0.25 - 1 / 6)),
                             (f"extrude({SQUARE}, rectangle(frame()), scale: 2, slices: 3, about: (5, 5, 0))", 7)])

    def test_a_twist_is_right_handed_about_its_point(self):
        for outline in "o", "reverse(o)":
            for z in 1, -1:
                path = self.procedure(f"extrude({outline}, by: (0, 0, {z}), twist: 90, scale_y: 2, about: (1, 0, 0))",
                                      rows="o = [(2, 0, 0), (3, 0, 0), (2, 1, 0)]")
                end = {corner[:2] for triangle in self.triangles(path) for corner in triangle if corner[2] == z}
                self.assertEqual(end, {(1, 2 * z), (1, 4 * z), (1 - z, 2 * z)})

    def test_slices_fold_along_the_shorter_diagonal_either_way(self):
        one, other = (self.solid(f"extrude({SQUARE}, twist: {twist}, slices: 2)") for twist in (60, -60))
        self.assertEqual(len(one), 20)
        self.assertAlmostEqual(volume(one), volume(other), delta=1e-6)
        self.assertAlmostEqual(volume(one), 4 * (2 + math.cos(math.pi / 6) + math.sin(math.pi / 6)) / 3, delta=1e-6)

    def test_an_outline_of_any_type_takes_every_pin(self):
        self.assertEqual(self.value(f"extrude([{SQUARE}, 1][0], slices: 2)")["triangles"], 20)

    def test_rounded_rims(self):
        ring = spelt_list([square(0, 0, 10, 10), square(4, 4, 6, 6, -1)])
        self.assert_volumes([(f"extrude_rounded({SQUARE}, radius: 0)", 4), (f"extrude_rounded({SQUARE}, (1, 0, -3), 0.5, 1, 0)", 10 + 7 / 6),
                             (f"extrude_rounded({ring}, (0, 0, 4), 1, 1)", 2 * 96 + 2 * 72),
                             (f"extrude_rounded({SQUARE}, (0, 0, 1), 7, 1)", 7 / 3)])
        self.assert_volumes([("extrude_rounded(rectangle(frame((3, 3, 0)), 1, 24), (0, 0, 3), 1, 24)", 1 + 6 + 3 * math.pi + 4 * math.pi / 3),
                             ("extrude_rounded(ellipse(frame((2, 2, 0)), 96), (0, 0, 2), 1, 24)", 4 * math.pi / 3),
                             (f"extrude_rounded({SQUARE}, (0, 0, 9), 3, 1, 0)", 32 + 4 / 3)], 3e-3)

    def test_any_outline_can_be_rounded(self):
        draw = random.Random(1)
        for _ in range(15):
            a, b = (spelt(jagged(draw, draw.randrange(3, 25))) for _ in "ab")
            outline = draw.choice([a, f"difference({a}, {b})", f"grow({a}, 0.3)", f"grow({a}, -0.3)"])
            whole, rounded = (volume(self.solid(f"extrude_rounded({outline}, (0, 0, 4), {radius}, 3)")) for radius in (0, draw.uniform(0.1, 2)))
            self.assertTrue(0.4 * whole <= rounded <= whole, outline)


class Lofts(Shapes):
    def test_known_lofts(self):
        turned = "[(1, 1, 1), (1, -1, 1), (-1, -1, 1), (-1, 1, 1)]"
        ring = "[[polar(r, a, z) for r in [2, 3] for z in (if r == 2 then [1, 0] else [0, 1])] for a in steps(0, 360, %s)]"
        self.assert_volumes([
            (f"loft([{SQUARE}, {square_at(3, 1)}])", 7), (f"loft([{square_at(3)}, [(0, 0, 0)]])", 4), (f"loft([{SQUARE}, {turned}])", 4),
            (f"loft([[(0, 0, -3)], {SQUARE}, reverse({square_at(1)}), [(1, 1, 4)]])", 12),
            (f"loft([{SQUARE}, [(-1, 0, 1), (1, 0, 1)]])", 2), (f"loft([{SQUARE}, rectangle(frame((2, 2, 0), (0, 0, 1)), 1e-9)])", 4),
            (f"loft([{SQUARE}, [(1, -1, 1), (1, 1, 1), (-1, 1, 1), (-1, -1, 1)]], align: false)", 8 / 3),
            (f"loft([{SQUARE}, {square_at(2)}, {square_at(2, 1)}, {square_at(1, 1)}])", 7),
            (f"loft(slice({ring % 4}, 0, -1), closed: true)", polygon_area(3, 3) - polygon_area(3, 2)),
            (f"loft(slice({ring % 13}, 0, -1), closed: true)", 15),
        ])

    def test_a_square_meets_a_circle_without_a_twist(self):
        for circle in "%s", "reverse(%s)":
            model = f"loft([{SQUARE}, {circle % 'ellipse(frame((2, 2, 0), (0, 0, 1)), 200)'}])"
            self.assert_volumes([(model, (4 + math.pi + 4 * (3 + math.pi / 4)) / 6)], 1e-3)

    def test_too_little_is_refused(self):
        for model, saying in [(f"loft([{SQUARE}])", "at least 2"), (f"loft([{SQUARE}, []])", "outline 1 .* no points"),
                              (f"loft([{square_at(1)}, {spelt([(0, 0), (2, 2), (2, 0), (0, 3)])}])", "crosses itself")]:
            self.refused("eval", self.procedure(model), saying=saying)


class StandardParts(Shapes):
    def test_rounded_and_chamfered_shapes(self):
        block = "turn(frame((2, 3, 4)), X, 30)"
        self.assert_volumes([(f"parts.chamfered_box({block}, 25%)", 6 + 22 / 2 + 4 * 6 / 8 + 1 / 6), (f"parts.rounded_box({block}, 0)", 24),
                             ("parts.chamfered_cylinder(frame((2, 2, 3)), sqrt(2) / 4, 4)", 6 - 2 * math.sqrt(2) / 4 * (2 - 7 / 6))])
        self.assert_volumes([(f"parts.rounded_box({block}, 9, 24)", 4 + 3 * math.pi + 4 * math.pi / 3),
                             ("parts.rounded_cylinder(frame((2, 2, 3)), 50%, 96, 24)", math.pi + 4 * math.pi / 3)], 3e-3)

    def test_arches(self):
        self.assert_volumes([(f"parts.archway(frame((2, 1, {height})), {rise}, 60)", wanted) for height, rise, wanted in [
            (3, "50%", 4 + math.pi / 2), (1, 7, math.pi / 2), (3, 0, 6), (math.sqrt(3), math.sqrt(3), 4 * math.pi / 3 - math.sqrt(3)),
            (math.sqrt(2), math.sqrt(2) - 1, 2 + math.pi / 2 - 1)]], 1e-3)
        top = max((corner for triangle in self.solid("parts.archway(frame((2, 1, 5)), 3)") for corner in triangle), key=lambda p: p[2])
        self.assertEqual((top[0], abs(top[1]), top[2]), (0, 0.5, 5))
