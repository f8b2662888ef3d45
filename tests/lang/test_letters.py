"""Text as outlines. The expected values are model-labelled."""
import json
import shutil
from pathlib import Path

from lang.test_outlines import area
from lang.test_reshaping import Shapes

ASCII = [chr(code) for code in range(33, 127)]
HOLES = {**dict.fromkeys("#0469@ADOPQRabdegopq", 1), **dict.fromkeys("$%&8B", 2)}
FONTS = sorted(Path("/usr/share/fonts").rglob("DejaVuSerif.ttf"))


def box(loops, axes=(0, 1)):
    return [round(end(point[i] for loop in loops for point in loop), 6) for end in (min, max) for i in axes]


class BuiltIn(Shapes):
    def test_every_character_is_its_own_and_has_its_holes(self):
        others = list("£°±²µ×ØßæøŁœΩ€→ÀÉÎÕÜÅÇŠéñüïåçőąğż")
        drawn = self.value(f"[letters(c) for c in {json.dumps(ASCII + others, ensure_ascii=False)}]")
        self.assertEqual(len({json.dumps(loops) for loops in drawn}), len(drawn))
        self.assertEqual({c: n for c, loops in zip(ASCII, drawn) if (n := sum(area([loop]) < 0 for loop in loops))}, HOLES)

    def test_text_makes_closed_solids_at_any_weight(self):
        for weight, steps in (0.02, 1), (0.14, 6), (0.3, 3):
            text = f"letters({json.dumps(''.join(ASCII))}, weight: {weight}, steps: {steps})"
            self.solid(f"[extrude({text}), extrude_rounded({text}, radius: 0.005, steps: 1)]")

    def test_placing(self):
        for arguments, wanted in [('"I", 2, weight: 0.2', [-0.2, -1, 0.2, 1]), ('"I", anchor: (0, 0, 0), weight: 0.2', [0, 0, 0.2, 1]),
                                  ('"II", 1, frame((4, 6, 0)), (1, 1, 0), weight: 0.2, spacing: 0.44', [1, 2, 2, 3]),
                                  (r'"I\r\n\nI", weight: 0.2, leading: 2', [-0.1, -2.5, 0.1, 2.5])]:
            self.assertEqual(box(self.value(f"letters({arguments})")), wanted, arguments)
        self.assertEqual(box(self.value('letters("I", 1, face(frame((4, 4, 4)), -Y), weight: 0.2)'), (0, 1, 2)), [-0.1, -2, 1.5, 0.1, -2, 2.5])
        self.assertEqual(self.value(r'[letters(""), letters(" \t\n")]'), [[], []])

    def test_what_cannot_be_drawn_is_named(self):
        for arguments, saying in [('"a中"', r"no '中' \(U\+4E2D\)"), (r'"\u001b[2J"', r"no U\+001B;"), ('"a", weight: 0', "weight"),
                                  ('"a", spacing: 1e308, height: 1e308', "within"), ('"a", font: "none.ttf"', "cannot read .*none.ttf")]:
            self.refused("eval", self.procedure(f"letters({arguments})", "Any"), saying=saying)


class FontFiles(Shapes):
    def setUp(self):
        super().setUp()
        if not FONTS:
            self.skipTest("DejaVu Serif is not installed")
        shutil.copy(FONTS[0], self.folder / "serif.ttf")
        result = self.corbel("eval", self.procedure('letters("a", font: "serif.ttf")', "Any"), status=None)
        if "FreeType" in result.err:
            self.skipTest(result.err)

    def test_outlines_height_and_kerning(self):
        h, eight, av, va, aa, vv = self.value('[letters(t, 2, font: "serif.ttf") for t in ["H", "8", "AV", "VA", "AA", "VV"]]')
        self.assertEqual(box(h, [1]), [-1, 1])
        self.assertEqual(sorted(area([loop]) > 0 for loop in eight), [False, False, True])
        self.assertLess(box(av)[2] + box(va)[2], box(aa)[2] + box(vv)[2] - 0.05)
        self.solid('extrude(letters("Привет, déjà", font: "serif.ttf"))')

    def test_the_font_is_an_input(self):
        path = self.procedure('extrude(letters("a", font: "serif.ttf"))')
        self.corbel("export", path, "-o", "a.stl", "--deps", "a.d")
        self.assertIn("serif.ttf", (self.folder / "a.d").read_text())

    def test_faults(self):
        self.write((self.folder / "serif.ttf").read_bytes()[:300], "short.ttf")
        self.write("", "empty.ttf")
        for font, saying in ("serif.ttf", "serif.ttf' has no '中'"), ("short.ttf", "damaged"), ("empty.ttf", "not a font"), ("case.corbel", "not a font"):
            self.refused("eval", self.procedure(f'letters("中", font: "{font}")', "Any"), saying=saying)

    def test_freetype_is_loaded_only_for_a_file(self):
        for font in "", "serif.ttf":
            result = self.corbel("eval", self.procedure(f'letters("a", font: "{font}")', "Any"), env={"LD_DEBUG": "files"})
            self.assertEqual("libfreetype" in result.err, bool(font))
