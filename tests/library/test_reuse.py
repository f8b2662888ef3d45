"""What is reused is what a run from nothing would give. CORBEL_EDITS says how many random edits to try."""
import os
import random
import subprocess

from library.test_library import ENVIRONMENT, HERE, LibraryCase, setUpModule  # noqa: F401

EDITS = int(os.environ.get("CORBEL_EDITS", 120))
MAIN = 'use "parts.corbel"\nproc main(n: Int = 0, turn: Int = 0) -> (model: Model) {\n model = top(n)\n}\n'

# `slow` makes whatever needs it costly.
LIBRARY = """
proc slow(x: Int) -> (y: Int) {
    y = x + sum([mod(i, 2) for i in range(3000)]) - 1500
}
proc tree(f: Frame, depth: Int, seed: Int, extra: Int) -> (model: Model) {
    a, b = split(f, if mod(depth, 2) == 0 then X else Y, random(seed, 0.3, 0.7) * 100%)
    leaf = cube(resize(f, 90%, 90%, 1 + slow(extra)))
    model = if depth == 0 then leaf else combine(tree(a, depth - 1, seed * 2, extra), tree(b, depth - 1, seed * 2 + 1, 0))
}
proc both(x: Int) -> (model: Model, count: Int) {
    count = slow(x)
    model = cylinder(frame((1, 1, 1 + count)), 5)
}
"""


class Project:
    """Procedures p0 to p5, each of a few rows, which call only later ones."""

    def __init__(self, chance):
        self.chance = chance
        self.procs = [{row: self.row(index, row) for row in ("k", "m", "l", "model")} for index in range(6)]
        self.layout = 0

    def number(self, index, depth=2):
        pick, small = self.chance.choice, self.chance.randrange(3)
        if depth == 0:
            return pick(["a", "a", "b", "c", str(small)])
        inner = lambda: self.number(index, depth - 1)
        return pick([lambda: f"slow({inner()})", lambda: f"mod({inner()} + {inner()}, 4)", inner, inner, inner,
                     lambda: f"(if {inner()} > {small} then {inner()} else {inner()})", lambda: f'log({inner()}, "n{index}")',
                     lambda: f"mod(floor(now()) + {inner()}, 3)", lambda: f"both({inner()}).count",
                     lambda: f"(if a == 3 and b == {small} then [1][{inner()}] else 1)"])()

    def model(self, index, names, depth=2):
        pick = self.chance.choice
        number = lambda: self.number(index, 1)
        inner = lambda: self.model(index, names, depth - 1)
        if depth == 0:
            return pick([*names, f"cube(frame((1, 1, 1 + slow({number()}))))", f"cylinder(frame((1, 1, 1 + slow({number()}))), 4)",
                         f"both({number()}).model", 'load("in.obj")', "given"])
        call = lambda: f"p{self.chance.randrange(index + 1, 6)}({number()}, {number()}, {number()}, {inner()})" if index < 5 else inner()
        return pick([call, call, call, call, lambda: f"combine({inner()}, {inner()})", lambda: f"translate({inner()}, ({number()} * 0.3, 0.1, 0))",
                     lambda: f"paint({inner()}, #{pick(['f00000', '00f000', '0000f0'])})", lambda: f"rotate({inner()}, Z, 10 * {number()})",
                     lambda: f"(if {number()} > 1 then {inner()} else {inner()})", lambda: f"tree(frame((9, 9, 1)), 3, 1, {number()})",
                     lambda: f"crease(combine({inner()}, sphere(frame())), 20)",
                     lambda: f"combine([translate({inner()}, (0, i, 0)) for i in range(2)])"])()

    def row(self, index, name):
        if name == "k":
            return self.number(index)
        if name == "l":
            return f"[{self.model(index, ['m'], 1)}, {self.model(index, ['m'], 0)}]"
        if name == "m":
            return self.model(index, [])
        return f"combine({self.model(index, ['m', 'l[0]', 'l[mod(k, 2)]'])}, cube(frame(at: (slow(k), 0, 0))))"

    def text(self):
        order = random.Random(self.layout)
        text = "// a comment\n" * (self.layout % 4) + LIBRARY
        text += "proc top(n: Int) -> (model: Model) {\n model = [p0(n, 1, 2, empty()), p1(1, n, n + 1, cube(frame())), p2(0, 1, 2, empty())]\n}\n"
        for index, rows in enumerate(self.procs):
            lines = [f"    {name} = {row}\n" for name, row in rows.items()]
            order.shuffle(lines)
            text += f"proc p{index}(a: Int, b: Int, c: Int, given: Model) -> (model: Model) {{\n{''.join(lines)}}}\n"
        return text

    def edit(self):
        index = self.chance.randrange(6)
        name = self.chance.choice(list(self.procs[index]))
        self.procs[index][name] = self.row(index, name)


class Reuse(LibraryCase):
    def start(self):
        self.host = subprocess.Popen([self.compile(HERE / "editing.c"), "main.corbel"], cwd=self.folder, env=ENVIRONMENT, text=True,
                                     stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(self.host.communicate)

    def ask(self, *lines):
        self.host.stdin.write("".join(f"{line}\n" for line in lines))
        self.host.stdin.flush()
        said = ""
        while (line := self.host.stdout.readline()) != ".\n":
            self.assertTrue(line, "the host has died")
            said += line
        return said

    def write_mesh(self, height):
        self.write(f"v 0 0 0\nv 1 0 0\nv 0 1 {height}\nf 1 2 3\n" + "f 1 2\n" * (height % 2), "in.obj")

    def test_random_edits_export_what_a_run_from_nothing_does(self):
        chance = random.Random(int(os.environ.get("CORBEL_SEED", 1)))
        project = Project(chance)
        self.write(MAIN, "main.corbel")
        self.write_mesh(0)
        self.write(project.text(), "parts.corbel")
        self.start()
        n, frame, built = 0, 1, 0
        for turn in range(EDITS):
            kind = chance.randrange(7)
            n = chance.randrange(4) if kind == 0 else n
            frame = chance.randrange(1, 4) if kind == 1 else frame
            if kind == 2:
                self.write_mesh(turn)
            project.layout += kind == 3
            if kind > 3:
                project.edit()
            self.write(project.text(), "parts.corbel")
            ending = chance.choice(["ply", "glb"])
            warm = self.ask(f"n {n}", f"turn {turn}", f"--frame {frame}", f"export warm.{ending}")
            cold = self.corbel("export", "main.corbel", f"-Dn={n}", f"--frame={frame}", "--reuse=0", "-j1", "-o", f"cold.{ending}", status=None)
            if cold.returncode:  # forks that ran ahead of the error may have left notes of their own
                self.assertEqual(first_error(warm), first_error(cold.err), turn)
                continue
            built += 1
            self.assertEqual(set(warm.splitlines()), set(cold.err.splitlines()), turn)
            self.assertTrue((self.folder / f"warm.{ending}").read_bytes() == (self.folder / f"cold.{ending}").read_bytes(), turn)
        self.assertGreater(built, EDITS / 3)


def first_error(messages):
    return next(line for line in messages.splitlines() if ": error: " in line)
