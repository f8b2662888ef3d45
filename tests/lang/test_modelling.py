"""The wider operators. The expected values are model-labelled."""
import math
import random

from harness import Case, differing, is_closed, volume
from lang.test_cases import matches

SQUARE = "rectangle(frame((2, 2, 0)))"
CORNER = "frame((2, 4, 6), anchor: (0, 0, 0))"


def polygon_area(sides, radius):
    return sides * radius**2 * math.sin(2 * math.pi / sides) / 2


def box(low, size, axes=((1, 0, 0), (0, 1, 0), (0, 0, 1))):
    return {"origin": list(low), "size": list(size), "axes": [list(axis) for axis in axes]}


class Solids(Case):
    def test_solids_are_closed_and_wound_outward(self):
        for model, wanted in [
            ("cube(turn(frame((1, 2, 3)), X, 30))", 6),
            ("cylinder(frame((2, 2, 3)), 50)", 3 * polygon_area(50, 1)),
            ("cylinder(frame((2, 2, 3)), 17)", 3 * polygon_area(17, 1)),
            ("mirror(cylinder(frame((2, 2, 1)), 3), Y)", polygon_area(3, 1)),
            ("sphere(frame((2, 2, 2)), 4, 2)", 4 / 3),
            ("sphere(frame((2, 2, 2)), 200)", 4.187),
            ("cone(frame((2, 2, 3)), 4)", 2),
            ("cone(frame((2, 2, 3)), 4, 0.5)", 3.5),
            ("torus(frame((6, 6, 2)), sides: 300, tube_sides: 100)", 4 * math.pi**2),
            ("wedge(frame((1, 2, 3)))", 3),
            ("box(frame((1, 2, 3)), 7, 3, 9)", 6),
            ("prism(frame((2, 2, 3)), 4, 5, 3)", 6),
            ("mesh([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)], [[0, 1, 2], [0, 3, 1], [1, 3, 2], [0, 2, 3]])", 1 / 6),
            (f"extrude({SQUARE}, by: (1, 0, -2))", 8),
            (f"extrude(reverse({SQUARE}), rectangle(frame((1, 1, 0), (1, 1, 5))))", 3.75),
            (f"extrude({SQUARE}, [rectangle(frame((1, 1, 0))), rectangle(frame((3, 0.5, 0)))])", 2.5),
            ("extrude([(0, 0, 0), (2, 2, 0), (2, 0, 0), (0, 2, 0)])", 2),
            ("extrude(rectangle(face(frame((1, 2, 3)), X)), by: (2, 0, 0))", 12),
            ("revolve([(0, 0, 0), (1, 0, 0), (1, 0, 2), (0, 0, 2)], sides: 4)", 4),
            (f"revolve({SQUARE}, sides: 8, degrees: -90)", polygon_area(8, 1) / 2),
            ("revolve(rectangle(frame((1, 1, 0), (2, 0, 0))), span((0, 0, 0), (1, 2, 3), 1), 4)", 8),
            (f"sweep({SQUARE}, [(0, 0, 0), (5, 0, 0), (5, 0, 0), (5, 0, 5)])", 40),
            (f"sweep({SQUARE}, rectangle(frame((10, 10, 0))), closed: true)", 160),
            (f"sweep({SQUARE}, [(0, 0, 0), (0, 0, 3)], scale: 0)", 4),
            ("tube([(0, 0, 0), (0, 3, 4)], 1, 4)", 10),
            ("scale([wedge(frame()), cube(frame(at: (2, 0, 0)))], (-1, 2, 3))", 9),
            ("transform(rotate(sphere(frame((2, 2, 2)), 4, 2), (1, 2, 3), 40), matrix((1, 0, 0), (1, 1, 0), (0, 0, -3)))", 4),
            ("taper(cube(frame((2, 2, 3))), 0)", 4),
            ("twist(box(frame(), 40, 40, 40), 30)", 1),
            ("bend(box(frame((1, 1, 4)), 1, 1, 200), 90)", 4),
            ("spherise(box(frame(), 60, 60, 60), (0, 0, 0.5), 1)", 4.187),
            ("crease(cylinder(frame((2, 2, 1)), 40), 0)", polygon_area(40, 1)),
            ("parts.pipe(frame((2, 2, 1)), 0.5, 4)", 1.5),
            ("parts.gable(frame((2, 3, 4)))", 12),
            ("parts.stairs(frame((1, 2, 1)), 0.5)", 1.5),
            ("parts.pyramid(frame((3, 1, 1)))", 1),
            ("parts.rod(frame((5, 2, 2)), X, 4)", 10),
        ]:
            with self.subTest(model):
                triangles = self.triangles(self.procedure(model))
                self.assertTrue(is_closed(triangles))
                self.assertAlmostEqual(volume(triangles) / wanted, 1, delta=4e-3)

    def test_random_outlines_add_up(self):
        """On a coarse grid they often touch and overlap. A tilted plane rounds their points."""
        for seed in range(40):
            draw = random.Random(seed)
            number = (lambda: draw.randrange(5)) if seed % 2 else (lambda: draw.uniform(0, 4))
            plane = f"turn(frame(), X, {37 * (seed % 3)})"
            a, b = ("[" + ", ".join(f"to_world({plane}, ({number()}, {number()}, 0))" for _ in range(draw.randrange(3, 14))) + "]"
                    for _ in "ab")
            volumes = []
            for outline in "a", "b", "union(a, b)", "intersection(a, b)", "difference(a, b)":
                triangles = self.triangles(self.procedure(f"extrude({outline}, by: direction({plane}, Z))", rows=f"a = {a}\nb = {b}"))
                self.assertTrue(is_closed(triangles), (seed, outline))
                volumes.append(volume(triangles))
            self.assertAlmostEqual(volumes[0] + volumes[1], volumes[2] + volumes[3], delta=1e-4, msg=seed)
            self.assertAlmostEqual(volumes[0], volumes[3] + volumes[4], delta=1e-4, msg=seed)

    def test_turned_bounds_are_those_of_the_corners(self):
        heap = "[[sphere(f, 9), cylinder(offset(f, z: 2), 5), cube(offset(f, y: 3))] for f in radial(frame(at: (4, 0, 0)), 30)]"
        path = self.procedure(f"rotate(translate(rotate({heap}, X, 20), (1, 2, 3)), (1, 1, 2), 50)")
        corners = [corner for triangle in self.triangles(path) for corner in triangle]
        self.assertTrue(matches([[end(c[i] for c in corners) for i in range(3)] for end in (min, max)],
                                self.evaluate(path)["result"]["bounds"]))

    def test_a_detail_that_waits_is_deformed_like_one_that_does_not(self):
        rows = "d = rotate(detail(frame(), 1, empty(), paint(box(frame(), 2, 2, 4), #ff0000)), Z, 10)\nm = twist(taper(d, 0.5, 1, frame()), 40, frame())"
        waiting = self.triangles(self.procedure("translate(m, 0 * size(bounds(m)))", rows=rows))
        self.assertEqual(waiting, self.triangles(self.procedure("m", rows=rows)))
        self.assertEqual(len(waiting), 80)

    def test_a_large_deformation_is_the_same_at_any_thread_count(self):
        path = self.procedure("distort([sphere(frame(), 150), [cube(c) for c in cells(frame(), 20, 20, 12)]], (0.1, 0.1, 0.1))")
        self.assertEqual(len({self.corbel("export", path, "-j", j, "-o", "-").stdout for j in (1, 2, 5)}), 1)

    def test_meshes_draw_like_the_primitives_that_they_equal(self):
        for mesh, primitive in [("box(f, 3, 4, 5)", "cube(f)"), ("prism(f, 40)", "cylinder(f, 40)"),
                                ("mirror(mirror([box(f), empty()], X), X)", "cube(f)"),
                                ("paint(box(f), #3070c080)", "paint(cube(f), #3070c080)")]:
            for view in ["--eye=2,-3,2", "--target=0,0,0.5"], ["--eye=0.6,-0.6,1.1", "--target=0,0,0.5", "--fov=120"]:
                first, second = (self.picture(self.procedure(model, rows="f = turn(frame(), X, 15)"), *view) for model in (mesh, primitive))
                self.assertLess(differing(first, second, 12), 0.01, mesh)

    def test_finishes(self):
        middle = lambda model: self.picture(self.procedure(model), "--view=front")[36][48]
        self.assertEqual(middle("gloss(glow(paint([cube(frame()), sphere(frame())], #c04020)))"), (0xc0, 0x40, 0x20, 255))
        self.assertGreater(middle("gloss(paint(cube(frame()), #000000))")[2], middle("paint(cube(frame()), #000000)")[2] + 30)


