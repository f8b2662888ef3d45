"""Drives the real editor: in tmux to see the screen, or on a bare terminal to see the bytes."""
import fcntl
import os
import pty
import re
import select
import shlex
import struct
import subprocess
import termios
import time

from harness import PROGRAM, Case

PATIENCE = float(os.environ.get("CORBEL_PATIENCE", 30))
NAMED_KEYS = {"Enter": "\r", "Tab": "\t", "Esc": "\x1b\0", "Space": " ", "Backspace": "\x7f",
              "Up": "\x1b[A", "Down": "\x1b[B", "Right": "\x1b[C", "Left": "\x1b[D",
              "Home": "\x1b[H", "End": "\x1b[F", "Shift-Tab": "\x1b[Z"}


def typed(keys):
    """The bytes for words that are keys' names or text. A zero byte ends an Esc at once."""
    def one(word):
        return chr(ord(word[5]) & 31) if word.startswith("Ctrl-") else NAMED_KEYS.get(word, word)
    return "".join(map(one, keys.split() if isinstance(keys, str) else keys)).encode()


class Terminal:
    """The other end of a pty. It answers nothing unless told to."""

    def __init__(self, words, folder, env, columns=100, rows=30, answers=None):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, columns * 8, rows * 16))
        self.process = subprocess.Popen(words, cwd=folder, env=env, stdin=slave, stdout=slave,
                                        stderr=subprocess.PIPE, start_new_session=True,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)
        os.set_blocking(self.master, False)
        self.answers = {b"\x1b[5n": b"\x1b[0n", b"\x1b[c": b"\x1b[?1;2c"} if answers is None else answers
        self.output, self.unsent, self.answered = b"", b"", 0

    def pump(self, seconds=0.02):
        """False once the program has closed the terminal."""
        readable, writable, _ = select.select([self.master], [self.master] if self.unsent else [], [], seconds)
        try:
            if writable:
                self.unsent = self.unsent[os.write(self.master, self.unsent[:200]):]
            if readable:
                self.output += os.read(self.master, 1 << 16)
        except BlockingIOError:
            pass
        except OSError:
            return False
        while asked := [(at, query) for query in self.answers if (at := self.output.find(query, self.answered)) >= 0]:
            at, query = min(asked)
            self.answered = at + len(query)
            self.unsent += self.answers[query]
        return True

    def send(self, keys):
        self.unsent += keys if isinstance(keys, bytes) else typed(keys)

    def wait_for(self, wanted, since=0):
        deadline = time.monotonic() + PATIENCE
        while wanted not in self.output[since:]:
            assert self.pump() and time.monotonic() < deadline, f"no {wanted} after {self.output[-600:]}"

    def settle(self, quiet=0.6):
        """Waits until nothing has been sent for a while."""
        length = None
        while length != len(self.output):
            length, until = len(self.output), time.monotonic() + quiet
            while time.monotonic() < until and self.pump():
                pass

    def finish(self):
        deadline = time.monotonic() + 4 * PATIENCE
        while self.pump():
            assert time.monotonic() < deadline, f"it did not end: {self.output[-1500:]}"
        self.errors = self.process.stderr.read().decode()
        return self.process.wait()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stderr.close()
        os.close(self.master)


class EditorCase(Case):
    def environment(self, **changes):
        kept = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME") or "SAN_OPTIONS" in name}
        return {**kept, "LANG": "C.UTF-8", "TERM": "xterm-256color", "XDG_STATE_HOME": str(self.folder / "state"),
                **changes}

    def terminal(self, *words, env=None, **settings):
        terminal = Terminal([PROGRAM, *map(str, words)], self.folder, self.environment(**(env or {})), **settings)
        self.addCleanup(terminal.close)
        terminal.wait_for(b"\x1b[5n")
        return terminal

    def edited(self, text, keys):
        """The file after these keys, saving and quitting."""
        path = self.write(text)
        terminal = self.terminal(path.name)
        terminal.send(typed(keys) + typed("Esc Ctrl-S q"))
        self.assertEqual(terminal.finish(), 0, terminal.errors)
        return path.read_bytes().decode()

    def tmux(self, *words):
        return subprocess.run(["tmux", "-S", "socket", "-f", "/dev/null", *words], cwd=self.folder,
                              env=self.environment(), capture_output=True, text=True).stdout

    def start(self, *words, columns=100, rows=30, before="", showing="keys"):
        command = f"{before} {shlex.join([PROGRAM, *map(str, words)])}; echo status=$?; sleep 60"
        self.tmux("new", "-d", "-x", str(columns), "-y", str(rows), command)
        self.addCleanup(self.tmux, "kill-server")
        self.see(showing)

    def press(self, keys):
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in (keys if isinstance(keys, bytes) else typed(keys))))

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def eventually(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, "\n" + self.screen())
            time.sleep(0.02)

    def see(self, pattern):
        self.eventually(lambda: re.search(pattern, self.screen()))
