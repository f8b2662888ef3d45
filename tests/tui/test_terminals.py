"""What the editor sends to terminals of different kinds, and what it makes of their replies."""
import base64
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from harness import PROGRAM, SANITIZED, TABLE, read_png
from tui.drive import PATIENCE, EditorCase, Terminal

STATUS = {b"\x1b[5n": b"\x1b[0n"}
SIXEL = {**STATUS, b"\x1b[c": b"\x1b[?63;1;2;4c"}
KITTY = {**STATUS, b"\x1b[c": b"\x1b[?62c", b"\x1b[>0q": b"\x1bP>|kitty(0.30)\x1b\\", b"a=q": b"\x1b_Gi=31;OK\x1b\\"}
SIXEL_START = b"\x1bP0;1q"


class Terminals(EditorCase):
    def shown(self, *words, text=None, **settings):
        terminal = self.terminal(self.write(text or TABLE.read_text()).name, *words, **settings)
        terminal.wait_for(b"triangles")
        terminal.settle()
        return terminal

    def test_the_best_form_is_found_and_can_be_overridden(self):
        self.assertIn(SIXEL_START, self.shown(answers=SIXEL).output)
        self.assertNotIn(SIXEL_START, self.shown("--display", "blocks", answers=SIXEL).output)
        self.assertNotIn(SIXEL_START, self.shown(answers=SIXEL, env={"CORBEL_DISPLAY": "ascii"}).output)
        terminal = self.shown()
        self.assertNotIn(SIXEL_START, terminal.output)
        terminal.send("D sixel Enter")
        terminal.wait_for(SIXEL_START)

    def test_an_iterm_picture_is_a_png_that_fills_the_pane(self):
        output = self.shown("--display", "iterm").output
        size, data = re.findall(rb"\x1b\]1337;File=inline=1;size=(\d+);width=42;height=17;preserveAspectRatio=0:([^\a]*)\a", output)[-1]
        self.assertEqual(len(base64.b64decode(data)), int(size))
        self.assertEqual(len(read_png(base64.b64decode(data))), 17 * 16)

    def test_a_kitty_picture_is_deleted_under_the_help_and_at_the_end(self):
        terminal = self.shown(answers=KITTY)
        self.assertRegex(terminal.output, rb"\x1b_Ga=T[^;]*i=7391")
        terminal.send("?")
        terminal.wait_for(b"a=d", len(terminal.output))
        terminal.send("Esc")
        terminal.wait_for(b"a=T", len(terminal.output))
        terminal.send("q")
        terminal.finish()
        self.assertGreater(terminal.output.rfind(b"a=d"), terminal.output.rfind(b"a=T"))

    def test_late_and_split_replies_are_not_keys(self):
        terminal = self.shown(answers={})
        for part in b"\x1bP>|quit-d", b"d(1)\x1b\\\x1b[?63;1", b";4c\x1b[0n":
            terminal.send(part)
            terminal.settle(0.1)
        terminal.answers = SIXEL
        terminal.wait_for(SIXEL_START)
        terminal.send("q")
        self.assertEqual(terminal.finish(), 0)

    def test_one_picture_is_in_flight(self):
        terminal = self.shown(answers=dict(SIXEL))
        del terminal.answers[b"\x1b[5n"]
        start = len(terminal.output)
        for _ in range(5):
            terminal.send("}")
            terminal.settle(0.05)
        terminal.send("/top Enter")
        terminal.wait_for(b"thickness", start)
        self.assertLessEqual(terminal.output.count(b"\x1b[5n", start), 1)

    def test_moving_the_selection_sends_little_and_idling_nothing(self):
        terminal = self.shown()
        terminal.send("j")
        terminal.settle()
        start = len(terminal.output)
        terminal.send("j")
        terminal.settle()
        self.assertLess(len(terminal.output) - start, 1000)
        start = len(terminal.output)
        wakings = lambda: sum(int(re.search(r"\nvoluntary_ctxt_switches:\s*(\d+)", status.read_text())[1])
                              for status in Path(f"/proc/{terminal.process.pid}/task").glob("*/status"))
        before, began = wakings(), time.monotonic()
        terminal.settle(1)
        self.assertEqual(len(terminal.output), start)
        if not SANITIZED:  # the thread sanitizer has a thread that wakes
            self.assertLess(wakings() - before, 8 * (time.monotonic() - began), "it wakes only to look at its files")

    def test_tmux_keeps_every_strip(self):
        tmux = self.write("#!/bin/sh\necho sixel\n", "bin/tmux")
        tmux.chmod(0o755)
        terminal = self.shown(answers={**SIXEL, b"\x1b[>0q": b"\x1bP>|tmux 3.6a\x1b\\"}, rows=60,
                              env={"TMUX": "yes", "SSH_CONNECTION": "yes", "PATH": str(tmux.parent)})
        for keys in "Tab c", *"jjjkkkkk":
            terminal.send(keys)
            terminal.settle(0.2)
        terminal.settle()
        rows = re.findall(rb"\x1b\[(\d+);\d+H" + re.escape(SIXEL_START), terminal.output)
        self.assertGreater(len(set(rows)), 3)
        self.assertEqual(set(rows[-9:]), set(rows))

    def test_kitty_pictures_are_not_forced_on_tmux(self):
        self.start(self.write(TABLE.read_text()).name, "--display", "kitty", showing=r"[▁-▇][\s\S]*do not pass through tmux")
        self.assertNotIn("a=", self.tmux("display", "-p", "#{pane_title}"))

    def test_a_picture_is_no_wider_than_the_window(self):
        self.start("render", TABLE, "--cells", "200x40", "--display", "ascii", columns=50, rows=60, showing="status=0")
        narrow = self.corbel("render", TABLE, "--cells", "50x10", "--display", "ascii")
        self.assertEqual(self.screen().split(), [*narrow.stdout.decode().split(), "status=0"])

    def test_a_size_in_pixels_shrinks_to_the_window(self):
        for size, drawn in ("1600x240", b"800;120"), ("400x60", b"400;60"):
            terminal = Terminal([PROGRAM, "render", TABLE, "--size", size], self.folder, self.environment(), answers=SIXEL)
            self.addCleanup(terminal.close)
            self.assertEqual(terminal.finish(), 0)
            self.assertEqual(re.findall(rb'q"1;1;(\d+;\d+)', terminal.output), [drawn])

    def test_vte_is_no_dec_terminal(self):
        for name in "vte-256color", "vte-direct":
            self.assertRegex(self.shown(env={"TERM": name}).output.decode(), "[▁-▇]")

    def test_combining_marks_stay_with_their_letters(self):
        words = "cafe\u0301 vie\u0323\u0302t \u0e19\u0e49\u0e33"
        self.start(self.write(f'proc main() -> (s: String) {{\n    s = "{words}"\n}}\n').name, showing=words)
        self.press("e Home Right Right Right Right Right Backspace")
        self.see('"caf vie\u0323\u0302t')

    def test_plain_terminals(self):
        self.assertIn("╭".encode(), self.shown(env={"TERM": "no-such-terminal"}).output)
        self.assertTrue(self.shown(env={"LANG": "C"}).output.isascii())
        self.assertTrue(self.shown(env={"LANG": "xx_XX.UTF-8", "TERM": "vt100"}).output.isascii())
        self.assertNotRegex(self.shown(env={"NO_COLOR": "1"}).output, rb"\x1b\[(\d+;)*[34][0-8](;\d+)*m")

    def test_control_characters_in_a_file_stay_text(self):
        text = ('// \x1b]0;title\x07\nproc main(s: String = "\\u001b[31m\u009b" // \x1b[6n\u202e\n'
                ") -> (model: Model) {\n    model = cube(frame())\n}\n")
        terminal = self.shown(text=text)
        terminal.send("e Esc Shift-Tab Esc /")
        terminal.settle()
        for sequence in "\x1b]0", "\x07", "\x1b[6n", "\u009b", "\u202e", "\x1b[31m":
            self.assertNotIn(sequence.encode(), terminal.output)

    def test_without_a_terminal(self):
        self.refused(TABLE, status=2, saying="needs a terminal")

    def test_doctor(self):
        terminal = Terminal([PROGRAM, "doctor"], self.folder, self.environment(), answers=KITTY)
        self.addCleanup(terminal.close)
        self.assertEqual(terminal.finish(), 0)
        self.assertRegex(terminal.output.decode(), r"terminal +kitty\(0.30\)[\s\S]*100x30 cells of 8x16[\s\S]*pictures +kitty")


