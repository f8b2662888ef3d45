"""The examples for printing are sound at the ends of their inputs' ranges."""
import json
import shutil
import subprocess
import unittest

from harness import EXAMPLES, Case

PARTS = [("bracket",), ("enclosure", "-Dpart=1"), ("enclosure", "-Dpart=2"), ("chapel",)]
VARIANTS = [("bracket", "-Dwidth=36", "-Dfoot=45", "-Dheight=45", "-Dthickness=8", "-Dscrew=5"), ("bracket", "-Dfoot=120", "-Dthickness=3"),
            ("enclosure", "-Dpart=1", "-Dwall=1.2", "-Dinside=(60,40,16)"), ("enclosure", "-Dpart=2", "-Dwall=1.2"),
            ("enclosure", "-Dpart=2", "-Dwall=4", "-Dgap=0"), ("chapel", "-Dbays=2", "-Dwidth=10", "-Deaves=8", "-Dwall=0.8"),
            ("chapel", "-Dwidth=6.5", "-Deaves=5.4", "-Dwall=0.5")]


class Parts(Case):
    def test_each_is_one_manifold_piece(self):
        for name, *inputs in PARTS + VARIANTS:
            with self.subTest((name, inputs)):
                self.corbel("export", EXAMPLES / f"{name}.corbel", *inputs, "--solid", "-o", "part.stl")
                edges = json.loads(self.corbel("stats", "part.stl", "--edges", "--json").stdout)
                self.assertEqual([key for key, count in edges.items() if key.endswith("_edges") and count], [])
                self.assertEqual(json.loads(self.corbel("stats", "part.stl", "--json").stdout)["pieces"], 1)

    def test_the_lid_fits_the_box(self):
        path = self.write('use "examples/enclosure.corbel" as case\nproc main() -> (overlaps: [Float]) {\n room = frame((84, 56, 24))\n'
                          ' lid = case.make_lid(room, 2, 0.2, "A")\n'
                          " overlaps = [volume(intersection(case.make_box(room, 2), translate(lid, (x, 0, 0)))) for x in [0, 0.15, 0.25]]\n}\n")
        self.assertEqual([overlap > 0 for overlap in self.evaluate(path)["overlaps"]], [False, False, True])

    @unittest.skipUnless(shutil.which("prusa-slicer"), "PrusaSlicer is not installed")
    def test_a_slicer_agrees(self):
        for i, (name, *inputs) in enumerate(PARTS):
            self.corbel("export", EXAMPLES / f"{name}.corbel", *inputs, "--solid", "-o", f"{i}.3mf")
        facts = subprocess.check_output(["prusa-slicer", "--info", *self.folder.glob("*.3mf")], text=True)
        self.assertEqual(facts.count("manifold = yes"), len(PARTS), facts)
