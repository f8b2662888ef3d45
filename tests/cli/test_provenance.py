"""Whether a cache is known for that of another scene."""
from cli.test_bodies import BakingCase
from cli.test_scenes import HEADING

SCENE = """proc main(high: Float = 3, wide: Float = 1, mass: Float = 1, push: Float = 2, flap: Float = 1,
          colour: Colour = #ff0000, eye: Float = 9) -> (objects: [Object]) {
    crate = object(paint(cube(frame((wide, 1, 1))), colour), (0, 0, high), rigid: body(mass: mass))
    arm = object(location: curve([key(1, (5, 0, 0)), key(4, (push, 0, 0)), key(8, (5, 0, 0))]))
    hand = object(cube(frame((1, 1, flap + now() / 10))), parent: arm, rigid: body(active: false))
    objects = [crate, hand, camera(object(location: (0, 0, eye)))]
}
"""
OTHER = "baked with other inputs"


class Provenance(BakingCase):
    def warnings(self, *words):
        return [self.corbel(command, self.path, "--frame", frame, *more, *words).err.count("warning")
                for command, frame, *more in (("eval", 1), ("eval", 30), ("render", 2.5, "--cells=9x4"))]

    def test_only_inputs_that_reach_the_bodies_count(self):
        self.bake(SCENE, 10)
        for same in [], ["-Dcolour=#00ff00"], ["-Deye=20"], ["-Dhigh=3"]:
            self.assertEqual(self.warnings(*same), [0, 0, 0], same)
        for other in "high=3.001", "wide=2", "mass=2", "push=1", "flap=2":
            self.assertEqual(self.warnings("-D", other), [1, 1, 1], other)
        self.bake(SCENE, 10, "-Dhigh=4")
        self.assertEqual(self.warnings("-Dhigh=4"), [0, 0, 0])
        self.assertEqual(self.corbel("render", self.path, "--frames=1..3", "--size=32x32", "-o", "a.png").err.count(OTHER), 1)

    def test_a_root_that_reads_the_time_is_compared_at_the_first_frame(self):
        self.bake(SCENE.replace("[crate, hand,", "if now() < 5 then [crate] else [crate, hand,"), 10)
        self.assertEqual(self.warnings(), [0, 0, 0])
        self.assertIn(OTHER, self.corbel("eval", self.path, "-Dhigh=4").err)

    def test_the_example_knows_its_own_cache(self):
        self.corbel("new", "heap", "--from", "crates")
        self.assertEqual(self.corbel("eval", "heap.corbel").err, "")
        self.assertIn(OTHER, self.corbel("eval", "heap.corbel", "-Dseed=4").err)

    def test_stored_digests_keep_their_meaning(self):
        self.path = self.write(SCENE)
        rows = HEADING + "2,crate,0,0,3,1,0,0,0\n# baked for frames 1 to 10 from 6716b68d0f36e872 88044f17639e224d\n"
        for text in rows, rows.replace(",", ";").replace("# ", '"# ')[:-1] + '";;;\r\n':
            self.write(text, "case.csv")
            self.assertEqual((self.warnings(), self.warnings("-Dwide=2")), ([0, 0, 0], [1, 1, 1]))
