"""Keys in, a saved file out. The expected texts are model-labelled."""
from harness import TABLE
from tui.drive import EditorCase

PAIR = """proc main() -> (model: Model) {
    space = frame()
    model = post(space, 0.2)
}

proc post(frame: Frame, width: Float = 0.1, tall: Bool = true) -> (model: Model) {
    thin = resize(frame, x: width)
    model = cube(thin)
}
"""


def rows(*lines, inputs="", outputs="model: Model"):
    return f"proc main({inputs}) -> ({outputs}) {{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


class Edits(EditorCase):
    def changes(self, text, keys, *pairs):
        """The keys make just these replacements."""
        wanted = text
        for old, new in zip(pairs[::2], pairs[1::2]):
            self.assertIn(old, wanted)
            wanted = wanted.replace(old, new)
        self.assertEqual(self.edited(text, keys), wanted)


class Values(Edits):
    def test_nudges(self):
        for declared, keys, wanted in [
            ("Float = 0.04 in 0.01..0.2", "+", "Float = 0.05 in 0.01..0.2"),
            ("Float = 0.04 in 0.01..0.2", "<", "Float = 0.01 in 0.01..0.2"),
            ("Float = 0.04", ". . ,", "Float = 0.041"),
            ("Float = 0.3", "- - - -", "Float = -0.1"),
            ("Float = 0.9", "+", "Float = 1.0"),
            ("Float = 0.12345678901234567", "+", "Float = 0.13345678901234567"),
            ("Float = -3.141592653589793", "+ j k -", "Float = -3.141592653589793"),
            ("Float = 1e-17 in 0..2", "+ -", "Float = 1e-17 in 0..2"),
            ("Float = 6378137.123456789", "> . <", "Float = 6388137.123456789"),
            ("Float = 1.50", "+ + - -", "Float = 1.50"),
            ("Float = 2", "+ -", "Float = 2"),
            ("Float = 2.5e-3", "< >", "Float = 2.5e-3"),
            ("Colour = #C0882F", "> > < <", "Colour = #C0882F"),
            ("Float = 22", "+ .", "Float = 23.1"),
            ("Int = 3", "> .", "Int = 14"),
            ("Int = 9223372036854775807", "+", "Int = 9223372036854775807"),
            ("Length = 50%", "-", "Length = 49%"),
            ("Bool = true", "Enter", "Bool = false"),
            ("Axis = Z", "+", "Axis = -X"),
            ("Axis = Z", "Enter -y Enter", "Axis = -Y"),
            ("Colour = #808080", "+", "Colour = #888888"),
            ("Colour = #ff0000", "Enter Up Left Enter", "Colour = #ff0000f9"),
            ("Colour = #ff0000", "Enter 12ab34 Enter", "Colour = #12ab34"),
            ("Vector = (1, 2, 3)", "l j j 7.5 Enter", "Vector = (1, 7.5, 3)"),
            ("[Int] = [1, 2]", "l j A + j K k d", "[Int] = [2, 2]"),
            ('String = "a"', 'Enter "é" Enter', 'String = "é"'),
            ("Float = 1", "R 0..5 Enter", "Float = 1 in 0..5"),
            ("Float = 1 in 0..5", "t vec Enter", "Vector = (0.0, 0.0, 0.0)"),
        ]:
            with self.subTest(declared=declared, keys=keys):
                self.changes(rows("model = empty()", inputs=f"x: {declared}"), keys, declared, wanted)

    def test_a_run_of_nudges_is_one_step(self):
        self.changes(TABLE.read_text(), "/top Enter + + + j + + u", "top: Float = 0.04", "top: Float = 0.07")

    def test_nudging_there_and_back_leaves_earlier_steps(self):
        self.changes(TABLE.read_text(), "/leg Enter + /top Enter + - + u", "leg: Float = 0.07", "leg: Float = 0.08")

    def test_nudging_a_wire_nudges_its_source(self):
        self.changes(TABLE.read_text(), "/slab Enter l l j j +", "top: Float = 0.04", "top: Float = 0.05")

    def test_a_default_becomes_an_argument_and_goes_again(self):
        self.changes(PAIR, "/thin Enter l j j j j j l j j j 0 Enter", "x: width)", "x: width, anchor: (0.5, 0.5, 0))")
        self.changes(PAIR, "/thin Enter l j j d", ", x: width", "")

    def test_completion(self):
        self.changes(PAIR, "j e Ctrl-U cyl Tab spa Tab ) Enter", "post(space, 0.2)", "cylinder(space)")

    def test_a_comment_in_a_value_can_be_reworded_but_is_not_typed_away(self):
        text = rows("n = 1 +  // one", "    2", "model = empty()")
        self.changes(text, "e Home" + " Right" * 11 + " ly Backspace Backspace s Enter", "// one", "// ones")
        self.assertEqual(self.edited(text, "e Ctrl-U 3 Enter"), rows("// one", "n = 3", "model = empty()"))

    def test_a_field_has_a_limit(self):
        self.write(PAIR)
        self.start("case.corbel")
        self.write("1 + " * 500_000, "long.txt")
        self.tmux("load-buffer", "long.txt")
        for how, wanted in (["-p"], "frame()"), ([], "1 + 1"):
            self.press("e")
            self.tmux("paste-buffer", *how)
            self.see("at most 64 KiB")
            self.assertIn(wanted, self.screen())
            self.press("Esc")
        self.press("q")
        self.see("status=0")

    def test_text_that_does_not_parse_is_not_taken(self):
        for text in ("1, 2", "(1", "1 // note", "1)"):
            self.changes(PAIR, ["j", "l", "j", "j", "Enter", text, "Enter"])

    def test_a_broken_line_can_be_mended(self):
        self.changes(rows("model = cube(frame()"), "e ) Enter", "frame()\n", "frame())\n")
        self.changes("oops\n" + PAIR, "d", "oops", "")


