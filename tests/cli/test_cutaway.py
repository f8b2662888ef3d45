"""Pictures with a part of the model cut away."""
from harness import Case, differing

RED, GREEN, BLUE, NOTHING = range(4)


def hues(rows):
    """Which pure colour each pixel has, however it is lit."""
    return [[(max(range(3), key=pixel.__getitem__) if pixel[3] > 100 else NOTHING,) for pixel in row] for row in rows]


class Cutaway(Case):
    def hues(self, model, *words, size="200x150"):
        return hues(self.picture(self.procedure(model), "--background=transparent", *words, size=size))

    def test_a_cut_model_looks_like_one_that_was_made_so(self):
        def model(height):
            return (f"[paint(cube(turn(frame((1, 2, {height}), (-2, 0, 0)), Z, 20)), #ff0000), paint(cylinder(frame((1, 1, {height})), 9), #00ff00),"
                    f" paint(extrude(rectangle(frame((4, 5, 0))), ellipse(frame((3, 3, 0))), (0, 0, min({height}, 1.5))), #0000ff)]")
        cameras = ["--eye=7,-9,8"], ["--eye=-7,9,8", "--orthographic"], ["--eye=1.7,-1.9,1.3", "--fov=110"], ["--eye=7,-9,-3"], ["--eye=0,-9,8"]
        for camera in cameras:
            for quality in "draft", "good":
                words = *camera, "--target=0,0,0", "--quality", quality
                self.assertLess(differing(self.hues(model(3), *words, "--cutaway=Z=1"), self.hues(model(1), *words)), 0.003, words)

    def test_caps_have_holes_and_the_later_solid_shows(self):
        model = "[paint(torus(frame((4, 4, 1))), #ff0000), paint(sphere(frame((1, 1, 1), (1.1, 0, 0))), #00ff00), paint(cube(frame((4, 4, 1))), #0000ff40)]"
        row = self.hues(model, "--view=top", "--orthographic", "--quality=draft", "--cutaway", "z")[75]
        self.assertEqual([hue for (hue,), before in zip(row, [None] + row) if (hue,) != before and hue != NOTHING], [RED, BLUE, GREEN, RED])

    def test_a_plane_between_two_solids_caps_the_one_that_stays(self):
        model = "[paint(cube(frame(at: (0, 0.5, 0))), #00ff00), paint(cube(frame(at: (0, -0.5, 0))), #ff0000)]"
        for words, wanted in (["--cutaway=none"], RED), (["--cutaway", "-Y"], GREEN), (["--cutaway=-Y=0"], GREEN), (["--cutaway=-Y=40%"], RED), (["--cutaway=Y"], RED):
            self.assertEqual(self.hues(model, "--view=front", *words)[75][100], (wanted,), words)

    def test_lines_and_open_surfaces_are_cut_without_caps(self):
        model = "paint([box(frame(), faces: [-X, X, -Y, Y, Z]), line((0, 0.2, 0.8), (0.2, 0, 0.8))], #ff0000)"
        rows = self.hues(model, "--view=top", "--orthographic", "--quality=draft", "--cutaway=Z")
        self.assertEqual({pixel for row in rows[30:120] for pixel in row[55:145]}, {(NOTHING,)})

    def test_details_behind_what_is_cut_away_are_built(self):
        model = "[cube(frame((9, 1, 9), (0, -8, -4))), detail(frame(), 1, paint(cube(frame()), #ff0000), paint(cube(frame()), #00ff00))]"
        self.assertEqual(self.hues(model, "--eye=0,-10,0.5", "--target=0,0,0.5", "--quality=draft", "--cutaway=-Y=-2")[75][100], (GREEN,))

    def test_a_bad_plane_is_refused(self):
        for value in "W", "", "Z=", "Z=1%%", "Z2", "Z=nan", "Z=1e40":
            self.refused("render", self.procedure("cube(frame())"), "--cutaway=" + value, status=2, saying="--cutaway takes none, or X")
