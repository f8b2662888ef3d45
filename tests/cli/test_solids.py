"""Booleans as a user meets them. tests/unit/solid.c has the random cases."""
import json
import math

from harness import ROOT, Case, differing, is_closed, volume

WORKLOADS = ROOT / "tests/bench/solids.corbel"
TWO_CUBES = "[cube(frame()), cube(frame(at: (0.5, 0, 0)))]"
FROM_ABOVE = ["--quality", "draft", "--eye", "0,-0.01,6", "--target", "0,0,0", "--fov", 30]


class SolidCase(Case):
    def measures(self, model, rows=""):
        return self.value("[volume(m), area(m)]", rows=f"m = {model}\n{rows}")

    def assert_measures(self, model, wanted, rows="", places=5):
        for got, each in zip(self.measures(model, rows), wanted):
            self.assertAlmostEqual(got / each, 1, places)

    def stats(self, model, *words):
        return json.loads(self.corbel("stats", self.procedure(model), "--json", *words).stdout)


class Shapes(SolidCase):
    def test_a_turned_wall_has_no_skin_over_its_windows(self):
        for degrees in 0, 5.7:
            found = json.loads(self.corbel("stats", WORKLOADS, "--proc", "wall", f"-Ddegrees={degrees}", "--json").stdout)
            self.assertAlmostEqual(found["volume"], 207.5, 2)
            self.assertAlmostEqual(found["area"], 1985.5, 2)

    def test_a_solid_on_its_own_is_measured(self):
        self.assert_measures("cube(frame((1, 2, 3)))", [6, 22])
        self.assert_measures("cylinder(frame((2, 2, 3)), 4)", [6, 4 + 12 * 2 ** 0.5])
        self.assert_measures("wedge(frame((1, 3, 4)))", [6, 24])

    def test_a_real_skin_is_kept(self):
        self.assert_measures("difference(cube(frame()), cube(frame((0.5, 0.5, 1), (0, 0, 1e-5))))", [0.75, 8], places=4)

    def test_flat_faces_merge_unless_they_look_different(self):
        cells = "for c in cells(frame((3, 3, 3)), 3, 3, 3)"
        self.assertEqual(self.value(f"union([rotate(cube(c), (1, 2, 3), 20) {cells}])")["triangles"], 12)
        self.assertEqual(self.value("union(cube(frame()), paint(cube(frame(at: (1, 0, 0))), #ff0000))")["triangles"], 20)

    def test_a_ball_and_its_mirror_image_are_one_ball(self):
        both, alone = self.value("[union(ball, mirror(ball, Y)), ball]", rows="ball = sphere(frame(), 64, 32)")
        self.assertEqual(both["triangles"], alone["triangles"])

    def test_making_gently_curved_sides_flush_does_not_tilt_the_base(self):
        rows = "a = extrude([polar(1, 11.25 * i) for i in range(32)], by: (0, 0, 2), twist: 5, slices: 1, scale: 1, scale_y: 0.5)"
        share = self.value("volume(intersection(rotate(a, X, 0.00001), translate(a, (0.000001 / 6, 0, 0.000001)))) / volume(a)", rows=rows)
        self.assertAlmostEqual(share, 1, delta=1.5e-6)

    def test_sixty_cuts_in_turn_are_as_good_as_one(self):
        path = self.write("""proc slot(n: Int) -> (m: Model) { m = rotate(cube(frame((3, 0.002, 3), (0, 0, -1))), Z, 3 * n) }
            proc carve(n: Int) -> (m: Model) { m = if n == 0 then cylinder(frame((2, 2, 1)), 50) else difference(carve(n - 1), slot(n)) }
            proc main() -> (sizes: [[Float]]) {
                sizes = [[volume(m), area(m)] for m in [carve(60), difference(carve(0), [slot(n) for n in range(60)])]]
            }""")
        in_turn, at_once = self.evaluate(path)["sizes"]
        self.assertAlmostEqual(at_once[0], 25 * math.sin(math.tau / 50) - 0.2351, 4)
        for first, second in zip(in_turn, at_once):
            self.assertAlmostEqual(first / second, 1, 5)

    def test_a_hollow_stays_one_when_it_is_cut_again(self):
        hollow = "difference(cube(frame((3, 3, 3))), cube(frame(at: (0, 0, 1))))"
        self.assert_measures(hollow, [26, 60])
        self.assert_measures(f"difference({hollow}, cube(frame((3, 3, 1), (0, 0, 2))))", [17, 46])
        self.assertEqual(self.stats(f"[{hollow}, cube(frame((0.5, 0.5, 0.5), (0, 0, 1.2)))]")["pieces"], 2)

    def test_a_mesh_that_crosses_itself_counts_once(self):
        self.corbel("export", self.procedure("[cube(frame()), cube(frame(at: (0.5, 0.5, 0.5))), cube(frame(at: (0, -1, 0)))]"),
                    "-o", "three.stl")
        self.assert_measures('load("three.stl")', [2.875, 14.5])

    def test_a_part_that_is_inside_out_takes_nothing_from_other_solids(self):
        folded = "bend(box(frame((1, 1, 0.2)), 1, 1, 4), 90)"
        self.assert_measures(f"[{folded}, cube(frame((4, 4, 4), (0, 0, -2)))]", [64, 96])

    def test_a_huge_cutter_does_not_flatten_a_tiny_solid(self):
        self.assert_measures("difference(cube(frame((1e-4, 1e-4, 1e-4))), cube(frame((100, 100, 100), (0, 0, 5e-5))))",
                             [5e-13, 4e-8])

    def test_nothing_is_an_operand_too(self):
        for model in ("union(empty())", "intersection(cube(frame()), empty())", "difference(empty(), cube(frame()))",
                      "union(cube(frame((1, 1, 0))), line((0, 0, 0), (1, 1, 1)))",
                      "intersection(cube(frame()), cube(frame(at: (1, 0, 0))))"):
            self.assertEqual(self.value(model), {"triangles": 0, "lines": 0, "bounds": None})

    def test_one_outline_operand_is_enough_for_a_union(self):
        self.assertEqual(len(self.value("union([rectangle(frame()), rectangle(frame(at: (0.5, 0, 0)))])")), 1)

    def test_threads_change_no_byte(self):
        for name in "pile", "wall":
            self.assertEqual(len({self.corbel("export", WORKLOADS, "--proc", name, "-j", threads, "-o", "-").stdout
                                  for threads in (1, 5)}), 1)

    def test_solids_that_touch_nothing_are_not_copied(self):
        balls = "[sphere(frame(at: (0.9 * i, 0.9 * i, 0)), 32) for i in range(100)]"
        plain, cut = (self.stats(model)["total"]["geometry_bytes"]
                      for model in (balls, f"difference({balls}, cube(frame((0.2, 0.2, 2))))"))
        self.assertLess(cut, plain + 60_000)

    def test_a_detail_is_cut_at_one_level(self):
        path = self.procedure("difference(cube(frame()), detail(frame(), 0.001, cube(frame()), sphere(frame((1.2, 1.2, 1)))))")
        self.assertLess(differing(*(self.picture(path, "--detail", detail, *FROM_ABOVE) for detail in ("auto", "0.0001"))), 0.001)
        self.assertEqual(self.evaluate(path, "--detail", "1")["result"]["triangles"], 0)

    def test_a_long_boolean_can_be_stopped(self):
        self.refused("eval", WORKLOADS, "--proc", "plate", "-Dacross=150", "--timeout", "0.2", saying="0.2", status=None)