class Wires(Edits):
    def test_a_new_row_is_wired_in_and_shown(self):
        self.assertEqual(self.edited("", "a frame Enter a cube Enter a paint Enter /frame Enter a cyl Enter"),
                         "corbel 1\n\n" + rows("frame = frame()", "cylinder = cylinder(frame)", "cube = cube(frame)",
                                               "paint = paint(cube, #c08850)", "model = combine(paint, cylinder)"))

    def test_a_list_is_taken_item_by_item(self):
        self.changes(rows("all = sides(frame(), 0.1)", "model = empty()"), "a repeat Enter a cube Enter",
                     "model = empty()", "repeat = flatten([repeat(item, Z, 1.0) for item in all])\n"
                     "    cube = [cube(item2) for item2 in repeat]\n    model = cube")

    def test_wiring_each_of_a_list(self):
        self.changes(rows("all = sides(frame(), 0.1)", "model = cube(frame())"), "j l j w each Enter",
                     "cube(frame())", "[cube(item) for item in all]")

    def test_what_depends_on_a_row_is_not_offered(self):
        text = rows("a = offset(frame())", "b = offset(a)", "c = frame()", "model = cube(b)")
        self.changes(text, "l j w Enter", "offset(frame())", "offset(c)")

    def test_adding_on_a_pin_inserting_and_replacing(self):
        self.changes(PAIR, "j l j j a random Enter", "0.2)", "random(1))")
        self.changes(PAIR, "j l j i turn Enter", "post(space", "post(turn(space, Z, 1.0)")
        self.changes(PAIR, "j l j j i times Enter i plus Enter", "0.2)", "(0.2 * 1.0) + 1.0)")
        self.changes(PAIR, "j r cube Enter", "post(space, 0.2)", "cube(space)")

    def test_a_library_procedure_brings_its_use(self):
        text = self.edited(PAIR, "a table.table Enter")
        self.assertTrue(text.startswith('use "examples/table.corbel" as table\n'))
        self.assertIn("table = table.table(space)", text)
        self.corbel("check", "case.corbel")

    def test_unwiring_keeps_the_value(self):
        self.write(PAIR)
        self.start("case.corbel")
        self.press("/thin Enter l j j")
        self.see(r"x +width +0\.2")
        self.press("x Ctrl-S")
        self.eventually(lambda: "x: 0.2" in (self.folder / "case.corbel").read_text())

    def test_to_output(self):
        self.changes(rows("extra = cube(frame())", "model = paint(empty(), #ffffff)"), "o",
                     "paint(empty(), #ffffff)", "combine(paint(empty(), #ffffff), extra)")


