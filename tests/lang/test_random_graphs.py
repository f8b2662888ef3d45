"""Random graphs give the same values and geometry on the compiled, threaded evaluator as on the plain one here.

They mix what the compiler has to get right: lazy rows and arguments, calls whose outputs are asked
for together or apart, loops with lets and filters, lists, errors, and enough work to fork.
"""
import json
import os
import random
import sys
from functools import cache

from harness import Case

SPIN = "proc spin(n: Int) -> (r: Int) {\n r = if n < 2 then 0 else spin(n - 1) + spin(n - 2)\n}\n"
BOXES = """proc boxes(items: [Int], y: Int) -> (model: Model) {
 model = [cube(frame((1, 1, 1 + spin(12)), (x, y, i), (0, 0, 0))) for x, i in items]
}
proc shown() -> (model: Model) {
 p, q, l = f0(3, 7, 12, [3, 14, 15, 9])
 model = combine(boxes(l, 0), translate(boxes([p, q], 0), (0, 1, 0)), boxes(l, 2))
}
"""
OUTPUTS = {"p": "Int", "q": "Int", "l": "[Int]"}
PROCS = 3


def lazy(function, *arguments):
    return cache(lambda: function(*arguments))


class Generator:
    """Each expression is its text, and a function from the names' lazy values to its own value."""

    def __init__(self, seed):
        self.rng, self.procs, self.fresh = random.Random(seed), [], 0

    def call(self, names, depth):
        proc = self.rng.randrange(PROCS)
        parts = [self.make(kind, names, depth - 1) for kind in ("Int", "Int", "[Int]")]
        text = f"f{proc}(n - 1, {', '.join(text for text, _ in parts)})"
        return text, lambda env: self.procs[proc](
            lazy(lambda: env["n"]() - 1), *(lazy(value, env) for _, value in parts))

    def comprehension(self, names, depth):
        self.fresh += 1
        item, let = f"i{self.fresh}", f"k{self.fresh}"
        source = self.make("[Int]", names, depth - 1)
        bound = self.make("Int", {**names, item: "Int"}, depth - 1)
        test, body = (self.make("Int", {**names, item: "Int", let: "Int"}, d) for d in (0, depth - 1))

        def value(env):
            result = []
            for each in source[1](env):
                inner = {**env, item: lambda each=each: each}
                inner = {**inner, let: lazy(bound[1], inner)}
                if test[1](inner) % 4 != 0:
                    result.append(body[1](inner))
            return result
        return f"[{body[0]} for {item} in {source[0]} let {let} = {bound[0]} if mod({test[0]}, 4) != 0]", value

    def make(self, kind, names, depth):
        rng, roll = self.rng, self.rng.random()
        if depth <= 0 or roll < 0.15:
            name = rng.choice([name for name in names if names[name] == kind])
            return name, lambda env: env[name]()
        if roll < 0.35:
            test, yes, no = (self.make(k, names, depth - 1) for k in ("Int", kind, kind))
            return (f"(if mod({test[0]}, 2) == 0 then {yes[0]} else {no[0]})",
                    lambda env: (yes if test[1](env) % 2 == 0 else no)[1](env))
        if roll < 0.5:
            output = rng.choice([name for name in OUTPUTS if OUTPUTS[name] == kind])
            text, call = self.call(names, depth)
            return f"{text}.{output}", lambda env: call(env)[output]()
        if kind == "[Int]" and roll < 0.8:
            return self.comprehension(names, depth)
        if kind == "Int" and roll < 0.62:
            text, items = self.make("[Int]", names, depth - 1)
            return f"sum({text})", lambda env: sum(items(env))
        a, b = (self.make("Int", names, depth - 1) for _ in range(2))
        if kind == "[Int]":
            return f"[{a[0]}, 5, {b[0]}]", lambda env: [a[1](env), 5, b[1](env)]
        if roll < 0.64:
            return f"div({a[0]}, mod({b[0]}, 29))", lambda env: a[1](env) // (b[1](env) % 29)
        return f"mod({a[0]} * 3 + {b[0]} + spin(11), 1009)", lambda env: (a[1](env) * 3 + b[1](env)) % 1009

    def proc(self, number):
        names, lines, rows = {"n": "Int", "a": "Int", "b": "Int", "c": "[Int]"}, [], []
        for row in range(5):
            if self.rng.random() < 0.4:
                text, value = self.call(names, 2)
                bound = {f"{output}{row}": output for output in OUTPUTS}
                names.update({name: OUTPUTS[output] for name, output in bound.items()})
            else:
                kind = self.rng.choice(["Int", "Int", "[Int]"])
                (text, value), bound = self.make(kind, names, 2), {f"r{row}": None}
                names[f"r{row}"] = kind
            lines.append(f"{', '.join(bound)} = {text}")
            rows.append((bound, value))
        ends = {"p": "a", "q": "b", "l": "c"}
        results = {output: self.make(kind, names, 3) for output, kind in OUTPUTS.items()}
        lines += [f"{out} = if n <= 0 then {ends[out]} else {text}" for out, (text, _) in results.items()]
        self.rng.shuffle(lines)

        def run(n, a, b, c):
            env = {"n": n, "a": a, "b": b, "c": c}
            for bound, value in rows:
                whole = lazy(value, env)
                for name, output in bound.items():
                    env[name] = (lambda w=whole, o=output: w()[o]()) if output else whole
            return {out: lazy(lambda o: env[ends[o]]() if n() <= 0 else results[o][1](env), out) for out in OUTPUTS}
        self.procs.append(run)
        head = f"proc f{number}(n: Int, a: Int, b: Int, c: [Int]) -> (p: Int, q: Int, l: [Int]) {{\n"
        return head + "\n".join(lines) + "\n}\n"


class RandomGraphs(Case):
    def check_geometry(self, path, values):
        triangles = self.triangles(path, "--proc=shown", "-j5")
        corners = [min(map(min, triangles[i:i + 12])) for i in range(0, len(triangles), 12)]
        rows = values["l"], [values["p"], values["q"]], values["l"]
        self.assertEqual(corners, [(x, y, i) for y, row in enumerate(rows) for i, x in enumerate(row)])

    def test_against_the_reference(self):
        sys.setrecursionlimit(20000)
        compared = 0
        for seed in range(int(os.environ.get("CORBEL_GRAPHS", 120))):
            generator = Generator(seed)
            path = self.write(SPIN + BOXES + "".join(generator.proc(number) for number in range(PROCS)))
            try:
                outputs = generator.procs[0](lambda: 3, lambda: 7, lambda: 12, lambda: [3, 14, 15, 9])
                want = {name: value() for name, value in outputs.items()}
                compared += 1
            except ZeroDivisionError:
                want = None
            words = ["eval", path, "--json", "--proc=f0", "-Dn=3", "-Da=7", "-Db=12", "-Dc=[3, 14, 15, 9]"]
            with self.subTest(seed=seed):
                one, many = (self.corbel(*words, "-j", j, status=0 if want else 1) for j in (1, 5))
                self.assertEqual((one.stdout, one.err), (many.stdout, many.err))
                if want:
                    self.assertEqual(json.loads(one.stdout), want)
                    self.check_geometry(path, want)
                    self.corbel("fmt", path)
                    self.corbel("fmt", "--check", path)
                    self.assertEqual(self.corbel(*words).stdout, one.stdout)
                else:
                    self.assertIn("division by zero", one.err)
        self.assertGreater(compared, 50)
