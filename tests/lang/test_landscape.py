"""Terrain from heights, and plants from rules. The expected values are model-labelled."""
import math

from lang.test_places import foot
from lang.test_reshaping import Shapes


class Heightfields(Shapes):
    def test_rows_run_from_the_near_side(self):
        wanted = {(-2, -1, 0), (0, -1, 2), (2, -1, 4), (-2, 1, 6), (0, 1, 8), (2, 1, -2)}
        for heights in "[[0, 1, 2], [3, 4, -1]], frame((4, 2, 2))", "[0, 1, 2, 3, 4, -1], frame((4, 2, 2)), columns: 3":
            self.assertEqual({corner for triangle in self.triangles(self.procedure(f"heightfield({heights})")) for corner in triangle}, wanted)

    def test_a_base_makes_a_solid(self):
        self.assert_volumes([("heightfield([x + 2 * y for y in range(4) for x in range(7)], turn(frame((3, 2, 0.5)), X, 40), 1, 7)", 24),
                             ("heightfield([-3, -1, -3, -1], base: 0.5)", 1.5), ("heightfield([[0, 1], [1, 0.5]], base: 1)", 1.75)])

    def test_heights_that_make_no_grid(self):
        for arguments, saying in [("[[1, 2], [3]]", "row 1 has 1 height,"), ("[1, 2, 3]", "square"), ("[1, 2, 3], columns: 2", "whole rows"),
                                  ("[]", "at least 2 rows"), ("[[1, 2]]", "at least 2 rows"), ("[0, 0, 0, 1e300]", "within")]:
            self.refused("eval", self.procedure(f"heightfield({arguments})"), saying=saying)


class Plants(Shapes):
    def plant(self, arguments):
        return self.write(f'use "std/lsystem.corbel" as plants\nproc main() -> (steps: [Frame], tips: [Frame]) {{\n'
                          f" _, steps, tips = plants.lsystem({arguments})\n}}\n")

    def test_it_draws_what_a_turtle_does_with_the_whole_word(self):
        word, rules = "X", {"X": "F+[[X]-XL]-F[-'fX]|+X", "F": "FG", "G": ""}
        for _ in range(4):
            word = "".join(rules.get(symbol, symbol) for symbol in word)
        place, step, stack, wanted = 0j, 1j, [], {"steps": [], "tips": []}
        for symbol in word:
            if symbol in "FGL":
                wanted["tips" if symbol == "L" else "steps"].append(place)
            if symbol == "[":
                stack.append((place, step))
            if symbol == "]":
                place, step = stack.pop()
            place += step * (symbol in "FGf")
            step *= {"+": math.e ** (-1j * math.radians(25)), "-": math.e ** (1j * math.radians(25)), "|": -1, "'": 0.8}.get(symbol, 1)
        got = self.evaluate(self.plant('"X", ["X = F+[[X]-XL]-F[-\'fX]|+X", "F=FG", "G="], 4, 25'))
        for name, places in wanted.items():
            self.assertLess(max(math.dist(foot(frame), (p.real, 0, p.imag)) for frame, p in zip(got[name], places, strict=True)), 1e-9)

    def test_pitch_roll_and_width(self):
        (step,) = self.evaluate(self.plant('"/&![]F", [], 0, 90, frame()'))["steps"]
        self.assertEqual([step["axes"][2], step["size"]], [[1, 0, 0], [0.6, 0.6, 1]])

    def test_faulty_rules_are_named(self):
        self.refused("eval", self.plant('"F", ["F->FF"]'), saying="not F->FF")
        self.refused("eval", self.plant('"F", ["F=F]F["]'), saying=r"F\]F\[ do not pair")
