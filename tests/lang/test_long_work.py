"""Operators on large values: they give the right results, and they can be stopped."""
import random

from harness import Case

SHARED = "a = [i / 7 for i in range(2000)]\nb = [a for i in a]\nc = [b for i in a]"


class LongWork(Case):
    def test_positions_in_long_strings_count_characters(self):
        draw = random.Random(1)
        for size in 63, 64, 128, 255, 256, 257, 1024, 1500:
            for letters in "ab", "aé€😀", "😀":
                text = "".join(draw.choices(letters, k=size))
                for made in f'"{text}"', f'"{text[:9]}" + join(["{text[9:]}"])', f'split_text("{text},", ",")[0]':
                    got = self.value(f'[text_length(s), [substring(s, i, i + 2) for i in range({size} + 2)], substring(s, -40), '
                                     f'[find(s, "{letters[-1]}", i) for i in range({size})]]', rows=f"s = {made}")
                    self.assertEqual(got, [size, [text[i:i + 2] for i in range(size + 2)], text[-40:],
                                           [text.find(letters[-1], i) for i in range(size)]])

    def test_names_are_found_among_many_used_files(self):
        for i in range(300):
            self.write(f"proc p{i}() -> (r: Int) {{ r = {i} }}\n", f"{i}.corbel")
        self.write("proc p7() -> (r: Int) { r = -1 }\nproc abs(x: Int) -> (r: Int) { r = -1 }\n", "rival.corbel")
        main = "".join(f'use "{i}.corbel"\n' for i in range(300)) + "proc main() -> (r: [Int]) { r = [p0(), p7(), p299(), abs(-2)] }\n"
        self.assertEqual(self.evaluate(self.write('use "rival.corbel" as rival\n' + main))["r"], [0, 7, 299, 2])
        self.refused("eval", self.write('use "rival.corbel"\n' + main), saying="'p7' is in both '.*rival.corbel' and '.*/7.corbel'")

    def test_a_brace_that_is_never_closed_is_text(self):
        self.assertEqual(self.value('[format("{} { {", 1), format("{"), format("} {"), format("")]'), ["1 { {", "{", "} {", ""])

    def test_sorting_keeps_the_order_of_equals(self):
        for count in 0, 1, 2, 7, 100, 1025:
            keys = [random.Random(i).randrange(9) for i in range(count)]
            self.assertEqual(self.value(f"sort(range({count}), {keys})"), sorted(range(count), key=keys.__getitem__))

    def test_log_spells_only_what_it_shows(self):
        errors = self.corbel("eval", self.procedure('[count(log(c, "c")) for i in range(200)]', "Any", SHARED), "--timeout", 20).err
        self.assertIn("c = [[[0, 0.14", errors)

    def test_long_operators_heed_the_time_limit(self):
        tangle = "[(random(i), random(-1 - i), 0) for i in range(20000)]"
        draw = random.Random(1)
        corners = "".join(f"v {draw.random()} {draw.random()} 0\n" for _ in range(20000))
        self.write(f"{corners}f {' '.join(map(str, range(1, 20001)))}\n", "tangle.obj")
        for expression in ("text(c)", 'format("{}", c)', f"union({tangle}, [])", f"extrude({tangle})", f"mesh({tangle}, [range(20000)])",
                           'load("tangle.obj")'):
            self.refused("eval", self.procedure(expression, "Any", SHARED), "--timeout", 0.1, saying="time limit", status=None)
