"""What goes wrong costs only its own part, is found early, and can be followed to its cause."""
import json
import re

from harness import EXAMPLES, Case, read_png

WORLD = """proc main(bad: [Int] = [4], large: Int = -1, deep: Int = 9) -> (model: Model) {
    plots = cells(frame((30, 30, 5)), 3, 3, 1)
    model = [detail(c, 1, cube(c), plot(c, if count([b for b in bad if b == i]) > 0 then deep else if i == large then 5 else -1))
        for c, i in plots]
}
proc plot(f: Frame, levels: Int) -> (model: Model) {
    model = if levels < 0 then cylinder(inset(f, 1)) else dust(f, levels)
}
proc dust(f: Frame, n: Int) -> (model: Model) {
    model = if n < 0 then cube(f) else [dust(c, n - 1) for c in cells(f, 2, 2, 2)]
}
"""
VIEW = ("--size", "90x90", "--quality", "draft", "--memory", "40M", "--eye", "0,-0.01,300", "--target", "0,0,0", "--fov", 6)


def magenta_plots(picture):
    middles = {3 * (2 - row) + column: picture[17 + 28 * row][17 + 28 * column] for row in range(3) for column in range(3)}
    return sorted(plot for plot, pixel in middles.items() if pixel[0] > pixel[1] + 40 < pixel[2])


class Holes(Case):
    def holes(self, *words, saying):
        errors = self.refused("render", self.write(WORLD), *VIEW, *words, "-o", "out.png", saying=saying).err
        return errors, magenta_plots(read_png((self.folder / "out.png").read_bytes()))

    def test_a_runaway_block_fails_alone(self):
        for threads in 1, 2, 7:
            errors, plots = self.holes("-j", threads, saying="1 block failed to refine: --node")
            self.assertRegex(errors, r"^\S*case.corbel:10:41: error: a block of 'main' needs more memory")
            self.assertRegex(errors, r"in dust, called at \S*:10:41 \(\d+ times, first at \S*:7:59\)")
            self.assertEqual(plots, [4])

    def test_a_block_that_takes_half_the_budget_builds_beside_a_runaway(self):
        for threads, large in (1, 3), (1, 5), (3, 3), (3, 5):
            self.assertEqual(self.holes("-j", threads, f"-Dlarge={large}", saying="1 block failed")[1], [4])

    def test_many_runaways_leave_the_rest_whole(self):
        errors, plots = self.holes("-j", 2, "-Dbad=[0, 2, 4, 6, 8]", saying="5 blocks failed to refine; the first is")
        self.assertEqual(plots, [0, 2, 4, 6, 8])
        self.assertIn("others like it have used up", errors)

    def test_a_world_that_is_too_large_as_a_whole_is_still_drawn_and_blames_no_block(self):
        path = self.procedure("[detail(c, 9, empty(), [cube(d) for d in cells(c, 9, 9, 2)]) for c in cells(frame((30, 30, 5)), 40, 40, 1)]")
        errors = self.refused("render", path, *VIEW, "--memory", "8M", "-o", "out.png", saying="together need more than --memory").err
        self.assertNotIn("a block of", errors)
        self.assertTrue((self.folder / "out.png").exists())

    def test_the_error_names_the_model_whose_failed_run_stats_shows(self):
        errors = self.holes(saying="failed to refine")[0]
        named = re.search(r"--node \S+ --model \d+", errors)[0].split()
        text = self.corbel("stats", "case.corbel", *VIEW, *named, "--tree", "hole.dot", status=1).stdout.decode()
        self.assertRegex(text, r"by then: .* \d\d+(\.\d)? MiB")
        self.assertRegex(text, r"\d\d(\.\d)? MiB .* dust, recursing 10 deep")
        self.assertIn("dust again", (self.folder / "hole.dot").read_text())

    def test_stats_has_the_failed_run_as_json(self):
        found = json.loads(self.corbel("stats", self.write(WORLD), *VIEW, "--json", status=1).stdout)
        [failure] = found["failures"]
        self.assertGreater(min(failure["bytes"], found["total"]["bytes"], failure["procedures"][0]["geometry_bytes"]), 30 << 20)
        self.assertEqual((failure["rows"][0]["procedure"], failure["rows"][0]["line"]), ("dust", 10))

    def test_the_tree_has_operators_and_wires(self):
        path = self.write("proc main(wide: Float = 2) -> (model: Model) {\n box = frame((wide, 1, 1))\n"
                          " model = [leg(c) for c in cells(box, 3, 1, 1)]\n}\n"
                          "proc leg(f: Frame) -> (model: Model) {\n thin = inset(f, 0.1)\n model = cube(thin)\n}\n")
        self.corbel("stats", path, "--tree", "tree.dot")
        graph = (self.folder / "tree.dot").read_text()
        names = dict(re.findall(r'^ +(\w+) \[label="([^\\"]*)', graph, re.M))
        wires = {(names[a], names[b]) for a, b in re.findall(r"(\w+) -> (\w+)", graph)}
        self.assertLessEqual({("cells", "leg"), ("leg", "[for]"), ("f", "inset"), ("inset", "cube"), ("main", "leg")}, wires)
        self.assertRegex(graph, r"cube\\n3 runs, 36 triangles")


POSTS = """proc main() -> (model: Model) {
    model = [light, heavy(frame(at: (2, 0, 0)))]
    light = gloss(repaint(cube(frame(at: (-2, 0, 0))), #ff0000))
}
proc heavy(f: Frame) -> (model: Model) {
    lower, upper = split(f, Z, 50%)
    few = cube(lower)
    many = [cube(c) for c in cells(upper, 1, 1, 9)]
    model = [few, many]
}
"""


