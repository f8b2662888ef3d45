"""Graphs that run away, and graphs that are merely large."""
import json
import signal
import subprocess
import time

from harness import EXAMPLES, LOTS, MENGER, PROGRAM, SANITIZED, Case

SMALL_STACK = None if SANITIZED else 256 << 10
FIBONACCI = "proc fib(n: Int) -> (out: Int) {\n out = if n < 2 then n else fib(n - 1) + fib(n - 2)\n}\n"


class Limits(Case):
    def peak(self, path, *words):
        return json.loads(self.corbel("stats", path, "--json", *words).stdout)["peak"]

    def test_runaway_names_procedure_depth_stack_and_chain(self):
        path = self.write("proc forever(n: Int = 0) -> (r: Int) {\n r = if n < 0 then 0 else forever(n + 1)\n}\n")
        self.refused("eval", path,
                     saying=r"(?s)'forever' .* 2000000 calls .* \d+ bytes of stack.*in forever.*2,000,000 times")

    def test_max_depth_is_exact(self):
        path = self.write("proc down(n: Int, step: Int = min(n, 1)) -> (r: Int) {\n"
                          " r = if n == 1 then 1 else down(n - step)\n}\n")
        self.assertEqual(self.evaluate(path, "-Dn=50", "--max-depth", 50), {"r": 1})
        self.refused("eval", path, "-Dn=51", "--max-depth", 50, saying="limit of 50 calls")

    def test_mutual_recursion_is_folded(self):
        path = self.write("proc main() -> (r: Int) {\n r = ping(0)\n}\nproc ping(n: Int) -> (r: Int) {\n r = pong(n + 1)\n}\n"
                          "proc pong(n: Int) -> (r: Int) {\n r = if n < 0 then 0 else ping(n)\n}\n")
        errors = self.refused("eval", path, "--max-depth", 1001, saying=r"these 2, 500 times, first at \S*case.corbel:2:6\), with n = 499\n  in main\n").err
        self.assertLess(len(errors.splitlines()), 8)

    def test_a_runaway_on_many_threads_fills_one_stack(self):
        self.refused("eval", LOTS, "-Ddepth=-1", "-j12", "--max-depth", 200000, "--memory", "320M",
                     saying="recurses too deep")

    def test_a_million_calls_deep(self):
        path = self.write("proc total(n: Int, lazy: Int = 0) -> (up: Int, down: Int) {\n"
                          " up = if n == 0 then 0 else n + total(n - 1).up\n"
                          " down = if n < 0 then 0 else if n == 0 then lazy else total(n - 1, lazy + n).down\n}\n")
        self.assertEqual(self.evaluate(path, "-Dn=1000000", stack=SMALL_STACK), {"up": 500000500000, "down": 500000500000})

    def test_long_chains_need_no_c_stack(self):
        count = 30000
        chains = {
            "rows": "".join(f" r{i} = r{i + 1} + 1\n" for i in range(count)),
            "branches": "".join(f" r{i} = if c then r{i + 1} + 1 else 0\n" for i in range(count)),
            "lazy arguments": "".join(f" r{i} = when(c, r{i + 1})\n" for i in range(count)),
            "terms": f" r0 = r{count}" + " + 1" * count + "\n",
            "else if": " r0 = " + "if not c then 0 else " * count + f"{count}\n",
        }
        for name, rows in chains.items():
            with self.subTest(name):
                path = self.write("proc when(c: Bool, n: Int) -> (r: Int) {\n r = if c then n + 1 else 0\n}\n"
                                  f"proc main(c: Bool = true, r{count}: Int = 0) -> (r0: Int) {{\n{rows}}}\n")
                self.assertEqual(self.evaluate(path, stack=SMALL_STACK), {"r0": count})
                self.corbel("fmt", path, stack=SMALL_STACK)

    def test_nesting_has_a_limit(self):
        for opener, closer in (("(", ")"), ("[", "]"), ("-", ""), ("not ", ""), ("abs(", ")")):
            path = self.write(f"proc main() -> (r: Int) {{\n r = {opener * 50000}1{closer * 50000}\n}}\n")
            self.refused("check", path, saying="nested", stack=SMALL_STACK)

    def test_a_deep_model_draws_and_exports(self):
        for body in ("combine(cube(frame(at: (n, 0, 0))), row(n - 1))", "translate([row(n - 1), cube(frame())], (1, 0, 0))"):
            path = self.write(f"proc row(n: Int = 50000) -> (model: Model) {{\n model = if n == 0 then empty() else {body}\n}}\n")
            self.corbel("render", path, "--size", "200x100", "-o", "out.png", stack=SMALL_STACK)
            self.corbel("export", path, "-o", "out.stl", stack=SMALL_STACK)
            self.assertEqual((self.folder / "out.stl").stat().st_size, 84 + 50 * 12 * 50000)

    def test_memory_follows_depth_and_not_calls(self):
        bodies = {
            "numbers": FIBONACCI,
            "lists inside": "proc fib(n: Int) -> (r: Int) {\n r = if n < 2 then n else sum([fib(n - k) for k in [1, 2]])\n}\n",
            "lists returned": "proc fib(n: Int) -> (r: [Int]) {\n r = if n < 2 then [n] else [fib(n - 1)[0] + fib(n - 2)[0]]\n}\n",
            "two outputs": "proc fib(n: Int) -> (r: Int, calls: Int) {\n a, x = fib(n - 1)\n b, y = fib(n - 2)\n"
                           " r, calls = if n < 2 then [n, 1] else [a + b, x + y]\n}\n",
            "turns of a loop": "proc f(n: Int) -> (r: Int) {\n r = sum([sum(range(n * 100 + i)) for i in range(2000)])\n}\n",
        }
        for name, text in bodies.items():
            with self.subTest(name):
                self.assertLess(self.peak(self.write(text), "-Dn=25", "-j2")["control_bytes"], 4 << 20)

    def test_a_box_takes_at_most_100_bytes(self):
        self.assertLessEqual(self.peak(LOTS, "-j2")["geometry_bytes"], 100 << 18)

    def test_timeout(self):
        self.refused("eval", self.write(FIBONACCI), "-Dn=80", "--timeout", 0.2, saying=r"time limit of 0.2 s(?s:.*)in fib")

    def test_the_budget_leaves_no_file(self):
        self.refused("export", LOTS, "-Ddepth=40", "--memory", "32M", "-o", "out.stl", saying="budget of 32.0 MiB")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_huge_requests_are_refused(self):
        for value in ("count(range(1000000000000))", "count(cells(frame(), 9000000, 9000000, 9000000))",
                      "count(repeat(frame(), X, 1e-300))"):
            self.refused("eval", self.write(f"proc main() -> (n: Int) {{\n n = {value}\n}}\n"), saying=r":2:\d+: error: .*memory")
        self.refused("render", MENGER, "--size", "1000000x1000000", "-o", "out.png", saying="16384", status=2)

    def test_a_model_doubled_sixty_times(self):
        path = self.write("proc twice(n: Int = 60) -> (model: Model) {\n half = twice(n - 1)\n"
                          " model = if n == 0 then cube(frame()) else combine(half, half)\n}\n")
        self.assertEqual(self.evaluate(path, "-Dn=30")["model"]["triangles"], 12 << 30)
        self.refused("export", path, "-o", "out.stl", saying="more than one STL file holds")
        self.refused("render", path, "-o", "out.png", saying="too many to draw")
        self.refused("render", path, "-Dn=30", "-o", "out.png", "--timeout", 0.2, saying="time limit")

    def test_ctrl_c_stops_cleanly(self):
        child = subprocess.Popen([PROGRAM, "eval", self.write(FIBONACCI), "-Dn=80"], stderr=subprocess.PIPE, text=True)
        self.addCleanup(child.kill)
        time.sleep(1)
        child.send_signal(signal.SIGINT)
        self.assertIn("error: interrupted", child.communicate(timeout=60)[1])
        self.assertEqual(child.returncode, 1)
