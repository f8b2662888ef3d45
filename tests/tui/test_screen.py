"""What the editor shows, in tmux."""
import re
import shlex
import subprocess

from harness import EXAMPLES, PROGRAM, TABLE, read_png
from tui.drive import EditorCase

POSTS = """proc main() -> (model: Model) {
    model = [post(cell, i) for cell, i in cells(frame((3, 1, 1)), 3, 1, 1)]
}

proc post(cell: Frame, number: Int) -> (model: Model) {
    double = number * 2
    unused = 1 / (number - 1)
    body = cube(cell)
    model = body
}
"""


def click(column, row):
    return f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m".encode()


class Screen(EditorCase):
    def picture(self):
        return [line[57:99] for line in self.screen().split("\n")[1:18]]

    def open(self, text, *words, **settings):
        self.start(self.write(text).name, *words, **settings)
        self.see("triangles")

    def test_everything_fits_80_by_24(self):
        self.open(TABLE.read_text(), columns=80, rows=24)
        self.see(r"slab += split.* 1\.6×0\.9×0\.04")
        self.see("156 triangles")
        self.see("[▁-▇]")
        self.see("Ctrl-S save +\\? keys +q quit")
        self.press("?")
        self.see("nudge up")
        self.press("Space " * 20)
        self.see("Esc +drop the mark")

    def test_resizing_and_enlarging(self):
        self.open(TABLE.read_text())
        for columns, rows in (3, 2), (40, 10), (200, 50):
            self.tmux("resize-window", "-x", str(columns), "-y", str(rows))
            self.press("j Tab z a Esc z Shift-Tab Esc")
        self.see(r"(?m)^╭ case.corbel ─+╮╭ table ─+╮╭ table 156")
        self.press("Tab z")
        self.see(r"(?m)^╭ table 156 triangles ─{170}")

    def test_stepping_through_calls(self):
        self.open(POSTS)
        self.press("g")
        self.see(r"call 1 of 3[\s\S]*double += number \* 2 +0")
        self.press("]")
        self.see(r"call 2 of 3[\s\S]*double += number \* 2 +2.*\n.*unused.*fails")
        self.press("[ [")
        self.see(r"call 3 of 3[\s\S]*unused.* 1│")
        self.press("b")
        self.see("╭ main ─")

    def test_a_click_finds_the_row_and_the_call(self):
        self.open(POSTS, "--view", "front")
        self.press(click(90, 9))
        self.see(r"post call 3 of 3[\s\S]*body Model")
        self.press("Tab c " + "h " * 12 + "Enter")
        self.see("post call 1 of 3")

    def test_a_click_finds_the_call_through_a_boolean(self):
        self.open(POSTS.replace("main", "posts").replace("cube", "cylinder") + """proc main() -> (model: Model) {
            model = difference(posts(), cube(frame((100, 0.01, 0.01))))
        }
        """, "--view", "front")
        self.press(click(90, 9))
        self.see(r"post call 3 of 3[\s\S]*body Model")

    def test_the_selection_lights_up_and_can_be_seen_alone(self):
        self.open(TABLE.read_text(), "--colours", "256")
        yellow = lambda: re.search(r"8;5;220m", self.screen("-e"))
        self.press("/top Enter")
        self.eventually(lambda: not yellow())
        self.press("/under Enter")
        self.eventually(yellow)
        self.press("/legs Enter s")
        self.see("only legs 48 triangles")
        self.press("s")
        self.see("table 156 triangles")

    def test_the_mouse_selects_and_slides(self):
        self.open(TABLE.read_text())
        self.press(click(20, 5))
        self.see("thickness of the top")
        self.press(click(98, 21))
        self.see(r"top +: 0\.2 ")

    def test_an_error_marks_its_row_and_keeps_the_picture(self):
        self.open(TABLE.read_text())
        self.press("/ring Enter e Ctrl-U bace")
        self.see("did you mean")
        self.press("Enter Home")
        self.see(r"stale[\s\S]*│! ?ring")
        self.assertRegex("".join(self.picture()), "[▁-▇]")
        self.press("!")
        self.see(r"│ring +row│")
        self.press("u")
        self.eventually(lambda: "stale" not in self.screen())

    def test_a_runaway_is_a_message(self):
        self.start(EXAMPLES / "forever.corbel")
        self.see("can never end")
        self.press("q")
        self.see("status=0")

    def test_an_endless_build_can_be_stopped_or_edited_away(self):
        self.write("proc main(n: Int = 200, k: Int = 1) -> (model: Model) {\n"
                   "    model = if n < 1 and k != 0 then empty() else combine(main(n - 1, reseed(k, 0)), main(n - 1, reseed(k, 1)))\n}\n")
        self.start("case.corbel")
        self.see("building")
        self.press("Esc")
        self.see("interrupted")
        self.press("+")
        self.see("building")
        self.press("3 Enter")
        self.see("main empty")

    def test_the_shown_command_renders_the_saved_picture(self):
        self.open(TABLE.read_text())
        self.press("Tab l l k i g S Enter")
        self.see("Wrote case.png")
        saved = read_png((self.folder / "case.png").read_bytes())
        self.press("M Enter")
        self.see("Wrote case.stl")
        self.assertEqual((self.folder / "case.stl").stat().st_size, 84 + 50 * 156)
        self.press("C")
        self.see("corbel render")
        command = re.search(r"corbel (render[\s\S]*case.png)", self.screen())[1]
        subprocess.run(f"{shlex.quote(PROGRAM)} {command}", shell=True, cwd=self.folder, check=True)
        rendered = read_png((self.folder / "case.png").read_bytes())
        differing = sum(a != b for pair in zip(saved, rendered, strict=True) for a, b in zip(*pair))
        self.assertLess(differing, len(saved) * len(saved[0]) / 100)

    def test_outlines_are_saved_as_the_command_saves_them(self):
        self.open("proc main() -> (model: Model, cut: [Vector]) {\n    cut = rectangle(frame((0.03, 0.02, 0)))\n    model = extrude(cut)\n}\n")
        for name in "a.svg", "a.dxf":
            self.press(f"{'Tab' * (name == 'a.svg')} M Ctrl-U")
            self.press(" ".join(name) + " Enter")
            self.see(f"Wrote {name}")
            self.corbel("export", "case.corbel", "-o", "b" + name)
            self.assertEqual((self.folder / name).read_bytes(), (self.folder / f"b{name}").read_bytes())

    def test_a_root_without_outlines_saves_none(self):
        self.open(TABLE.read_text())
        self.press("Tab M Ctrl-U a . s v g Enter")
        self.see("Nothing was written: .*outline")
        self.assertFalse((self.folder / "a.svg").exists())

    def test_the_shown_command_survives_wrapping(self):
        name, value = "it's a " + "very long " * 9 + "name.corbel", "s=\"" + "x' " * 40 + '"'
        self.write('proc main(s: String = "") -> (model: Model) {\n    model = cube(frame())\n}\n', "deep_" * 20 + "/" + name)
        self.start("deep_" * 20 + "/" + name, "-D", value, columns=47, rows=40, showing="12 tri")
        self.press("Tab C")
        self.see("corbel render")
        command = re.search(r"corbel (render[\s\S]*?)\n\n", self.screen())[1]
        words = subprocess.run(f"printf '%s\\n' {command}", shell=True, capture_output=True, text=True, check=True).stdout.splitlines()
        self.assertEqual(words[1:6], ["deep_" * 20 + "/" + name, "--proc", "main", "-D", value])
        self.assertEqual(words[-1], words[1].replace(".corbel", ".png"))

    def test_suspending(self):
        self.write(TABLE.read_text())
        self.tmux("new", "-d", "-x", "100", "-y", "30", "PS1=ready sh -i")
        self.addCleanup(self.tmux, "kill-server")
        self.press([PROGRAM, " case.corbel", "Enter"])
        self.see("[▁-▇]")
        self.press("Ctrl-Z")
        self.see("Stopped")
        self.press("fg Enter")
        self.see(r"[▁-▇][\s\S]*slab")
        self.press("j")
        self.see("thickness")
