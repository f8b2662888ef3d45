"""What can be read on the screen: long rows, colours, and what the panes open with."""
import re

from tui.drive import EditorCase
from tui.test_editing import rows

LONG = "[cube(resize(cell, x: 40%, y: 40%, z: 100% + 2 * height, anchor: (0, 0, 0))) for cell in cells(frame(), 3, 3, 17)]"


def luminance(levels):
    linear = [level / 255 / 12.92 if level < 11 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in levels]
    return sum(weight * light for weight, light in zip((0.2126, 0.7152, 0.0722), linear)) + 0.05


def levels_of(index):
    if index >= 232:
        return [8 + 10 * (index - 232)] * 3
    return [step and 55 + 40 * step for step in ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)]


class Legibility(EditorCase):
    def test_rows_wrap_while_there_is_room_and_clicks_follow(self):
        self.start(self.write(rows("height = 1.0", f"posts = {LONG}", "model = posts")), columns=80, rows=24, showing=r"17\)\]")
        line = next(y for y, text in enumerate(self.screen().split("\n")) if "model  = posts" in text)
        self.press(f"\x1b[<0;12;{line + 1}M\x1b[<0;12;{line + 1}m".encode())
        self.see(r"model \[Model\]")

    def test_a_cut_selection_is_shown_whole(self):
        self.start(self.write(rows("height = 1.0", f"model = {LONG}", *(f"r{i} = {i}" for i in range(30)))), columns=80, rows=24, showing="…")
        self.assertNotIn("17)]", self.screen())
        self.press("j")
        self.see(r"17\)\]")

    def test_a_whole_default_has_a_slider_too(self):
        self.start(self.write(rows("model = cube(frame((a, a, a)))", inputs="a: Float = 1.0 in 0..2")), showing="12 tri")
        self.see(r"1\.0 +━+●")

    def test_properties_are_brief_until_they_have_the_focus(self):
        self.start(self.write(rows("model = cylinder(frame())")), columns=120, rows=40, showing="cylinder: A closed")
        self.assertNotIn("corners lie", self.screen())
        self.press("Tab Tab")
        self.see(r"corners\W+lie")

    def test_a_mended_error_leaves_the_status_line(self):
        used = self.write("proc side() -> (n: Float) { n = nothing }", "used.corbel")
        self.start(self.write('use "used.corbel"\n' + rows("model = cube(frame((side(), 1, 1)))")), showing="next error")
        self.press("!")
        self.see("n += nothing")
        used.write_text("proc side() -> (n: Float) { n = 2 }")
        self.eventually(lambda: "nothing" not in self.screen())

    def test_colours_have_a_contrast_of_4_5_with_the_background(self):
        path = self.write(rows("n = nothing", "model = empty()", inputs="a: Int = 1"))
        for background in "ffff/ffff/ffff", "00/00/00", "fdfd/f6f6/e3e3", "2828/2c2c/3434":
            terminal = self.terminal(path.name, "--display", "ascii", answers={
                b"\x1b[5n": b"\x1b[0n", b"\x1b[c": b"\x1b[?1;2c", b"\x1b]11;?": f"\x1b]11;rgb:{background}\x1b\\".encode()})
            terminal.wait_for(b"\x1b]11;?")
            terminal.settle(0.2)
            start = len(terminal.output)
            terminal.send("Ctrl-L")
            terminal.wait_for(b"quit", start)
            colours = {int(index) for index in re.findall(rb"38;5;(\d+)m", terminal.output[start:])}
            self.assertGreaterEqual(len(colours), 4)
            behind = luminance(int(part[:2], 16) for part in background.split("/"))
            for colour in colours:
                ratio = luminance(levels_of(colour)) / behind
                self.assertGreaterEqual(max(ratio, 1 / ratio), 4.5, (background, colour))