class Values(Case):
    def test_values(self):
        for expression, wanted in [
            (f"inset({CORNER}, 0.5, 25%, -1)", box((0.5, 1, -1), (1, 2, 8))),
            (f"shrink({CORNER}, -Z, 1).first", box((0, 0, 5), (2, 4, 1))),
            (f"extend({CORNER}, -X, 50%)", box((-1, 0, 0), (3, 4, 6))),
            (f"face({CORNER}, -Y, 1)", box((0, 0, 0), (2, 6, 1), ((1, 0, 0), (0, 0, 1), (0, -1, 0)))),
            (f"[direction(f, Z) for f in faces({CORNER})]", [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]]),
            (f"[point(f) for f in faces({CORNER}, -1)]", [[0.5, 2, 3], [1.5, 2, 3], [1, 0.5, 3], [1, 3.5, 3], [1, 2, 0.5], [1, 2, 5.5]]),
            (f"[count(corners({CORNER}, 1)), count(corners({CORNER}, 1, 1, 1))]", [4, 8]),
            (f"reorient({CORNER}, Z)", box((2, 0, 0), (4, 2, 6), ((0, 1, 0), (-1, 0, 0), (0, 0, 1)))),
            (f"reorient(reorient({CORNER}, -Y, 5), Y)", box((0, 0, 0), (2, 4, 6))),
            ("[point(diagonal(frame((3, 4, 1)), a, 0), (0.5, 0, 1)) for a in [Z, -Z]]", [[1.5, 2, 0.5], [-1.5, 2, 0.5]]),
            (f"fit({CORNER}, frame((3, 3, 3)))", box((-0.5, -1, 0), (1, 2, 3))),
            (f"mirror({CORNER}, Y)", box((0, -4, 0), (2, 4, 6))),
            (f"to_frame(placement(resize({CORNER}, y: 0)))", box((0, 2, 0), (2, 0, 6))),
            ("[point(f, (0.5, 0.5, 0)) for f in radial(frame(at: (1, 0, 0)), 3, 180)]", [[1, 0, 0], [0, 1, 0], [-1, 0, 0]]),
            ("[[point(f, (0.5, 0.5, 0)), direction(f, X)] for f in along([(0, 0, 0), (1, 0, 0), (1, 3, 0)], 3)]",
             [[[0, 0, 0], [1, 0, 0]], [[1, 1, 0], [0, 1, 0]], [[1, 3, 0], [0, 1, 0]]]),
            ("[overlaps(frame(), f) for f in [frame(at: (1, 0, 0)), turn(frame(at: (1.2, 0, 0)), Z, 45), turn(frame(at: (1, 1, 0)), Z, 45)]]",
             [False, True, False]),
            ("[[point(f).x for f in list] for list in [spaced(f, X, 2, 1, 0, 2), spaced(f, X, 2, 1, 0, 2).spacers, spaced(f, X, 2, 1, 0, 2).caps]]",
             [[1, 4, 7], [2.5, 5.5], [9]]),
            ("bounds(move(cube(f), f, frame((2, 2, 2), (5, 5, 5))))", box((4, 4, 5), (2, 2, 2))),
            ("bounds(fit(cube(f), frame((5, 5, 5))))", box((-2.5, -0.25, 0), (5, 0.5, 0.5))),
            ("bounds(bend(line((0, 0, 0), (0, 0, pi())), 180))", box((0, 0, 0), (2, 0, 0))),
            ("wireframe(cube(f))", {"lines": 12, "triangles": 0}),
            ("wireframe(cube(f), 0)", {"lines": 18}),
            ("polyline(ellipse(f, 5), true)", {"lines": 5}),
            ("sheet(f, 3, 2)", {"triangles": 12, "bounds": [[0, 0, 0], [10, 1, 0]]}),
            ("[to_hsv(hsv(h, 0.5, 0.5)) for h in [-30, 100, 200]]", [330, 100, 200]),
            ("invert(rotation((1, 2, 3), 40) * translation((1, 0, 0))) * (rotation((1, 2, 3), 40) * (2, 2, 2))", [1, 2, 2]),
            ("[slice(range(4), -9, 9), slice(range(4), 3, 1), sort([3, 1, 2]), steps(1, 2, 1), append([], 1)]", [[0, 1, 2, 3], [], [1, 2, 3], [1], [1]]),
            ('[format("{{{}}} {.0}", [1, 2], 2.6), text("a"), substring("é€😀", 1, 2), text(find("é€😀", "😀"))]', ["{[1, 2]} 3", "a", "€", "2"]),
            ('[parse(t).is_number for t in [" 1 ", "", "1x", "inf", "0x10"]]', [True, False, False, False, False]),
            ("[bit_shift(-1, -60), bit_shift(1, 64), int(true)]", [15, 0, 1]),
            ("sort(shuffle(3, range(50))) == range(50)", True),
            ("[round(sum([int(pick(s, [0, 1, 2], [1, 0, 3]) == n) for s in range(4000)]) / 500) for n in range(3)]", [2, 0, 6]),
            ("[smallest(r), largest(r)]", [-2, 3]),
            ("all([abs(noise((x / 7, x / 3, 0), 1, 3) - noise((x / 7 + 1e-4, x / 3, 0), 1, 3)) < 1e-2 for x in range(500)])", True),
            ("curves.path_length(curves.helix(frame((2, 2, 0)), 1, 4))", 4 * 2**0.5),
            ("curves.smooth([(0, 0, 0), (4, 0, 0), (4, 4, 0)], 1)", [[0, 0, 0], [3, 0, 0], [4, 1, 0], [4, 4, 0]]),
            ("curves.bezier((0, 0, 0), (0, 4, 0), (4, 4, 0), (4, 0, 0), 2)[1]", [2, 3, 0]),
            ("[count(curves.star()), curves.sag((0, 0, 0), (2, 0, 0), 1, 2)[1].z]", [10, -1]),
            ("parts.fence(frame((4.9, 0.1, 1)), 1.5, 2)", {"triangles": 120}),
            ("combine(parts.truss(), parts.arrow(), parts.tablet())", {"lines": 0}),
        ]:
            with self.subTest(expression):
                got = self.value(expression, rows="f = frame((10, 1, 1), anchor: (0, 0, 0))\nr = [random_int(s, -2, 3) for s in range(99)]")
                self.assertTrue(matches(wanted, got), got)

    def test_errors(self):
        for expression, saying in [
            ("sphere(frame(), 2)", "at least 3"), ("box(frame(), 1000000, 1000000)", "memory"), ("asin(2)", "no angle"),
            ("mesh([(0, 0, 0)], [[0, 1, 2]])", "face 0 has the index 1"), ("tube([(1, 1, 1), (1, 1, 1)], 1)", "two different points"),
            ("revolve([(1, 0, 0), (1, 0, 1)])", "no area"), ("transform(cube(frame()), scaling((1, 0, 1)))", "flatten"),
            ("scale(cube(frame()), 1e40)", "within"), ("taper(cube(frame()), 1e40)", "within"), ("pick(1, [1, 2], [1])", "weights"),
            ('format("{} {}", 1)', "more fields"), ('format("{x}", 1)', "decimals"), ('assert(1, false, "too \\u001b thin")', r"too \? thin"),
            ("rotate(cube(frame()), (0, 0, 0), 5)", "no direction"), ("invert(scaling((0, 1, 1)))", "no inverse"),
        ]:
            with self.subTest(expression):
                self.refused("eval", self.procedure(expression, "Any"), saying=":4:.*" + saying)

    def test_log(self):
        errors = self.corbel("eval", self.procedure('[log(mod(i, 11), "i") for i in range(30)]', "Any")).err
        self.assertEqual([line.split(": note: ")[1] for line in errors.splitlines()], [f"i = {i}" for i in range(11)])

    def test_a_procedure_hides_no_operator_from_a_default(self):
        path = self.write("proc count() -> (n: Int) {\n n = 0\n}\nproc main() -> (r: [Int]) {\n r = slice([1, 2], 1)\n}\n")
        self.assertEqual(self.evaluate(path), {"r": [2]})

    def test_every_list_of_an_operator_outlives_its_call_for_a_detail(self):
        path = self.write("proc part() -> (model: Model) {\n a, b, c = spaced(frame((9, 1, 1)), X, 1, 1)\n"
                          " model = [cube(a[0]), detail(frame(), 1, empty(), [cube(f) for f in concat(b, c)])]\n}\n"
                          "proc main() -> (model: Model) {\n m = part()\n model = translate(m, size(bounds(m)))\n}\n")
        self.assertEqual(self.evaluate(path)["model"]["triangles"], 12 * 6)
