"""Objects, animation, rigid bodies, and runs of pictures."""
import json
import os
import shutil
import struct
import subprocess
import sys
import unittest

from harness import EXAMPLES, PROGRAM, ROOT, TABLE, Case, differing, read_png

CRANE = EXAMPLES / "crane.corbel"
HEADING = "frame,object,x,y,z,qw,qx,qy,qz\n"
ROWS = "1,crate,0,0,4.5,1,0,0,0\n3,crate,1,0,2.5,1,0,0,0\n"
FALL = """
    crate = object(cube(frame()), (0, 0, 3), rigid: body())
    floor = object(cube(frame((9, 9, 1))), (0, 0, -1), rigid: body(active: false))
    objects = [crate, floor]"""


class SceneCase(Case):
    def scene(self, rows):
        return self.write(f"proc main() -> (objects: [Object]) {{\n{rows}\n}}\n")

    def place(self, path, name, frame=1):
        return [round(x, 6) for x in self.evaluate(path, "--frame", frame)["objects"][name]["world"][3:12:4]]


class Transforms(SceneCase):
    def test_blenders_answers(self):
        for path in sorted((ROOT / "tests/conformance/cases").glob("*.json")):
            subprocess.run([sys.executable, ROOT / "tests/conformance/blender_case.py", path, self.folder], check=True)
            for answer in json.loads(path.read_text())["expected"]:
                objects = self.evaluate("scene.corbel", f"--frame={answer['frame']}")["objects"]
                for name, wanted in answer["world"].items():
                    error = max(abs(a - b) for a, b in zip(wanted, objects[name]["world"], strict=True))
                    self.assertLess(error, 1e-4 * max(1, *map(abs, wanted)), f"{path.name}: {name}")

    def test_keys_drive_a_parent_and_its_child(self):
        path = self.scene("""base = object(rotation: (0, 0, curve([key(0, 0, "linear"), key(20, 180)])))
            tip = object(location: (2, 0, now()), parent: base)
            objects = [tip]""")
        self.assertEqual(self.place(path, "tip", 10), [0, 2, 10])
        self.assertEqual(self.place(path, "tip", 50), [-2, 0, 50])

    def test_a_cycle_names_its_members(self):
        path = self.scene("""hen = object(parent: egg)
            egg = object(constraints: [track_to(hen)])
            objects = [hen]""")
        self.refused("eval", path, saying="hen.*egg|egg.*hen")

    def test_moving_an_object_does_not_rebuild_its_model(self):
        path = self.scene("""still = object(log(cube(frame()), "still"), (now(), 0, 0))
            growing = object(log(cube(frame((1, 1, now()))), "growing"))
            objects = [still, growing]""")
        notes = self.corbel("render", path, "--frames", "1..4", "--size", "32x32", "-o", "%d.png").err
        self.assertEqual((notes.count("still"), notes.count("growing")), (1, 4))

    def test_threads_change_nothing(self):
        words = ["eval", ROOT / "tests/bench/chains.corbel", "-D", "chains=12", "--frame", 17, "--json"]
        self.assertEqual(self.corbel(*words, "-j", 1).stdout, self.corbel(*words, "-j", 5).stdout)

    def test_an_object_that_is_first_needed_late_is_made_once(self):
        path = self.write("""proc main() -> (scene: [Object]) {
 hub = object(cube(frame()), name: "hub")
 scene = [object(location: (sum(range(i)), 0, 0), parent: if mod(i, 500) == 499 then hub else world()) for i in range(4000)]
}
""")
        self.corbel("export", path, "-j4", "-o", "out.glb")
        self.assertEqual((self.folder / "out.glb").read_bytes().count(b'"hub'), 1)


class RigidBodies(SceneCase):
    def test_a_cache_as_spreadsheets_save_it(self):
        path = self.scene(FALL)
        german = (HEADING + ROWS).replace(",", ";").replace(".", ",")
        for text in (HEADING + ROWS, ROWS, german, "\ufeff" + german.replace("\n", "\r\n"),
                     "My fall\n\n" + HEADING.upper() + ",,,,\n" + ROWS, (HEADING + ROWS).replace(",", "\t"),
                     "".join("note," + line for line in (HEADING + ROWS).splitlines(True))):
            with self.subTest(text):
                self.write(text, "case.csv")
                self.assertEqual(self.place(path, "crate", 2), [0.5, 0, 3.5])
                self.assertEqual(self.place(path, "crate", 9), [1, 0, 2.5])

    def test_a_bad_cache_is_named_with_its_line(self):
        path = self.scene(FALL)
        for text, saying in ((HEADING + ROWS.replace("2.5", "2,5"), "case.csv:3.*decimal commas"),
                             (HEADING + ROWS.replace("4.5", "#N/A"), "case.csv:2.*#N/A"),
                             (HEADING + ROWS + ROWS, "two rows for frame 1")):
            self.write(text, "case.csv")
            self.refused("eval", path, saying=saying)

    def test_a_missing_or_old_cache_gets_a_warning(self):
        path = self.scene(FALL)
        self.assertIn("there is no cache", self.corbel("eval", path).err)
        cache = self.write(HEADING + ROWS, "case.csv")
        self.assertEqual(self.corbel("eval", path).err, "")
        os.utime(cache, (1, 1))
        self.assertIn("older than the scene", self.corbel("eval", path).err)
        self.write(HEADING + ROWS.replace("crate", "Crate"), "case.csv")
        self.assertIn("no rows for 'crate' (it has 'Crate')", self.corbel("eval", path).err)

    def test_a_baked_crate_falls_and_rests(self):
        path = self.scene(FALL)
        result = self.corbel("bake", path, "--frames", "1..60", status=None)
        if "cannot simulate" in result.err:
            self.skipTest("built without the Open Dynamics Engine")
        self.assertAlmostEqual(self.place(path, "crate", 13)[2], 3 - 9.81 * 0.5**2 / 2, delta=0.02)
        self.assertAlmostEqual(self.place(path, "crate", 60)[2], 0, delta=0.01)


