"""Vertex parents that follow a mesh, and models and pins that read an object's matrix."""
import json
import math

from cli.test_scenes import SceneCase
from harness import ROOT

CABLE = """a = object(location: (now(), 0, 0))
    b = object(location: (0, 5, 0), parent: object(location: (0, 0, now())))
    cable = object(line(world_matrix(a) * (0, 0, 0), world_matrix(vertex(b, (0, 1, 0))) * (0, 0, 0)))"""


class Vertices(SceneCase):
    def test_blenders_answers(self):
        folder = ROOT / "tests/conformance"
        for answer in json.loads((folder / "following.json").read_text())["expected"]:
            objects = self.evaluate(folder / "following.corbel", "--frame", answer["frame"])["objects"]
            for name, wanted in answer["world"].items():
                for got, number in zip(objects[name]["world"], wanted, strict=True):
                    self.assertAlmostEqual(got, number, delta=1e-4, msg=f"{name} at {answer['frame']}")

    def follow(self, rest, model, at, frame):
        path = self.scene(f"rest = {rest}\n tip = vertex(object({model}), {at}, rest: rest)\n objects = [tip]")
        return self.place(path, "tip", frame)

    def near(self, got, wanted):
        self.assertLess(math.dist(got, wanted), 1e-5, got)

    def test_every_kind_of_shape_is_followed_through_a_twist(self):
        for shape in "cube(%s)", "box(%s, 4, 4, 24)", "cylinder(%s, 200)", "crease(prism(%s, 40, slices: 9), 5)":
            x, y = (1, 1) if shape[:3] in ("cub", "box") else (1, 0)
            rest = f"[line((0, 0, 0), (0, 0, 1)), sphere(frame()), {shape % 'frame((2, 2, 3))'}]"
            for model in "twist(rest, now())", "paint(twist(twist(rest, 50), now() - 50, bounds(rest)), #ff0000)":
                self.near(self.follow(rest, model, (x * 1.001, y, 3.01), 90), (-y, x, 3))

    def test_a_model_that_grows_or_moves_is_followed(self):
        self.near(self.follow("box(frame(), 9, 9, 9)", "box(frame((1, now(), 2)), 9, 9, 9)", (0.5, 0.5, 1), 30), (0.5, 15, 2))
        self.near(self.follow("cube(frame())", "translate(rest, (now(), 0, 0))", (-0.5, 0.5, 1), 30), (29.5, 0.5, 1))

    def test_without_a_rest_the_point_stays(self):
        self.near(self.follow("empty()", "twist(cube(frame()), 90)", (0.5, 0.5, 1), 1), (0.5, 0.5, 1))

    def test_other_triangles_are_named(self):
        self.refused("eval", self.scene("tip = vertex(object(cylinder(frame(), 8)), (0, 0, 0), rest: cube(frame()))\nobjects = [tip]"),
                     saying="'tip' has no place at frame 1: its parent's model has 28 triangles, but the one at rest has 12")

    def test_each_model_is_built_once_a_frame_and_the_child_moves(self):
        path = self.scene("""rest = log(cube(frame()), "resting")
            tower = object(log(twist(cube(frame()), now() * 30), "twisting"))
            objects = [tower, object(cube(frame()), parent: vertex(tower, (1, 1, 1), rest: rest))]""")
        notes = self.corbel("render", path, "--frames", "1..4", "--size", "32x32", "--eye=5,5,5", "--target=0,0,0", "-o", "%d.png").err
        self.assertEqual((notes.count("resting"), notes.count("twisting")), (1, 4))
        self.corbel("render", path, "--frame", 4, "--size", "32x32", "--eye=5,5,5", "--target=0,0,0", "-o", "alone.png")
        self.assertEqual((self.folder / "alone.png").read_bytes(), (self.folder / "4.png").read_bytes())


class Matrices(SceneCase):
    def ends(self, path, *words):
        self.corbel("export", path, "-o", "out.obj", *words)
        return [[float(x) for x in line.split()[1:]] for line in (self.folder / "out.obj").read_text().splitlines() if line[:2] == "v "]

    def test_a_cable_joins_two_moving_things(self):
        for listed in "cable", "cable, b, a", "a, b, cable":
            self.assertEqual(self.ends(self.scene(f"{CABLE}\nobjects = [{listed}]"), "--frame", 7), [[7, 0, 0], [0, 6, 7]])
        self.assertIn("animates only placements", self.corbel("export", "case.corbel", "--frames", "1..3", "-o", "a.glb").err)
        self.corbel("stats", "case.corbel")

    def test_objects_reach_a_model_through_loops_and_calls(self):
        path = self.write("""proc place(of: Object) -> (at: Vector) { at = world_matrix(of) * (0, 0, 0) }
            proc link(from: Object, to: Vector) -> (link: Object) { link = object(line(place(from), to)) }
            proc main() -> (objects: [Object]) {
                beads = [object(location: (i, now(), 0)) for i in range(3)]
                whole = object(polyline([place(bead) for bead in beads]))
                objects = flatten([[link(beads[i], place(beads[2])) for i in range(1)], [whole], beads])
            }""")
        self.assertEqual([x for x, y, _ in self.ends(path, "--frame", 4) if y == 4], [0, 2, 0, 1, 1, 2])

    def test_every_thread_of_a_large_model_can_read(self):
        path = self.scene("""a = object(location: (now(), 0, 0))
            objects = [object([cube(frame(at: world_matrix(a) * (0, sum(range(3000)) * 0 + i, sum(range(i))))) for i in range(3000)])]""")
        self.assertEqual(self.triangles(path, "-j", 1), self.triangles(path, "-j", 4))

    def test_a_cache_moves_the_cable(self):
        self.write("frame,object,x,y,z,qw,qx,qy,qz\n3,crate,1,0,2.5,1,0,0,0\n", "case.csv")
        path = self.scene("crate = object(rigid: body(size: (1, 1, 1)))\nobjects = [object(line((0, 0, 9), world_matrix(crate) * (0, 0, 0)))]")
        self.assertEqual(self.ends(path, "--frame", 3), [[0, 0, 9], [1, 0, 2.5]])

    def test_a_model_is_built_again_only_when_what_it_reads_has_moved(self):
        path = self.scene("""a = object(location: (min(now(), 2), 0, 0))
            objects = [object(log(cube(frame(at: world_matrix(a) * (0, 0, 0))), "built"))]""")
        self.assertEqual(self.corbel("render", path, "--frames", "1..5", "--size", "32x32", "-o", "%d.png").err.count("built"), 2)

    def test_where_no_matrix_is_known(self):
        self.refused("eval", self.procedure("world_matrix(object())", "Matrix"), saying="known only to a scene's models")
        self.refused("eval", self.scene("objects = [object(location: if now() > 0 then world_matrix(object(name: \"x\")) * (0, 0, 0) "
                                        "else (0, 0, 0))]"), saying="'x' is not in the scene")
