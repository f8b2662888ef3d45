"""Hulls, sums, grown outlines, sections and silhouettes, against formulas and brute force. The expected values are model-labelled."""
import itertools
import math
import random

from harness import Case, volume
from lang.test_modelling import polygon_area
from lang.test_outlines import area, spelt, spelt_list, square

ELL = [(0, 0), (20, 0), (20, 6), (8, 6), (8, 16), (0, 16)]  # area 200, 72 round, five outer corners and an inner one
CENTRED = "anchor: (0.5, 0.5, 0.5)"


def minus(a, b):
    return [p - q for p, q in zip(a, b)]


def cross(a, b):
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def winding(loops, x, y):
    return sum((1 if b[1] > a[1] else -1) for loop in loops for a, b in zip(loop, loop[1:] + loop[:1])
               if (a[1] <= y) != (b[1] <= y) and a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) > x)


def distance(loop, x, y):
    def to_edge(a, b):
        run = minus(b, a)
        share = min(max(dot(minus((x, y), a), run) / dot(run, run), 0), 1)
        return math.hypot(a[0] + share * run[0] - x, a[1] + share * run[1] - y)

    return min(map(to_edge, loop, loop[1:] + loop[:1]))


def jagged(draw, count):
    return [(round(r * math.cos(2 * math.pi * i / count), 3), round(r * math.sin(2 * math.pi * i / count), 3))
            for i in range(count) for r in [draw.uniform(1, 5)]]


class Shapes(Case):
    def assert_volumes(self, cases, within=1e-5):
        for model, wanted in cases:
            with self.subTest(model):
                self.assertAlmostEqual(volume(self.solid(model)) / wanted, 1, delta=within)

    def assert_areas(self, cases, within=1e-4):
        results = self.value("[" + ", ".join(outlines for outlines, _ in cases) + "]")
        for (outlines, wanted), result in zip(cases, results, strict=True):
            self.assertAlmostEqual(area(result), wanted, delta=within, msg=outlines)


class Hulls(Shapes):
    def test_known_hulls(self):
        self.assert_volumes([("hull([cube(frame()), cube(frame(at: (3, 4, 0)))])", 8),
                             ("hull(polyline([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (0.1, 0.1, 0.1)]))", 1 / 6),
                             ("hull(cylinder(frame((2, 2, 3)), 1000))", 3 * polygon_area(1000, 1)),
                             ("hull([cube(frame((1e-6, 1e-6, 1e-6))), cube(frame((1e-6, 1e-6, 1e-6), (1e-6, 0, 0)))])", 2e-18)])
        self.assertEqual(len(self.triangles(self.procedure("hull(sheet(frame(), 5, 5))"))), 2)
        self.assertEqual([model["triangles"] for model in self.value("[hull(empty()), hull(line((0, 0, 0), (1, 1, 1)))]")], [0, 0])

    def test_points_on_faces_and_edges_add_no_corners(self):
        turned = "[hull(rotate([cube(c) for c in cells(frame((3, 2, 1)), 5, 4, 3)], (1, i, 2), 17 * i)) for i in range(40)]"
        self.assertEqual({model["triangles"] for model in self.value(turned)}, {12})

    def test_random_hulls_are_convex_and_hold_their_points(self):
        for seed in range(12):
            draw = random.Random(seed)
            number = (lambda: draw.randrange(4)) if seed % 2 else (lambda: round(draw.gauss(0, 1), 3))
            points = [(number(), number(), number()) for _ in range(60)]
            for a, b, c in self.solid(f"hull(polyline({points}))"):
                normal = cross(minus(b, a), minus(c, a))
                self.assertGreater(math.hypot(*normal), 0)
                self.assertLess(max(dot(normal, minus(p, a)) for p in points), 1e-5, seed)

    def test_flat_hulls(self):
        cloud = [(x, y) for x in range(4) for y in range(3)]
        ell, grid, two, line = self.value(f"[hull({spelt(ELL)}), hull({spelt(cloud)}), hull([[(0, 0, 0)], [(2, 0, 0)], [(0, 2, 0)]]), "
                                          "hull([(0, 0, 0), (1, 1, 0), (2, 2, 0)])]")
        self.assertEqual([area([ell]), len(ell), abs(area([grid])), len(grid), area([two]), line], [260, 5, 6, 4, 2, []])
        self.refused("eval", self.procedure("hull([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])", "Any"), saying="not in one plane")


