"""Rigid bodies whose right motion is known, and the caches that hold it."""
import math

from cli.test_scenes import FALL, HEADING, ROWS, SceneCase
from harness import EXAMPLES

FLOOR = "floor = object(cube(frame((9, 9, 1))), (0, 0, -1), rigid: body(active: false))\n"


class BakingCase(SceneCase):
    def bake(self, rows, last, *words, saying="^$", status=0):
        self.path = self.write(rows) if rows.startswith("proc") else self.scene(rows)
        result = self.corbel("bake", self.path, "--frames", f"1..{last}", *words, status=None)
        if "cannot simulate" in result.err:
            self.skipTest("built without the Open Dynamics Engine")
        self.assertEqual(result.returncode, status, result.err)
        self.assertRegex(result.err, saying)

    def worlds(self, frame):
        return {name: placed["world"] for name, placed in self.evaluate(self.path, "--frame", frame)["objects"].items()}

    def near(self, found, wanted, delta):
        self.assertLess(math.dist(found, wanted), delta, found)


class Motion(BakingCase):
    def test_a_mirrored_body_at_rest_stays_as_it_is(self):
        for scale, x, y in ("(-1, 1, 1)", -2, 1), ("(1, -1, 1)", 2, -1), ("(-1, -1, 1)", -2, -1):
            self.bake(f"""
                stand = object(cube(frame((1, 1, 0.3), (2, 1, -0.3))), scale: {scale}, rigid: body(active: false))
                crate = object(cube(frame(at: (2, 1, 0))), scale: {scale}, rigid: body())
                objects = [stand, crate]""", 12)
            for frame in 1.5, 12:
                self.near(self.worlds(frame)["crate"], self.worlds(1)["crate"], 0.002)

    def test_a_floor_of_any_width_and_thickness_holds_at_its_top(self):
        for width, thickness, side in (500, 0.1, 0.2), (20000, 0, 0.2), (2, 0.005, 0.016), (2, 0, 0.002):
            for shape in "box", "sphere", "cylinder":
                self.bake(f"""
                    floor = object(cube(frame(({width}, {width}, 1))), (0, 0, -{thickness}), rigid: body(active: false),
                                   scale: (1, 1, {thickness}))
                    die = [object(cube(frame(({side}, {side}, {side}))), (i * 0.21, 0, 3 + i * 0.013), rigid: body("{shape}"))
                           for i in range(4)]
                    objects = concat([floor], die)""", 30)
                heights = [world[11] for name, world in self.worlds(30).items() if name != "floor"]
                self.near(heights, [0] * 4, 0.001)

    def test_balls_and_wheels_of_any_size_roll_alike(self):
        pull = 9.81 * math.sin(math.radians(20))
        for shape, side, share in ("sphere", 0.016, 5 / 7), ("sphere", 0.002, 5 / 7), ("cylinder", 0.02, 2 / 3):
            self.bake(f"""
                ramp = object(cube(frame((60, 2, 0.3), (0, 0, -0.3))), rotation: (0, 20, 0), rigid: body(active: false, friction: 1))
                ball = object(location: (0, 0, {side / 2}), rotation: (90, 0, 0), parent: ramp,
                              rigid: body("{shape}", friction: 1, size: ({side}, {side}, {side})))
                objects = [ramp, ball]""", 49)
            self.assertAlmostEqual(math.hypot(*self.place(self.path, "ball", 49)), share * pull * 2**2 / 2, delta=0.1)

    def test_a_fast_bat_hits_a_small_ball(self):
        self.bake("""
            bat = object(cube(frame((0.01, 1, 1))), (now() * 4 - 6.3, 0, -0.5), rigid: body(active: false))
            ball = object(sphere(frame((0.01, 0.01, 0.01))), rigid: body("sphere"))
            objects = [bat, ball]""", 3)
        self.assertGreater(self.place(self.path, "ball", 3)[0], self.place(self.path, "bat", 3)[0])

    def test_a_growing_body_lifts_and_a_stretching_one_drags(self):
        grown = "curve([key(1, (1, 1, 1)), key(25, (2, 1, 3))])"
        for pillar in f"cube(frame((2, 2, 1))), scale: {grown}", f"cube(frame((2, 2, 1) * {grown}))":
            self.bake(f"""
                pillar = object({pillar}, rigid: body(active: false, friction: 2))
                crate = object(cube(frame((0.1, 0.1, 0.02))), (0.25, 0, 1), rigid: body(friction: 2))
                objects = [pillar, crate]""", 48)
            self.near(self.place(self.path, "crate", 13), (0.375, 0, 2), 0.04)
            self.near(self.place(self.path, "crate", 48), (0.5, 0, 3), 0.08)

    def test_a_growing_active_body_stays_on_the_floor(self):
        self.bake(FLOOR + """
            crate = object(cube(frame(anchor: (0.5, 0.5, 0.5))), (0, 0, 0.5), rigid: body(),
                           scale: curve([key(1, (1, 1, 1)), key(25, (2, 2, 2))]))
            objects = [floor, crate]""", 30)
        self.near(self.place(self.path, "crate", 30), (0, 0, 1), 0.005)

    def test_what_follows_an_active_body_is_not_late(self):
        for tie in "parent: lift", "parent: object(parent: lift)", "constraints: [copy_location(lift)]":
            self.bake(FLOOR + f"""
                lift = object(cube(frame()), (0, 0, 3), rigid: body())
                tray = object(cube(frame((4, 1, 0.01), (0, 0, 0.5))), {tie}, rigid: body(active: false))
                die = object(cube(frame((0.02, 0.02, 0.02))), (1.5, 0, 3.51), rigid: body())
                objects = [floor, lift, tray, die]""", 36)
            for frame in 12, 19, 21, 36:
                self.near(self.place(self.path, "die", frame), (1.5, 0, self.place(self.path, "lift", frame)[2] + 0.51), 0.01)
            self.near(self.place(self.path, "lift", 36), (0, 0, 0), 0.002)

    def test_a_body_may_join_later(self):
        self.bake(FLOOR + """
            crate = [object(cube(frame()), (2 * i, 0, 1), rigid: body()) for i in range(if now() < 5 then 1 else 2)]
            objects = concat([floor], crate)""", 24)
        self.near(self.place(self.path, "crate.001", 5), (2, 0, 1), 1e-6)
        self.near(self.place(self.path, "crate.001", 24), (2, 0, 0), 0.002)

    def test_map_coordinates_keep_their_millimetres(self):
        self.bake("objects = [object(cube(frame()), (5400000.125, 0, 0), rigid: body(), name: \"crate\")]", 2)
        self.assertEqual(self.place(self.path, "crate", 2)[0], 5400000.125)

    def test_masses_that_differ_too_much_get_a_warning_if_they_meet(self):
        for mass, x, saying in (1000, 0, "'anvil' has 1000 times the mass of 'crate'"), (1000, 3, "^$"), (10, 0, "^$"):
            self.bake(FLOOR + f"""
                crate = object(cube(frame()), rigid: body())
                anvil = object(cube(frame()), ({x}, 0, 1), rigid: body(mass: {mass}))
                objects = [floor, crate, anvil]""", 4, saying=saying)

    def test_speeds_beyond_the_shortest_step_get_a_warning(self):
        self.bake("""
            bat = object(cube(frame((0.001, 1, 1))), (now() * 400 - 401, 0, -0.5), rigid: body(active: false))
            objects = [bat, object(cube(frame((0.001, 0.001, 0.001))), rigid: body())]""", 2, saying="too fast for their thickness")