class Structure(Edits):
    def test_renames_reach_every_use(self):
        self.changes(PAIR, "n room Enter", "space", "room")
        self.changes(PAIR.replace("0.2", "width: 0.2"), "/width Enter n w Enter", "width", "w")
        self.changes(PAIR, "Shift-Tab j n pole Enter", "post", "pole")
        self.changes(PAIR, "n model Enter")

    def test_inputs(self):
        self.changes(PAIR, "/width Enter J", "width: Float = 0.1, tall: Bool = true", "tall: Bool = true, width: Float = 0.1",
                     "0.2", "width: 0.2")
        self.changes(PAIR, "/width Enter d", "width: Float = 0.1, ", "", "x: width", "x: 0.1", ", 0.2", "")
        self.changes(PAIR, "/tall Enter I count Enter Int Enter", "true)", "true, count: Int = 1)")
        self.changes(PAIR, "j l j j P Enter", "main()", "main(\n    width: Float = 0.2,\n)", "space, 0.2", "space, width")
        self.changes(rows("size = 2", "model = empty()"), "P Enter", "main()", "main(\n    size: Int = 2,\n)", "    size = 2\n", "")

    def test_outputs(self):
        self.changes(PAIR, "/thin Enter O Enter Enter K", "true) -> (model: Model)", "true) -> (thin: Frame, model: Model)",
                     "0.2)", "0.2).model")

    def test_rows(self):
        text = rows("// the first", "a = cube(frame())", "b = translate(a, (1, 0, 0))", "model = combine(a, b)")
        self.changes(text, "j d", "    b = translate(a, (1, 0, 0))\n", "", "a, b", "a")
        self.changes(text, "J", "    // the first\n    a = cube(frame())\n", "", "0))\n",
                     "0))\n    // the first\n    a = cube(frame())\n")
        self.changes(text, "v j y p", "    model", "    // the first\n    a2 = cube(frame())\n"
                     "    b2 = translate(a2, (1, 0, 0))\n    model")

    def test_muting(self):
        text = rows("a = cube(frame())", "b = [cube(f) for f in cells(frame(), 2, 1, 1)]", "n = 1", "model = combine(a, b)")
        self.changes(text, "/a Enter ~ /b Enter ~ /n Enter ~", "a = ", "a = if true then empty() else ", "b = ", "b = if true then [] else ")
        self.assertEqual(self.evaluate("case.corbel")["model"]["triangles"], 0)
        self.changes(text, "/a Enter ~ ~ /b Enter ~ ~")

    def test_pasted_text_becomes_rows_and_never_keys(self):
        self.changes(PAIR, ["\x1b[200~extra = 1\rmore = extra\r\x1b[201~"], "    model = post", "    extra = 1\n    more = extra\n    model = post")
        self.changes(PAIR, ["\x1b[200~dd q\x1b[201~"])

    def test_extracting_and_inlining(self):
        self.changes(PAIR, "/thin Enter E narrow Enter", "thin = resize(frame, x: width)", "thin = narrow(frame, width)",
                     "cube(thin)\n}\n", "cube(thin)\n}\n\nproc narrow(frame: Frame, width: Float) -> (thin: Frame) {\n"
                     "    thin = resize(frame, x: width)\n}\n")
        self.changes(PAIR, "j L", "    model = post(space, 0.2)", "    width = 0.2\n    tall = true\n"
                     "    thin = resize(space, x: width)\n    model2 = cube(thin)\n    model = model2")

    def test_promoting_takes_the_comments_along(self):
        body = "// how wide", "size = 2  // in metres", "model = empty()"
        moved = "\n    // how wide\n    // in metres\n    size: Int = 2"
        for inputs, wanted in ("", moved + ",\n"), ("a: Int = 1", "a: Int = 1," + moved), ("\n    a: Int = 1\n", f"\n    a: Int = 1,{moved},\n"):
            self.assertEqual(self.edited(rows(*body, inputs=inputs), "/size Enter P Enter"), rows("model = empty()", inputs=wanted))

    def test_a_string_steps_through_its_choices(self):
        self.start(self.write('proc main(shape: String = "box" in ["box", "rod", "ball"]) -> (model: Model) {\n'
                              '    model = if shape == "box" then cube(frame()) else cylinder(frame(), 3)\n}\n'), showing="12 triangles")
        self.press("+")
        self.see("8 triangles")
        self.press("- -")
        self.see('shape : "ball"')

    def test_recursion_passes_a_promoted_constant_on_but_not_what_follows_an_input(self):
        text = rows("half = div(n, 2)", "step = 3", "r = if n == 0 then 0 else step + main(half)", inputs="n: Int = 9", outputs="r: Int")
        self.assertIn("main(half, step: step)", self.edited(text, "/step Enter P Enter"))
        self.assertIn("half: Int", self.edited(text, "/half Enter P Enter"))
        self.assertEqual(self.evaluate("case.corbel", "--timeout", 5), {"r": 12})

    def test_inlining_keeps_the_comments_in_the_call(self):
        text = PAIR.replace("post(space, 0.2)", "post(space,  // where\n        0.2)")
        self.assertIn("    // where\n    model = model2\n", self.edited(text, "j L"))

    def test_objects_keep_their_names(self):
        text = rows("crate = object(location: (1, 0, 0))", "pile = stack(object(location: (2, 0, 0)))", "lone = object(location: (3, 0, 0))",
                    "scene = [pile, crate, lone]", outputs="scene: [Object]") + """
proc stack(base: Object) -> (crate: Object) {
    crate = object(location: (0, 0, 1), parent: base)
}
"""
        before = self.evaluate(self.write(text))
        for keys in "/pile Enter L", "/pile Enter l j P Enter", "/lone Enter P Enter", "/lone Enter E part Enter L":
            self.assertNotEqual(self.edited(text, keys), text)
            self.assertEqual(self.evaluate("case.corbel"), before, keys)

    def test_deleted_models_leave_their_list(self):
        cubes = [f"{name} = cube(frame())" for name in "abcd"]
        for items, wanted in ("a, b, c, d", "a, d"), ("a, d, b, c", "a, d"), ("b, c", ""), ("\n a,\n b,\n c\n", "\n a,\n"):
            self.assertEqual(self.edited(rows(*cubes, f"model = combine({items})"), "j v j d"),
                             rows(cubes[0], cubes[3], f"model = combine({wanted})"))

    def test_thousands_of_rows_are_pasted_and_deleted(self):
        count = 4000
        chain = lambda first: [f"n{first} = 1", *(f"n{i + 1} = n{i} + 1" for i in range(first, first + count - 1))]
        text = rows(*chain(1), "model = empty()")
        self.assertEqual(self.edited(text, "v G k k y p"), rows(*chain(1), *chain(count + 1), "model = empty()"))
        self.assertEqual(self.edited(text, "v G k k d"), rows("model = empty()"))

    def test_procedures(self):
        self.assertEqual(self.edited(PAIR, "Shift-Tab j y Enter a wall Enter").count("proc "), 4)
        self.changes(PAIR, "Shift-Tab j d")
        self.changes(PAIR, "Shift-Tab a wall Enter d")

    def test_every_command_can_be_run_by_name(self):
        self.changes(TABLE.read_text(), "j :increase-more Enter", "top: Float = 0.04", "top: Float = 0.14")
