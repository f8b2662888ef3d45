"""Scenes in the editor."""
from tui.drive import EditorCase

SCENE = """proc main() -> (objects: [Object]) {
    height = 2.0
    base = object(cube(frame()), (0, 0, height), (0, 0, now()))
    tip = object(cube(frame()), (3, 0, 0), parent: base)
    objects = [base, tip]
}
"""


class Scenes(EditorCase):
    def test_keys_are_set_and_deleted_at_the_frame(self):
        keyed = self.edited(SCENE, "m Enter @ 30 Enter m Ctrl-U 5 Enter")
        self.assertIn("height = curve([key(1, 2.0), key(30, 5)])", keyed)
        self.assertEqual(self.edited(keyed, "@ 30 Enter M @ 1 Enter M"), SCENE)

    def test_the_tree_shows_each_stage_at_the_frame(self):
        self.start(self.write(SCENE), columns=120, rows=40, showing="2 objects")
        self.press("@ 90 Enter Shift-Tab j")
        self.see("╰tip")
        self.see(r"(?s)after its parent.*1\.000 +0\.000 +0\.000 +3\.000.*local")
        self.press("Enter")
        self.see("tip Object")

    def test_a_row_that_reads_a_matrix_does_not_fail(self):
        reading = SCENE.replace("(3, 0, 0), parent: base)", "above)\n    above = world_matrix(base) * (0, 0, 1)\n    last = 6 * 7")
        self.start(self.write(reading), columns=140, showing="2 objects")
        self.see(r"(?s)above\s*= world_matrix(?:(?!fails).)*last.* 42 ")

    def test_it_steps_and_plays(self):
        self.start(self.write(SCENE), showing="2 objects")
        self.press("' ' ;")
        self.see("frame 2 ")
        self.press("W Ctrl-T")
        self.see(r"play \d\d")
        self.see("draw 1 .*[dD]")

    def test_the_ground_stays_while_it_plays(self):
        rocket = "proc main() -> (model: Model) {\n    model = cube(frame(at: (0, 0, 900 * (now() - 1))))\n}\n"
        self.start(self.write(rocket), "--ground", "grid", "--quality", "draft", showing="frame 1 ")
        self.press("Tab Space")
        self.see(r"play \d\d")
        self.press("S playing Enter")
        self.see("Wrote playing")
        self.press("@ 50 Enter")
        self.see("frame 50 ")
        self.see(r"from \(-0.5, -0.5,\W+44100")
        self.press("S paused Enter")
        self.see("Wrote paused")
        with_grid, bare = ((self.folder / f"{name}.png").stat().st_size for name in ("playing", "paused"))
        self.assertGreater(with_grid, 2 * bare)
