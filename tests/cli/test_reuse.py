"""Equal costly calls within one run, and the traps in reusing them."""
import json

from harness import Case

WORK = "sum([mod(k, 2) for k in range(4000)])"
POST = f"proc post(height: Int) -> (model: Model) {{\n model = cube(frame((1, 1, height + {WORK})))\n}}\n"


class Reuse(Case):
    def program(self, model, procs=""):
        return self.write(f"proc main(n: Int = 0) -> (model: Model) {{\n model = {model}\n}}\n{procs}{POST}")

    def reused(self, path):
        return json.loads(self.corbel("stats", path, "--json", "-j1").stdout)["reused"]["results"]

    def holds(self, path, reused):
        self.assertEqual(self.reused(path), reused)
        for flags, name in ((["--reuse=0"], "cold.ply"), (["-j1"], "warm.ply")):
            self.corbel("export", path, *flags, "-o", name)
        self.assertEqual((self.folder / "warm.ply").read_bytes(), (self.folder / "cold.ply").read_bytes())

    def test_a_shared_result_may_be_moved_and_painted_apart(self):
        self.holds(self.program("[paint(translate(post(0), (i, 0, 0)), [#ff0000, #00ff00, #0000ff][i]) for i in range(3)]"), 2)

    def test_models_that_differ_only_in_a_late_colour(self):
        keep = f"proc keep(given: Model) -> (model: Model) {{\n model = translate(given, (0, 0, {WORK}))\n}}\n"
        self.holds(self.program("[keep(combine(cube(frame()), paint(cube(frame()), c))) for c in [#ff0000, #00ff00, #ff0000]]", keep), 1)

    GATED = """proc gated(open: Bool, height: Int, wanted: Int) -> (model: Model) {
 model = cube(frame((1, 1, sum([mod(k, 2) for k in range(4000)]) + (if open then (if wanted > 0 then height else 0) else 0))))
}
"""

    def test_lazy_arguments_are_taken_only_if_the_call_would_need_them(self):
        self.holds(self.program("[gated(true, [5, 6][i], 2 - i) for i in [1, 2, 1, 0, 9]]", self.GATED), 1)

    def test_what_an_argument_logged_is_not_logged_again(self):
        path = self.program('gated(true, if n == 0 then log(5, "first") else 5 + 0 * n, 1)', self.GATED)
        said = self.corbel("render", path, "--sweep=n=0..2", "--size=8x8", "-o", "%d.png").err
        once = self.corbel("render", path, "--sweep=n=0..2", "--size=8x8", "-o", "%d.png", "--reuse=0").err
        self.assertIn("first", once)
        self.assertEqual(said, once)

    def test_a_call_that_is_now_too_deep_fails(self):
        deep = """proc down(n: Int) -> (model: Model) {
 model = if n == 0 then chain(40) else down(n - 1)
}
proc chain(n: Int) -> (model: Model) {
 model = if n == 0 then cube(frame()) else combine(chain(n - 1), post(n))
}
"""
        self.refused("eval", self.program("combine(chain(40), down(30))", deep), "--max-depth=60", "-j1", saying="deep")

    def test_stats_count_every_call_and_say_what_a_run_reuses(self):
        path = self.program("[translate(post(2), (i, 0, 0)) for i in range(10)]")
        printed = self.corbel("stats", path, "-j1").stdout.decode()
        self.assertRegex(printed, r"post +10 ")
        self.assertRegex(printed, r"reused 9 results, \d\d% of the work")
        self.assertNotIn("reused", self.corbel("stats", path, "--reuse=0").stdout.decode())

    def test_a_costly_operator_on_equal_models_runs_once(self):
        self.holds(self.program("[translate(twist(sphere(frame(), 64), 40), (2 * i, 0, 0)) for i in range(3)]"), 2)

    def test_heat_is_what_a_model_costs_from_nothing(self):
        row = "[translate(post(2), (i, 0, 0)) for i in range(10)]"
        for model in (row, f"detail(frame((30, 30, 9000)), 1000, empty(), {row})"):
            heat = [self.program(model), "--detail=auto", "--heat=cost", "--heat-by=model", "--heat-scale=60000", "-j1"]
            self.assertEqual(self.picture(*heat), self.picture(*heat, "--reuse=0"))