@unittest.skipUnless(all(map(shutil.which, ["Xvfb", "xterm", "xdotool", "import"])), "needs Xvfb, xterm, xdotool and ImageMagick")
class InXterm(EditorCase):
    def spawn(self, *words, **settings):
        process = subprocess.Popen(words, cwd=self.folder, stderr=subprocess.DEVNULL, **settings)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def await_centre(self, wanted):
        """Until the middle of the preview has a colour that `wanted` accepts."""
        deadline, pixel = time.monotonic() + PATIENCE, None
        while not pixel or not wanted(*pixel):
            self.assertLess(time.monotonic(), deadline, pixel)
            pixel = subprocess.run("import -window root -crop 1x1+470+130 -depth 8 rgb:-".split(), env=self.env,
                                   capture_output=True).stdout

    def test_sixel_follows_edits_and_survives_popups(self):
        self.write("proc main(c: Colour = #e01010) -> (model: Model) {\n    model = paint(cube(frame()), c)\n}\n")
        server = self.spawn("Xvfb", "-displayfd", "1", "-screen", "0", "640x420x24", "-nolisten", "tcp", stdout=subprocess.PIPE)
        with server.stdout:
            self.env = self.environment(DISPLAY=":" + server.stdout.readline().decode().strip())
        self.spawn("xterm", "-ti", "vt340", "-tn", "xterm-256color", "-xrm", "XTerm*numColorRegisters: 256", "-fn", "fixed",
                   "-geometry", "100x30+0+0", "-e", PROGRAM, "case.corbel", "--display", "sixel", env=self.env)
        keys = lambda *words: subprocess.run(["xdotool", "mousemove", "20", "300", "key", *words], env=self.env, check=True)
        is_green = lambda red, green, blue: green > 2 * max(red, blue)
        self.await_centre(lambda red, green, blue: red > 2 * max(green, blue))
        keys("Return", *"10e010", "Return")
        self.await_centre(is_green)
        keys("question")
        self.await_centre(lambda *pixel: not is_green(*pixel))
        keys("Escape")
        self.await_centre(is_green)
