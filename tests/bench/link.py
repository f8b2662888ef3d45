#!/usr/bin/env python3
"""Times the editor's answers to keys, locally and behind a slow relay, beside a bare echo.

Usage: link.py [PATH-TO-CORBEL]
"""
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
import tty
from collections import deque
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/corbel").resolve())
COLUMNS, ROWS = 160, 48
SLOW = {"rate": 1e6 / 8, "delay": 0.05}
LOCAL = {"rate": 1e12, "delay": 0.0}
PACKET = 1400
PICTURE_END = b"\x1b8"
# Two inputs, whose help shows which is selected. They have no letter in common in any column.
ECHOES = {b"j": b"zxcvbnm", b"k": b"qwertyu"}
MARKERS = "\n    first: Int = 0,  // qwertyu\n    second: Int = 0,  // zxcvbnm\n"


class Link:
    """A program on a pty, a link with endless buffers, and a terminal that answers queries."""

    def __init__(self, words, folder, rate, delay, sixel=False, cells=(COLUMNS, ROWS)):
        self.rate, self.delay = rate, delay
        self.master, slave = pty.openpty()
        tty.setraw(slave)
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", cells[1], cells[0], cells[0] * 9, cells[1] * 18))
        env = {"LANG": "C.UTF-8", "TERM": "xterm-256color", "COLORTERM": "truecolor", "XDG_STATE_HOME": folder}
        self.process = subprocess.Popen(words, env=env, stdin=slave, stdout=slave, start_new_session=True,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)
        self.answers = {b"5n": b"\x1b[0n", b"c": b"\x1b[?63;4c" if sixel else b"\x1b[?62c"}
        self.up, self.down = deque(), deque()
        self.shown, self.answered, self.free_at = bytearray(), 0, 0.0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def send(self, data):
        self.up.append((time.monotonic() + self.delay, data))

    def step(self, until):
        due = min([until] + [queue[0][0] for queue in (self.up, self.down) if queue])
        if select.select([self.master], [], [], max(due - time.monotonic(), 0))[0]:
            data = os.read(self.master, 1 << 16)
            for at in range(0, len(data), PACKET):
                packet = data[at:at + PACKET]
                self.free_at = max(self.free_at, time.monotonic()) + len(packet) / self.rate
                self.down.append((self.free_at + self.delay, packet))
        while self.down and self.down[0][0] <= time.monotonic():
            self.shown += self.down.popleft()[1]
        for query in re.compile(rb"\x1b\[(5n|c)").finditer(bytes(self.shown[self.answered:])):
            self.send(self.answers[query[1]])
        tail = self.shown.rfind(b"\x1b", max(self.answered, len(self.shown) - 3))
        self.answered = tail if tail >= 0 and not self.shown.endswith(b"\x1b[c") else len(self.shown)
        while self.up and self.up[0][0] <= time.monotonic():
            os.write(self.master, self.up.popleft()[1])

    def run(self, seconds, held=None, until=lambda: False):
        """`held` is a key that repeats 30 times a second."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end and not until():
            if held and now >= getattr(self, "repeat_at", 0):
                self.send(held)
                self.repeat_at = now + 1 / 30
            self.step(min(end, self.repeat_at) if held else end)

    def answer_ms(self, key, wanted, held=None):
        start, mark = time.monotonic(), len(self.shown)
        self.send(key)
        self.run(20, held, until=lambda: self.shown.find(wanted, mark) >= 0)
        return (time.monotonic() - start) * 1000

    def echoes_ms(self, count, held=None, echoes=ECHOES):
        times = []
        for i in range(count):
            key = (b"j", b"k")[i % 2]
            times.append(self.answer_ms(key, echoes[key], held))
            self.run(0.02 + 0.013 * (i % 7), held)
        return times

    def cpu_ticks(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return int(fields[11]) + int(fields[12])


def report(what, values, unit, target=""):
    high = sorted(values)[max(round(0.95 * len(values)) - 1, 0)]
    print(f"{what:<46}{statistics.median(values):>9.1f}{high:>9.1f}  {unit:<7}{target}", flush=True)


def editor(folder, source, **settings):
    path = Path(folder) / source.name
    path.write_text(source.read_text().replace("(\n", "(" + MARKERS, 1).replace("lots(near", "lots(0, 0, near")
                    .replace("lots(far", "lots(0, 0, far"))
    link = Link([PROGRAM, path], folder, **settings)
    link.run(3)
    return link


def main():
    demo = ROOT / "procs/examples/apartments.corbel"
    print(f"{f'{COLUMNS}x{ROWS} cells':<46}{'median':>9}{'95%':>9}")
    with tempfile.TemporaryDirectory() as folder:
        for name, settings in ("relay", SLOW), ("local", LOCAL):
            with Link(["cat"], folder, **settings) as link:
                report(f"{name}: echo of cat", link.echoes_ms(20, echoes={b"j": b"j", b"k": b"k"}), "ms")
        for display in "blocks", "sixel":
            with editor(folder, demo, sixel=display == "sixel", **SLOW) as link:
                link.run(3)
                mark, start = len(link.shown), time.monotonic()
                report(f"relay: echo with orbit held, {display}", link.echoes_ms(60, held=b"}"), "ms", "under 130")
                report(f"relay: flights meanwhile, {display}",
                       [link.shown.count(b"\x1b[5n", mark) / (time.monotonic() - start)], "per s")
            with editor(folder, demo, sixel=display == "sixel", **LOCAL) as link:
                link.send(b"/width\r")
                times = []
                for key in b"+-" * 10:
                    link.run(0.7)
                    times.append(link.answer_ms(bytes([key]), PICTURE_END))
                report(f"local: nudge to draft picture, {display}", times, "ms", "under 30")
        for cells in (80, 24), (COLUMNS, ROWS):
            with editor(folder, demo, cells=cells, **LOCAL) as link:
                sizes = []
                for key in b"j" * 20 + b"k" * 20:
                    mark = len(link.shown)
                    link.send(bytes([key]))
                    link.run(0.2)
                    sizes.append(len(re.sub(rb"(?s)\x1b7.*?\x1b8", b"", link.shown[mark:])))
                report(f"local: text for a move, {cells[0]}x{cells[1]}", sizes, "bytes", "under 1000")
        with editor(folder, demo, **LOCAL) as link:
            link.run(1)
            ticks, mark = link.cpu_ticks(), len(link.shown)
            link.run(3)
            report("local: processor time in 3 s of idling", [(link.cpu_ticks() - ticks) * 10], "ms", "0")
            report("local: output in 3 s of idling", [len(link.shown) - mark], "bytes", "0")
        with editor(folder, ROOT / "tests/bench/lots.corbel", **LOCAL) as link:
            times = []
            for _ in range(20):
                link.send(b"/seed\r+\x1b[H")
                link.run(0.01)
                times += link.echoes_ms(2)
            report("local: echo while lots is built", times, "ms", "under 10")


if __name__ == "__main__":
    main()