class Files(BakingCase):
    def test_only_what_is_plainly_a_cache_is_replaced_unasked(self):
        for own in "plot,area\n1,250\n", ROWS, "note," + HEADING, b"\xff\xfea\0":
            cache = self.write(own, "case.csv")
            before = cache.read_bytes()
            self.bake(FALL, 3, saying="case.csv' is not plainly a cache", status=1)
            self.assertEqual(cache.read_bytes(), before)
        self.bake(FALL, 3, "-o", "case.csv")
        baked = cache.read_text()
        for old in "", baked, HEADING + ROWS[:-9], "\ufeff" + (HEADING + ROWS).replace(",", ";"):
            self.write(old, "case.csv")
            self.bake(FALL, 3)
            self.assertEqual(cache.read_text(), baked)

    def test_the_scene_is_not_replaced(self):
        self.bake(FALL, 3, "-o", "case.corbel", saying="case.corbel", status=1)
        self.assertIn("crate", self.path.read_text())

    def test_a_cache_that_does_not_tell_its_scene_plays_in_silence(self):
        self.corbel("new", "heap", "--from", "crates")
        self.write((EXAMPLES / "crates.csv").read_text().split("#")[0], "heap.csv")
        played = self.corbel("eval", "heap.corbel", "--frame", 50)
        self.assertEqual(played.err, "")
        self.assertEqual(played.stdout, self.corbel("eval", EXAMPLES / "crates.corbel", "--frame", 50).stdout)