class Growing(Shapes):
    def test_each_kind_of_corner(self):
        ell, ring = spelt(ELL), spelt_list([square(0, 0, 10, 10), square(4, 4, 6, 6, -1)])
        self.assert_areas([
            (f'grow({ell}, 2, "mitre")', 200 + 144 + 16), (f"grow({ell}, 2, sides: 32)", 200 + 144 - 4 + 1.25 * polygon_area(32, 2)),
            (f'grow({ell}, 2, "cut")', 200 + 144 - 4 + 5 * 8 * math.tan(math.pi / 8)), (f'grow({ell}, -1, "MITRE")', 200 - 72 + 4),
            (f'grow({ell}, -3.5, "mitre")', 9), (f"grow({ell}, -5)", 0), (f"grow({ell}, -1e300)", 0), (f"grow({ell}, 0)", 200), ("grow([], 1)", 0),
            (f'grow({ring}, 0.5, "mitre")', 120), (f'grow({ring}, 1.5, "mitre")', 169), (f'grow({ring}, -1, "mitre")', 48),
            (f'grow(reverse({ell}), 1, "mitre")', -276), ("grow(ellipse(frame((2, 2, 0)), 7), -0.95)", 0),
            ('grow(ellipse(frame((2, 2, 0)), 500), -0.5, "mitre")', polygon_area(500, 1 - 0.5 / math.cos(math.pi / 500))),
        ])
        self.refused("eval", self.procedure(f'grow({ell}, 1, "square")', "Any"), saying='"round", "mitre", .*not "square"')
        self.refused("eval", self.procedure(f"grow({ell}, 1e300)", "Any"), saying="within")

    def test_random_outlines_by_distance(self):
        draw = random.Random(1)
        cases = [(jagged(draw, draw.randrange(3, 30)), draw.uniform(-2, 2)) for _ in range(40)]
        results = self.value("[" + ", ".join(f"grow({spelt(loop)}, {by}, sides: 200)" for loop, by in cases) + "]")
        for (loop, by), result in zip(cases, results, strict=True):
            for x, y in ((draw.uniform(-7, 7), draw.uniform(-7, 7)) for _ in range(60)):
                outside = distance(loop, x, y) * (-1 if winding([loop], x, y) else 1) - by
                if abs(outside) > 0.01:
                    self.assertEqual(winding(result, x, y), outside < 0, (loop, by))


class Sums(Shapes):
    def test_random_rectangles_cell_by_cell(self):
        draw = random.Random(1)
        cases = [[[(*sorted(draw.sample(range(9), 2)), *sorted(draw.sample(range(9), 2))) for _ in range(draw.randint(1, 4))]
                  for _ in "ab"] for _ in range(80)]
        cases.append([[(0, 20, 0, 1), (0, 20, 19, 20), (0, 1, 0, 20), (19, 20, 0, 20)], [(0, 1, 0, 1), (3, 4, 3, 4)]])
        cells = lambda a, b: {cell for p in a for q in b for cell in itertools.product(range(p[0] + q[0], p[1] + q[1]), range(p[2] + q[2], p[3] + q[3]))}
        spell = lambda boxes: spelt_list(square(x0, y0, x1, y1) for x0, x1, y0, y1 in boxes)
        self.assert_areas([(f"minkowski({spell(a)}, {spell(b)})", len(cells(a, b))) for a, b in cases])

    def test_convex_solids(self):
        self.assert_volumes([("minkowski(cube(frame((1, 2, 3))), cube(frame()))", 24),
                             ("minkowski(cube(frame((2, 2, 1))), cylinder(frame((2, 2, 1)), 16))", 2 * (12 + polygon_area(16, 1))),
                             (f"minkowski(cube(frame()), sphere(frame((2, 2, 2), {CENTRED}), 4, 2))", 1 + 6 + 6 + 4 / 3),
                             ("minkowski(sheet(frame((2, 3, 0))), line((0, 0, 0), (1, 1, 1)))", 6)])

    def test_fine_convex_solids_need_no_memory_for_every_pair_of_corners(self):
        ball = f"sphere(frame((2, 2, 2), {CENTRED}), 40)"
        self.assertAlmostEqual(self.value(f"volume(minkowski({ball}, {ball})) / volume({ball})", "--memory=30M"), 8, delta=1e-4)

    def test_solids_that_are_not_convex(self):
        ell = f"extrude({spelt(ELL)}, by: (0, 0, 4))"
        hollow = "difference(cube(frame((6, 6, 6))), cube(frame((2, 2, 2), (0, 0, 2))))"
        self.assert_volumes([(f"minkowski({ell}, cube(frame((2, 2, 2))))", 6 * 276), (f"minkowski(cube(frame((2, 2, 2))), {ell})", 6 * 276),
                             (f"minkowski({ell}, {ell})", 8 * (40 * 12 + 28 * 10 + 16 * 10)), (f"minkowski({hollow}, cube(frame()))", 342),
                             (f"minkowski({hollow}, cube(frame((3, 3, 3))))", 729), (f"minkowski({ell}, line((0, 0, 0), (0, 0, 1)))", 1000),
                             ("minkowski(extrude(rectangle(frame((4, 4, 0))), rectangle(frame())), cube(frame((2, 2, 1))))", 72)])

    def test_two_solids_with_holes_through_them(self):
        rings = [f"difference(cube(frame((5, 5, 1), {CENTRED})), cube(frame((3, 3, 1), {CENTRED})))"] * 2
        turned = "rotate(rotate(%s, X, 17), Z, 33)"
        for place in "%s", turned:
            flat, upright = place % rings[0], place % f"rotate({rings[1]}, X, 90)"
            self.assert_volumes([(f"minkowski({flat}, {flat})", 200), (f"minkowski({flat}, {upright})", 360 - 2 * 8)])  # linked, they do not meet

    def test_solids_that_are_not_convex_need_no_memory_for_every_pair_of_faces(self):
        ring = lambda width: f"torus(frame(({width}, {width}, {width / 4}), {CENTRED}), 0.25, 12, 6)"
        both = [f"volume(minkowski({a}, {b}))" for a, b in itertools.permutations([ring(2), f"rotate({ring(1)}, X, 90)"])]
        one_way, other_way = self.value(f"[{', '.join(both)}]", "--memory=30M")
        self.assertAlmostEqual(one_way, other_way, delta=1e-5)

    def test_a_sum_is_the_union_of_the_sums_of_convex_parts(self):
        draw = random.Random(1)
        cloud = lambda count, size: f"hull(polyline({[tuple(round(draw.uniform(0, size), 2) for _ in 'xyz') for _ in range(count)]}))"
        for tool in cloud(9, 1), cloud(5, 3), "cube(frame())", "cylinder(frame(), 7)", "sphere(frame(), 6)":
            whole, parts = self.value("[volume(minkowski(union(parts), tool)), volume([minkowski(part, tool) for part in parts])]",
                                      rows=f"tool = {tool}\nparts = [{cloud(5, 4)}, {cloud(5, 4)}, cube(frame((3, 1, 2), (2, 2, 1)))]")
            self.assertAlmostEqual(whole / parts, 1, delta=1e-5, msg=tool)

    def test_the_look_is_the_first_solid_s_and_details_are_built(self):
        fine = "detail(frame(), 9, empty(), cube(frame()))"
        for model in "hull(%s)", "minkowski(%s, cube(frame((0.1, 0.1, 0.1))))":
            red, green, _, _ = self.picture(self.procedure(model % f"paint({fine}, #ff0000)"))[36][48]
            self.assertGreater(red, green + 50)


