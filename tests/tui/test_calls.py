"""Finding one's way among calls and the turns of loops."""
from tui.drive import EditorCase
from tui.test_editing import rows

POSTS = """proc main() -> (model: Model) {
    model = [post(i) for i in range(12)]
}
proc post(i: Int) -> (model: Model) {
    h = 6 / abs(i - 7)
    model = cube(frame((1, 1, h), (i, 0, 0)))
}
"""
STREET = """proc main() -> (model: Model) {
    model = [house(log(10 * n, "x")) for n in range(5)]
}
proc house(x: Int) -> (model: Model) {
    model = [window(x + k, if k == 1 then 5 * x else 0) for k in range(3) let unused = k if k != 0]
}
proc window(x: Int, z: Int) -> (model: Model) {
    model = cube(frame((9, 9, 9), (x, 0, if x > 100 then z else 0)))
}
"""


class Calls(EditorCase):
    def test_an_error_opens_its_own_call_and_the_path_leads_up_and_down(self):
        self.start(self.write(POSTS), columns=80, rows=24, showing="next error")
        self.press("!")
        self.see(r"(?s)call 8 of.* i +: +7│.*main\[7\] › post")
        self.press("^")
        self.see(r"╭ main ─+╮")
        self.press("l")
        self.see(r"for i in range\(12\) +\[7\] of 12")
        self.press("\\")
        self.see("post call 8 of")

    def test_entering_follows_the_call_and_the_turn(self):
        self.start(self.write(STREET), showing="120 tri")
        self.press("l % 3 Enter")
        self.see(r"\[3\] of 5")
        self.press("g")
        self.see(r"(?s)house call 4 of 5.*x +: +30│")
        self.press("j l )")
        self.see(r"\[1\] of 3")
        self.press(") g Enter")
        self.see(r"(?s)window call 8 of 10.*x +: +32│.*main\[3\] › house\[2\] › window")

    def test_pins_in_loops_have_the_values_of_a_turn(self):
        self.start(self.write(rows("n = [a * 100 + b + k for a, k in [4, 5, 6] for b in range(a) let c = b]", "model = empty()")), showing="0 tri")
        self.press("l j")
        self.see(r"\[0\] of 4")
        self.press("(")
        self.see(r"(?s)\[2\] of 3.*\[0\] of 6.*a \* 100 \+ b \+ k +602│")
        self.see("in turn 2, a = 6")
        self.press("j j (")
        self.see(r"a \* 100 \+ b \+ k +607│")

    def test_a_carried_value_is_shown_turn_by_turn(self):
        self.start(self.write(rows("n = [t + 0 for x, k in [4, 5, 6] let was = t if k != 1 let t = 100 then t + x]", "model = empty()")),
                   columns=130, showing="0 tri")
        self.press("l j")
        self.see(r"(?s)let was +t +100 Int.*let t +100.*then +t \+ x +104 Int")
        self.press("(")
        self.see(r"(?s)\[2\] of 3.*let was +t +104 Int.*then +t \+ x +110 Int.*each +t \+ 0 +110 Int")

    def test_a_filter_lists_calls_with_inputs_that_they_never_needed(self):
        self.start(self.write(STREET), showing="120 tri")
        self.press("Ctrl-P window Enter")
        self.see("call 1 of 10")
        self.press("# abc Enter")
        self.see("No calls can be listed: .*'abc'")
        self.press(["#", "z >= 100", "Enter"])
        self.see(r"(?s)3 of 10 calls.*5: x=21 z=100.*9: x=41 z=200")
        self.press("Down Enter")
        self.see("call 7 of 10")

    def test_logs_have_a_page_and_lists_have_indices(self):
        self.start(self.write(STREET.replace("{\n", '{\n    names = ["a,]", "b"]\n', 1)), columns=120, rows=40, showing="120 tri")
        self.press("Tab Tab")
        self.see(r'0  "a,\]" .*\n.* 1  "b"')
        self.press("Ctrl-G")
        self.see(r"case.corbel:3:\d+: x\W+40")

    def test_the_chain_of_an_error_is_the_same_on_any_threads(self):
        path = self.write("""proc main() -> (n: Int) { n = sum([row(y, "r") for y in range(40)]) }
            proc row(y: Int, name: String) -> (n: Int) {
                n = sum([cell(100 * y + x) for f in [frame()] for x in range(100)]) + text_length(name)
            }
            proc cell(at: Int) -> (n: Int) { n = div(sum([k for k in range(500)]), at - 3777) }""")
        for threads in 1, 2, 7:
            self.refused("eval", path.name, "-j", threads, saying=r'in cell, called at \S+ with at = 3777\n'
                         r'  in row, called at \S+ with x = 77, f = item 0, name = "r"\n  in main, with y = 37\n')