class Heat(Case):
    def spots(self, text, *words):
        """The colours of `light`, `few` and `many`."""
        picture = self.picture(self.write(text), "--quality", "draft", "--eye", "0,-50,0.5",
                               "--target", "0,0,0.5", "--fov", 1.2, *words, size="100x20")
        return picture[10][10][:3], picture[15][90][:3], picture[5][90][:3]

    def test_a_model_without_details_is_hot_by_row(self):
        light, few, many = self.spots(POSTS, "--heat", "triangles")
        self.assertEqual(light, few)
        self.assertEqual((few[0], many[1]), (0, 0))
        self.assertGreater(min(few[2], many[0]), 30)

    def test_by_procedure_and_by_model(self):
        light, few, many = self.spots(POSTS, "--heat-by", "procedure")
        self.assertEqual(few, many)
        self.assertNotEqual(light, few)
        self.assertEqual(len(set(self.spots(POSTS, "--heat", "triangles", "--heat-scale", 400))), 1)
        self.refused("render", "case.corbel", "--heat-by", "row", "--heat", "tier", "-o", "a.png", saying="goes with")

    def test_rows_inside_details_and_objects_count(self):
        call = "heavy(frame(at: (2, 0, 0)))"
        wanted = self.spots(POSTS, "--heat-by", "row")
        for text in (POSTS.replace(call, f"detail(frame(at: (2, 0, 0)), 1, empty(), {call})"),
                     POSTS.replace("(model: Model)", "(model: [Object])", 1).replace(f"[light, {call}]", f"[object(light), object({call})]")):
            self.assertEqual(self.spots(text, "--heat-by", "row"), wanted)
            rows = json.loads(self.corbel("stats", "case.corbel", "--heat-by", "row", "--json").stdout)["rows"]
            self.assertEqual([(row["row"], row["line"], row["triangles"]) for row in rows[:3]],
                             [("many", 8, 108), ("light", 3, 12), ("few", 7, 12)])

    def test_no_finish_shows_through(self):
        for by in "model", "row":
            pictures = [self.picture(self.procedure(body), "--heat-by", by, "--heat-scale", 1e4)
                        for body in ("sphere(frame())", "gloss(sphere(frame()))", "glow(sphere(frame()))")]
            self.assertEqual(pictures[1:], pictures[:1] * 2)


class Runaways(Case):
    def test_a_call_that_repeats_is_found_at_once(self):
        same, idle = "with the same arguments\n", "wherever one could stop it"
        for inputs, body, saying in (
                ("n: Int = 3", "if n == 0 then 0 else main(n) + main(n - 1)", same),
                ("n: Int = 3, sum: Int = 0", "if n == 0 then sum else main(n, sum + 1)", "never end"),
                ("n: Int = 3, m: Int = 1", "if n == 0 then 0 else m + main(n, m + 1)", idle),
                ("n: Int = 3", "if n == 0 then 0 else main(7 - n)", same),
                ("l: [String] = [\"a\"]", "if count(l) == 0 then 0 else main([s + \"\" for s in l])", same),
                ("l: [Int] = []", "count(l) + main(append(l, 1))", idle)):
            path = self.write(f"proc main({inputs}) -> (r: Int) {{\n r = {body}\n}}\n")
            self.refused("eval", path, "--memory", "1M", saying=f"case.corbel:2:.*{saying}")

    def test_the_chain_of_an_endless_call_is_one_turn_and_what_led_to_it(self):
        path = self.write("proc main() -> (r: Int) {\n r = ping()\n}\nproc ping() -> (r: Int) {\n r = pong()\n}\n"
                          "proc pong() -> (r: Int) {\n r = ping()\n}\n")
        self.assertEqual(self.refused("eval", path.name, saying="case.corbel:8:.*'ping' can never end").err.splitlines()[3:], [
            "  in ping, called at case.corbel:8:6", "  in pong, called at case.corbel:5:6 (these 2, for ever)",
            "  in ping, called at case.corbel:2:6", "  in main"])
        self.refused("eval", EXAMPLES / "forever.corbel", saying="same arguments")

    def test_a_recursion_that_ends_is_left_alone(self):
        others = ("proc unless(stop: Bool, rest: Int) -> (r: Int) {\n r = if stop then 0 else rest + 1\n}\n"
                  "proc less(n: Int) -> (r: Int) {\n r = n - 1\n}\n")
        for inputs, body in (
                ("n: Int = 300", "unless(n == 0, main(less(n)))"),
                ("n: Int = 300", "count([1 for i in range(min(n, 1))]) + sum([main(n - 1) for i in range(min(n, 1))])"),
                ("l: [[Int]] = [[300]]", "if l[0][0] == 0 then 0 else 1 + main([[l[0][0] - 1]])"),
                ("a: Int = 1, n: Int = 300", "if a == 0 then 0 else if n == 0 then 0 else 1 + main(a, n - 1)")):
            self.assertEqual(self.evaluate(self.write(f"proc main({inputs}) -> (r: Int) {{\n r = {body}\n}}\n{others}")), {"r": 300})

    def test_exporting_an_endless_detail_takes_little_memory(self):
        path = self.write("proc main() -> (model: Model) {\n all = gasket(frame())\n model = combine(all, cube(bounds(all)))\n}\n"
                          "proc gasket(f: Frame) -> (model: Model) {\n parts = cells(f, 2, 2, 2)\n"
                          " model = detail(f, extent(f, X) / 8, cube(f), [gasket(parts[i]) for i in [1, 2, 4, 0]])\n}\n")
        for proc in "main", "gasket":
            given = ("-Df=frame()",) if proc == "gasket" else ()
            self.refused("export", path, "--proc", proc, *given, "-o", "out.stl", "--memory", "200M",
                         saying="case.corbel:7:.*(for ever|never end).*--detail SIZE")
