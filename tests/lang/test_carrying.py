"""Loops that carry values from turn to turn."""
import json

from harness import Case


class Carrying(Case):
    def value(self, kind, body, *words, others=""):
        return self.evaluate(self.write(f"proc main() -> (r: {kind}) {{\n r = {body}\n}}\n{others}"), *words)["r"]

    def test_a_name_is_the_old_value_up_to_its_clause_and_then_the_new(self):
        self.assertEqual(self.value("[[Int]]", "[[was, t] for x in [1, 2, 3] let was = t let t = 10 then t + x]"), [[10, 11], [11, 13], [13, 16]])
        self.assertEqual(self.value("[Int]", "[b for _ in range(6) let old = a let a = 0 then b let b = 1 then old + b]"), [1, 2, 3, 5, 8, 13])
        self.assertEqual(self.value("[Int]", "[t for x in range(0) let t = 0 then t + x]"), [])

    def test_a_filter_before_it_keeps_the_value_and_one_after_does_not(self):
        self.assertEqual(self.value("[Int]", "[t for x in range(5) if x != 2 let t = 0 then t + x]"), [0, 1, 4, 8])
        self.assertEqual(self.value("[Int]", "[t for x in range(5) let t = 0 then t + x if x != 2]"), [0, 1, 6, 10])

    def test_it_belongs_to_the_for_above_and_starts_outside_that(self):
        self.assertEqual(self.value("[Int]", "[u for x in [1, 2] let t = 0 then t + 100 for x in [x, 5] let u = t + x then u + x]"),
                         [102, 107, 204, 209])

    def test_the_start_settles_the_type(self):
        self.assertEqual(self.value("[Float]", "[t / 2 for x in [1, 2] let t = 0.5 then x]"), [0.5, 1])
        for body, saying in (("let t = 0 then t + 0.5", "2:.*'t' starts as an Int and goes on as a Float; start with a Float"),
                             ("let t = [] then append(t, 1)", "start with an item"), ("let t = x then t", "no row or input 'x'"),
                             ("let t = 0 then t let t = 1 then t", "carries two values named 't'")):
            self.refused("check", self.write(f"proc main() -> (r: Int) {{\n r = count([t for x in [1] {body}])\n}}\n"), saying=saying)

    def test_lists_and_strings_outlast_their_turn(self):
        self.assertEqual(self.value("[Int]", '[text_length(a) for i in range(5) let old = a let a = "" then b let b = "x" then old + b + "y"]'),
                         [1, 2, 4, 7, 12])
        self.assertEqual(self.value("[[Int]]", "[l for i in range(3) let l = [9] then if i == 1 then l else append(l, i)]"), [[9, 0], [9, 0], [9, 0, 2]])
        self.assertEqual(self.value("[Int]", "[l[0][0] for i in range(3) let l = [[1]] then [[2 * l[0][0]]]]"), [2, 4, 8])
        others = "proc both(l: [Int]) -> (more: [Int], n: Int) {\n more = append(l, 1)\n n = count(l)\n}\n"
        self.assertEqual(self.value("[Int]", "[sum(l) for i in range(4) let l = [0] then step(l)]",
                                    others=others + "proc step(l: [Int]) -> (r: [Int]) {\n a, n = both(l)\n r = if n > 2 then l else a\n}\n"), [1, 2, 2, 2])

    def test_a_million_steps_need_memory_for_their_result_only(self):
        body = "[count([p for i in range(1000000) let state = [0.0, 1.0] then [state[0] + state[1], state[1]] let p = state[0]])]"
        self.assertEqual(self.value("[Int]", body, "--memory", "20M"), [1000000])

    def test_threads_share_the_loops_around_it_and_not_its_turns(self):
        body = "[sum([t for x in range(20000) let t = k then mod(3 * t + x, 1001)]) for k in range(8)]"
        wanted = []
        for t in range(8):
            wanted.append(sum(t := (3 * t + x) % 1001 for x in range(20000)))
        self.assertEqual(self.value("[Int]", body, "-j", 5), wanted)

    def test_earlier_models_stay_as_they_were(self):
        path = self.procedure("[m for i in range(3) let m = cube(frame()) then move(m, frame(), frame(at: (2, 0, 0)))]")
        self.assertEqual(sorted({round(corner[0], 3) for triangle in self.triangles(path) for corner in triangle}), [1.5, 2.5, 3.5, 4.5, 5.5, 6.5])

    def test_a_detail_keeps_the_value_of_its_turn(self):
        path = self.procedure("[detail(frame((9, 1, 1)), 9, empty(), [cube(frame(at: (x, 0, 0))) for x in was])"
                              " for i in range(3) let was = l let l = [0.0] then append(l, i)]")
        self.assertEqual(json.loads(self.corbel("stats", path, "--detail", "auto", "--json").stdout)["total"]["triangles"], 12 * (1 + 2 + 3))

    def test_a_recursion_that_is_ended_by_a_carried_value_is_left_alone(self):
        others = "proc down(n: Int) -> (r: Int) {\n r = sum([1 + down(n - 1) for i in range(2) let was = t let t = 0 then n if was > 0])\n}\n"
        self.assertEqual(self.value("Int", "down(200)", others=others), 200)