class Looks(SolidCase):
    POCKET = "difference(paint(cube(frame((2, 2, 1))), #ff0000), paint(cylinder(frame(at: (0, 0, 0.5))), #0000ff))"

    def strongest(self, model):
        row = self.picture(self.procedure(model), *FROM_ABOVE)[36]
        return ["rgb"[max(range(3), key=row[x].__getitem__)] for x in (48, 48 + 20)]

    def test_a_cut_has_its_cutters_colour_even_when_deformed(self):
        for model in self.POCKET, f"twist({self.POCKET}, 3)", f"crease({self.POCKET}, 50)":
            self.assertEqual(self.strongest(model), ["b", "r"])
            self.assertTrue(is_closed(self.triangles(self.procedure(model))))

    def test_what_had_no_colour_can_be_painted(self):
        self.assertEqual(self.strongest(f"paint({self.POCKET.replace(', #0000ff)', '').replace('paint(cyl', 'cyl')}, #00ff00)"),
                         ["g", "r"])

    def test_the_later_of_two_flush_faces_shows(self):
        self.assertEqual(self.strongest("union(paint(cube(frame((2, 2, 1))), #ff0000), paint(cube(frame()), #0000ff))"), ["b", "r"])

    def test_smooth_surfaces_stay_smooth(self):
        both = "[sphere(frame(), 16), cylinder(frame((0.5, 0.5, 1.2), (0.3, 0, 0)), 12)]"
        apart, united, faceted = (self.picture(self.procedure(model))
                                  for model in (both, f"union({both})", f"crease(union({both}), 0)"))
        self.assertLess(differing(apart, united, by=3), 0.003)
        self.assertGreater(differing(apart, faceted, by=3), 0.03)


class Commands(SolidCase):
    OPEN = "proc main() -> (model: Model) {\n lid = box(frame(), faces: [X, Y])\n model = %s\n}\n"

    def test_an_open_operand_is_named_with_a_place(self):
        self.refused("eval", self.write(self.OPEN % "difference(sphere(frame()), lid)"),
                     saying=r"case.corbel:3:.*open along 6 edges, one of them from \(0.5, .*made at .*case.corbel:2:")
        path = self.write(self.OPEN % "lid")
        self.refused("export", path, "--solid", "-o", "out.stl", saying="case.corbel:2:.*open")
        self.assertIn("not closed", self.corbel("stats", path).stdout.decode())
        self.assertIs(json.loads(self.corbel("stats", path, "--json").stdout)["closed"], False)

    def test_export_writes_one_solid(self):
        triangles = self.triangles(self.procedure(TWO_CUBES), "--solid")
        self.assertEqual((len(triangles), volume(triangles), is_closed(triangles)), (12, 1.5, True))

    def test_stats_measures_the_union(self):
        found = self.stats(f"[{TWO_CUBES}, cube(frame(at: (5, 0, 0)))]")
        self.assertEqual([found[key] for key in ("closed", "volume", "area", "pieces")], [True, 2.5, 14, 2])
        self.assertIn("closed: volume 1500000 cubic centimetres, area 80000 square centimetres, 1 piece.",
                      self.corbel("stats", self.procedure(TWO_CUBES), "--unit", "cm").stdout.decode())

    def test_stats_measures_a_large_model_when_asked(self):
        many = "[cube(inset(c, 0.25, 0.25, 0.25)) for c in cells(frame((40, 40, 40)), 40, 40, 40)]"
        self.assertIsNone(self.stats(many)["volume"])
        self.assertEqual(self.stats(many, "--solid")["pieces"], 64_000)
