"""Typing rows and inputs whole, finding operators by other words, and starting scenes. The expected texts are model-labelled."""
from tui.drive import EditorCase
from tui.test_editing import Edits, rows

EMPTY = rows("model = empty()")


def typed_rows(*lines):
    return [key for line in lines for key in ("N", line, "Enter")]


def inputs(*lines):
    return [key for line in lines for key in ("I", line, "Enter", "Esc")]


class Typing(Edits):
    def test_a_typed_model_takes_the_place_of_those_that_it_is_made_of(self):
        lines = ["wall = cube(frame())", "hole = sphere(frame())", "post = cone(frame())", "cut = difference(wall, hole)"]
        self.assertEqual(self.edited(EMPTY, typed_rows(*lines)), rows(*lines, "model = combine(cut, post)"))

    def test_several_names_no_name_and_an_old_name(self):
        self.assertEqual(self.edited(EMPTY, typed_rows("low,_=split(frame(), Z, 1)", "2 == 3", "model = cube(low)", "big = scale(model, 2)")),
                         rows("low, _ = split(frame(), Z, 1)", "value = 2 == 3", "big = scale(model, 2)", "model = cube(low)"))

    def test_what_is_no_row_is_not_taken(self):
        text = rows("model = empty()", inputs="n: Int = 1")
        for line in ("a = (1", "n = 2", "if = 2", "a = 1 b = 2", ""):
            self.changes(text, typed_rows(line))

    def test_the_value_and_completions_show_while_typing(self):
        self.start(self.write(rows("model = empty()", inputs="width: Float = 3")), columns=80, rows=24)
        self.press(["N", "area = wi", "Tab", " * 14"])
        self.see(r"│area = width \* 14 .*\n│= 42 ")
        self.press([" / (width - 3)"])
        self.see("│= division")

    def test_inputs_are_declared_whole(self):
        self.changes(EMPTY, inputs("width: Float = 6.5 in 4..12", "wood=#a0703c,", "n: [Int]", "a: Int = 1, b: Int", "c = n", "n = 1"),
                     "main()", "main(\n    width: Float = 6.5 in 4..12,\n    wood: Colour = #a0703c,\n    n: [Int],\n)")

    def test_the_palette_knows_other_words(self):
        self.start(self.write(EMPTY))
        for word, wanted in (("boolean", "difference"), ("subtract", "difference"), ("hole", "difference"), ("loop", "loop"), ("for", "loop"),
                             ("array", "repeat"), ("instance", "translate"), ("arch", "arch"), ("bevel", "rounded"), ("lathe", "revolve")):
            self.press(f"Esc a {word}")
            self.see(rf"›{word} .*(\n.*){{0,5}}\n│ \S*{wanted}")

    def test_a_loop_over_a_model(self):
        self.changes(rows("post = cube(frame())", "model = post"), "a loop Enter",
                     "    model = post", "    loop = [post for i in range(1)]\n    model = loop")

    def test_a_rename_keeps_what_is_unfolded(self):
        self.changes(rows("post = cube(frame((1, 2, 3)))", "model = post"), "l l l l l Home n pole Enter Shift-Tab n top Enter Tab j j j j +",
                     "post", "pole", "main", "top", "2,", "2.1,")


class Scenes(Edits):
    def test_objects_go_to_their_output(self):
        text = rows("a = object()", "b = [object()]", "all = []", outputs="all: [Object]")
        self.changes(text, "o", "all = []", "all = [a]")
        self.changes(text, "o j o k o", "all = []", "all = concat([a], b, [a])")

    def test_a_scene_is_started_and_baked(self):
        self.start("case.corbel")
        self.press(typed_rows("ball = object(sphere(frame()), (0, 0, 9), rigid: body())") + ["Ctrl-S"])
        self.see("1 object")
        self.press("B 1..24 Enter")
        self.see("Baked frames 1 to 24|Not baked")
        if "this build cannot" in self.screen():
            self.skipTest("this build cannot bake")
        self.press("@ 24 Enter")
        self.see(r"1\.000 +4\.\d\d\d")
        self.assertEqual(self.corbel("eval", "case.corbel", "--frame", 24).err, "")
        self.press("B 1..99999 Enter")
        self.see("Baking")
        self.press("Esc")
        self.see("Not baked: stopped")


class Village(EditorCase):
    KEYS = [
        *inputs("houses: Int = 30 in 1..60"),
        "Ctrl-O", "new", "Enter", "chapel", "Enter",
        *inputs("wall: Float = 0.5 in 0.2..1"),
        *typed_rows("nave, loft = split(frame, Z, 60%)",
                    "bays = [bay for side in sides(nave, wall) for bay in repeat(side, X, 3)]",
                    "lights = [resize(bay, 0.9, 200%, 55%) for bay in bays]",
                    "holes = [[cube(f), cylinder(reorient(offset(resize(f, z: 0.9), z: extent(f, Z) / 2), X))] for f in lights]",
                    "shell = difference(cube(nave), [cube(inset(nave, wall)), holes])",
                    "roof = taper(cube(inset(loft, -0.3)), 0.01, 1)",
                    "model = [paint(shell, #d8d0c0), paint(roof, #80402c)]"),
        "Ctrl-P", "main", "Enter", "Shift-Tab", "a", "house", "Enter", "Tab",
        *typed_rows("walls, loft = split(frame, Z, 60%)", "model = [cube(walls), paint(taper(cube(loft), 1, 0.01), #a05030)]"),
        "Shift-Tab", "m", "new", "Enter", "homes", "Enter", "Ctrl-P", "main", "Enter",
        *typed_rows("plots = radial(frame((6, 5, 6), (40, 0, 0)), houses)"),
        "a", "homes.house", "Enter",
        *typed_rows("site = frame((8, 15, 10))"),
        "a", "chapel.chapel", "Enter", "Ctrl-S",
    ]

    def test_a_chapel_and_thirty_houses_in_three_files(self):
        for columns, lines in (80, 24), (170, 50):
            for path in self.folder.glob("*.corbel"):
                path.unlink()
            terminal = self.terminal("village.corbel", columns=columns, rows=lines)
            terminal.send([*self.KEYS, "q"])
            self.assertEqual(terminal.finish(), 0)
            calls = {row[0]: row[1] for row in map(str.split, self.corbel("stats", "village.corbel").stdout.decode().splitlines()) if len(row) > 2}
            self.assertEqual((calls["house"], calls["chapel"]), ("30", "1"))
