"""Outlines in lists, and outlines too tangled for comparing boxes. The expected values are model-labelled."""
import math
import random

from harness import Case, is_closed, volume


def spelt(loop):
    return "[" + ", ".join(f"({x}, {y}, 0)" for x, y in loop) + "]"


def spelt_list(loops):
    return "[" + ", ".join(map(spelt, loops)) + "]"


def square(x0, y0, x1, y1, way=1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)][::way]


def mirrored(loops):
    return [[(-x, y) for x, y in loop] for loop in loops]


def area(loops):
    return sum(loop[i - 1][0] * p[1] - loop[i - 1][1] * p[0] for loop in loops for i, p in enumerate(loop)) / 2


class Outlines(Case):
    def solid_volume(self, expression, rows=""):
        triangles = self.triangles(self.procedure(expression, rows=rows))
        self.assertTrue(is_closed(triangles), expression)
        return volume(triangles)

    def test_overlaps_unite_and_nested_loops_are_holes(self):
        slot, even = square(-1, -1, 2, 1), square(-1, -1, 1, 1)
        ring = [square(-1, 0, 5, 6), square(0.5, 1, 4, 5, -1)]
        eight = [(0, 0), (4, 4), (4, 0), (0, 4)]
        for name, loops, wanted in [
            ("mirrored", [slot, *mirrored([slot])], 8),
            ("its own mirror image", [even, *mirrored([even])], 4),
            ("mirrored rings", ring + mirrored(ring), 60 - 2 * 12),
            ("hole", [square(0, 0, 4, 4, -1), square(1, 1, 2, 2)], 15),
            ("the same way round", [square(0, 0, 4, 4), square(1, 1, 2, 2)], 16),
            ("hole on the edge", [square(0, 0, 4, 4), square(0, 1, 2, 2, -1)], 14),
            ("overlapping holes", [square(0, 0, 5, 5), square(1, 1, 3, 3, -1), square(2, 2, 4, 4, -1)], 18),
            ("island", [square(0, 0, 6, 6), square(1, 1, 5, 5, -1), square(2, 2, 3, 3), square(7, 0, 8, 1, -1)], 22),
            ("bar over a hole", [square(0, 0, 6, 6), square(1, 1, 5, 5, -1), square(2, -1, 3, 7)], 26),
            ("over both halves of an eight", [eight, square(0, 1, 4, 3)], 10),
            ("hole in an eight", [eight, square(0.25, 1.5, 0.75, 2.5, -1), square(9, 0, 10, 1)], 8.5),
        ]:
            with self.subTest(name):
                self.assertAlmostEqual(self.solid_volume(f"extrude({spelt_list(loops)})"), wanted, delta=1e-4)
                self.assertAlmostEqual(self.solid_volume(f"extrude({spelt(square(-12, -12, 12, 12))}, {spelt_list(loops)})"),
                                       576 - wanted, delta=1e-3)

    def test_random_rectangles_follow_the_rule_cell_by_cell(self):
        cases = []
        for seed in range(150):
            draw = random.Random(seed)
            boxes = []
            for _ in range(draw.randrange(2, 8)):
                (x0, x1), (y0, y1) = sorted(draw.sample(range(9), 2)), sorted(draw.sample(range(9), 2))
                boxes.append((x0, y0, x1, y1, draw.choice([1, -1])))
            cases.append(boxes)
        results = self.value("[" + ", ".join(f"union({spelt_list(square(*box) for box in boxes)}, [])" for boxes in cases) + "]")
        for boxes, result in zip(cases, results, strict=True):
            cells = [{(x, y) for x in range(x0, x1) for y in range(y0, y1)} for x0, y0, x1, y1, _ in boxes]
            size = lambda i: (boxes[i][2] - boxes[i][0] + boxes[i][3] - boxes[i][1], len(cells[i]), i)

            def sign(i):
                around = [k for k in range(len(boxes)) if cells[i] < cells[k] and boxes[k][4] != boxes[i][4]]
                return -sign(min(around, key=size)) if around else 1

            wanted = sum(sum(sign(i) for i, own in enumerate(cells) if cell in own) > 0 for cell in set().union(*cells))
            self.assertAlmostEqual(abs(area(result)), wanted, delta=1e-4, msg=boxes)

    def test_tangles_add_up_and_their_results_can_be_used_again(self):
        """On a coarse grid many edges are upright, run together, or pass through corners."""
        for seed in range(6):
            draw = random.Random(seed)
            number = (lambda: draw.randrange(9)) if seed % 2 else (lambda: draw.uniform(0, 8))
            a, b = (spelt((number(), number()) for _ in range(70)) for _ in "ab")
            first, second, either, both, rest, again = (abs(area(loops)) for loops in self.value(
                "[union(a, []), union(b, []), union(a, b), intersection(a, b), difference(a, b), union(difference(a, b), [])]",
                rows=f"a = {a}\nb = {b}"))
            self.assertAlmostEqual(first + second, either + both, delta=1e-3, msg=seed)
            self.assertAlmostEqual(first, both + rest, delta=1e-3, msg=seed)
            self.assertAlmostEqual(rest, again, delta=1e-3, msg=seed)

    def test_spikes_and_columns(self):
        star = "star = [polar(10 + mod(i, 2) * 5, 360 * i / 2000) for i in range(2000)]"
        whole = 2000 * 75 * math.sin(math.pi / 1000)
        self.assertAlmostEqual(self.solid_volume("extrude(star)", star), whole, delta=1e-2)
        self.assertAlmostEqual(self.solid_volume(f"extrude(intersection(star, {spelt(square(0, -20, 20, 20))}))", star), whole / 2, delta=1e-2)
        column = "extrude(rectangle(frame((2, 501, 1))), [rectangle(inset(c, 25%)) for c in cells(frame((1, 500, 1)), 1, 500, 1)])"
        self.assertAlmostEqual(self.solid_volume(column), 1002 - 125, delta=1e-2)
