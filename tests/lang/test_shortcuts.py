"""Operators that the interpreter does in line agree with the same ones folded into constants, at the edges too."""
import itertools

from harness import Case

INTS = ["0", "1", "-7", "9223372036854775807", "(-9223372036854775807 - 1)"]
FLOATS = ["0.0", "-0.0", "2.5", "-1e-300", "1e308"]


class Shortcuts(Case):
    def outcome(self, expression, kind, a, b):
        path = self.write(f"proc main(a: {kind} = {a}, b: {kind} = {b}) -> (x: Any) {{\n x = {expression}\n}}\n")
        result = self.corbel("eval", path, "--json", status=None)
        return result.stdout or result.err.splitlines()[0].split("error: ")[1]

    def hold(self, kind, values, forms):
        for form, (a, b) in itertools.product(forms, itertools.product(values, values)):
            folded = self.outcome(form.format(a, b), kind, a, b)
            for pins in (("a", "b"), ("a", b), (a, "b")):
                self.assertEqual(self.outcome(form.format(*pins), kind, a, b), folded, (form, a, b, pins))

    def test_ints(self):
        tests = ", ".join(f"if {{0}} {sign} {{1}} then length(range(1)) else 0" for sign in ("<", "<=", "==", "!=", ">=", ">"))
        self.hold("Int", INTS, ["{} + {}", "{} - {}", "{} * {}", f"[{tests}, reseed({{0}}, {{1}}), random({{0}}, 0.25, 3), random({{1}}, 2, 2), {{0}} * 0.5]"])

    def test_floats(self):
        self.hold("Float", FLOATS[1:], ["[{0} + {1}, {0} - {1}, {0} < {1}, {0} > {1}]", "{} * {}", "{} / {}", "{} * ({} * 50%)"])

    def test_a_box_is_the_same_on_any_frame_that_fills_it(self):
        for size, at in (("(1, 2, 3)", "(0.1, -0.0, 7)"), ("(1e-9, 1, 1e9)", "(5400000.3, 1, -1)"), ("(1, 0, 2)", "(0, 0, 0)")):
            frame = f"frame({size}, {at}, (0, 0, 0))"
            turned = f"reorient({frame}, Z, 4)"
            signed = f"oriented({at}, (1, -0.0, 0), (0, 1, -0.0), {size})"
            boxes = [self.triangles(self.procedure(f"cube({each})")) for each in (frame, turned, signed)]
            self.assertEqual(boxes[1:], boxes[:1] * 2)