class Batch(SceneCase):
    def files(self, pattern):
        return {path.name.split("-")[1]: path.read_bytes() for path in self.folder.glob(pattern)}

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_frames_split_by_gnu_parallel_equal_one_run(self):
        self.corbel("render", CRANE, "--size", "96x64", "--frames", "1..111:10", "-o", "one-%04d.png")
        subprocess.run(["parallel", "--will-cite", "-q", PROGRAM, "render", CRANE, "--size", "96x64", "-j", "1", "--frames",
                        "{}..111:30", "-o", "many-%04d.png", ":::", "1", "11", "21"],
                       cwd=self.folder, check=True, env={**os.environ, "HOME": str(self.folder)})
        self.assertEqual(len(set(self.files("one-*").values())), 12)
        self.assertEqual(self.files("many-*"), self.files("one-*"))

    def test_existing_pictures_are_skipped(self):
        self.write("kept", "shot-2.png")
        self.corbel("render", CRANE, "--size", "32x32", "--frames", "1..3", "--skip-existing", "-o", "shot-%d.png")
        self.assertEqual({name: data[:4] for name, data in self.files("shot-*").items()},
                         {"1.png": b"\x89PNG", "2.png": b"kept", "3.png": b"\x89PNG"})

    def test_a_turntable_goes_once_around(self):
        self.corbel("render", TABLE, "--size", "96x64", "--turntable", 4, "--quality", "draft", "-o", "turn-%d.png")
        views = [read_png(data) for _, data in sorted(self.files("turn-*").items())]
        self.assertLess(differing(views[0], views[2], by=8), 0.01)
        self.assertGreater(differing(views[0], views[1], by=8), 0.05)

    def test_each_picture_of_a_scattered_list_is_that_of_its_own_frame(self):
        path = self.write("""proc main() -> (model: Model) {
            model = [cube(frame((1, 1, 1), (random(i + 5000 * floor(now()), 0, 90), random(-i, 0, 90), 0))) for i in range(5000)]
        }""")
        view = ["--size", "96x64", "--quality", "draft", "--eye=45,-60,70", "--target=45,45,0"]
        self.corbel("render", path, *view, "--frames", "1..3", "-o", "film-%d.png")
        self.corbel("render", path, *view, "--frame", 3, "-o", "alone-3.png")
        self.assertNotEqual(self.files("film-*")["3.png"], self.files("film-*")["1.png"])
        self.assertEqual(self.files("film-*")["3.png"], self.files("alone-*")["3.png"])

    def test_a_sweep_makes_files_or_a_sheet(self):
        path = self.write("proc main(tall: Int = 1) -> (model: Model) { model = cube(frame((1, 1, tall))) }")
        self.corbel("render", path, "--size", "48x32", "--sweep", "tall=1..4", "-o", "tall-%d.png")
        sheet = self.picture(path, "--sweep", "tall=1..4", size="96x64")
        self.assertEqual([row[48:] for row in sheet[46:]], read_png(self.files("tall-*")["4.png"])[14:])
        self.refused("render", path, "--sweep", "tal=1..2", "-o", "a.png", saying="did you mean 'tall'", status=2)

    def test_a_trace_has_each_kind_of_work(self):
        self.corbel("render", CRANE, "--size", "64x64", "-j", 2, "-o", "a.png", "--trace", "trace.json")
        events = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        self.assertEqual({event["name"] for event in events if event["ph"] == "X"},
                         {"waiting", "update", "synthesis", "drawing"})
        self.assertEqual({event["tid"] for event in events}, {1, 2})
        named = [event["args"] for event in events if "object" in event["args"]]
        self.assertIn({"procedure": "main", "object": "jib"}, named)

    def test_gltf_has_the_hierarchy_and_the_animation(self):
        self.corbel("export", CRANE, "--frames", "1..48", "-o", "crane.glb")
        data = (self.folder / "crane.glb").read_bytes()
        gltf = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        children = {node.get("name"): {gltf["nodes"][i].get("name") for i in node.get("children", [])}
                    for node in gltf["nodes"]}
        self.assertIn("jib", children["boom"])
        self.assertIn("boom", {gltf["nodes"][channel["target"]["node"]]["name"]
                               for channel in gltf["animations"][0]["channels"]})