class Flattening(Shapes):
    def test_sections(self):
        tube = "extrude(rectangle(frame((4, 4, 0))), rectangle(frame((2, 2, 0))))"
        self.assert_areas([
            *((f"section({tube}, frame(at: (9, 9, {z})))", 12 * (0 <= z <= 1)) for z in (-0.1, 0, 0.3, 1, 1.1)),
            ("section(cube(frame((1, 1, 0.3))), frame(at: (0, 0, 0.3)))", 1), ("section(empty())", 0),
            ("section([cube(frame((2, 2, 1))), mirror(cube(frame((2, 2, 1), (1, 1, -1))), X), line((0, 0, -1), (0, 0, 1))])", 7),
            (f"section(sphere(frame((2, 2, 2), {CENTRED}), 40))", polygon_area(40, 1)),
            (f"section(rotate(cube(frame({CENTRED})), X, 45))", math.sqrt(2)), ("section(cone(frame()), frame(at: (0, 0, 1)))", 0),
        ])
        self.refused("eval", self.procedure("section(box(frame(), faces: [X, Y]))", "Any"), saying="open")

    def test_cells_merge_into_one_plain_outline_in_any_plane(self):
        for name in "section", "silhouette":
            (outline,) = self.value(f"{name}([cube(c) for c in cells(f, 7, 3, 3)], split(f, Z, 0.4).rest)",
                                    rows="f = turn(turn(frame((3, 2, 1), (1e5, 0, 0)), X, 31), Y, 12)")
            self.assertEqual(sorted(round(math.dist(outline[i - 1], p), 5) for i, p in enumerate(outline)), [2, 2, 3, 3])

    def test_silhouettes(self):
        self.assert_areas([
            ("silhouette(torus(frame((6, 6, 2), (0, 0, -9))))", polygon_area(32, 3) - polygon_area(32, 1)),
            ("silhouette([cube(frame((2, 2, 1))), cube(frame((2, 2, 1), (1, 1, 5)))])", 7), ("silhouette(box(frame(), faces: [-Z, X]))", 1),
            (f"silhouette(rotate(rotate(cube(frame({CENTRED})), Z, 45), X, atan2(sqrt(2), 1)))", math.sqrt(3)),
            ("silhouette(mirror(wedge(frame((2, 3, 1))), Z))", 6),
        ])
