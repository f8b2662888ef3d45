"""corbel import, on small procedures that are written here. The expected values are model-labelled."""
import re
from xml.sax.saxutils import escape

from harness import ROOT, Case

CUBE, SPLIT, SUBTRACT, LESS, CHOOSE, MERGE = "09FEED26", "D729EF5D", "A2D1BB58", "B3B228AF", "C01FB46B", "0F77F09B"


def proc(number, inputs, operators, outputs):
    """A source is "in1" for an input, "3.100" for a node's output, or a type and a text for a constant."""
    constants = []

    def source(given):
        if isinstance(given, tuple):
            constants.append(f'<Constant id="-{len(constants) + 1}" type="{given[0]}">{escape(given[1])}</Constant>')
            return f'constant="-{len(constants)}"'
        return f'input="{given[2:]}"' if given.startswith("in") else 'to="{}" out="{}"'.format(*given.split("."))

    nodes = [f'<Operator id="{i}" type="{kind}">' + "".join(f'<Connect in="{pin}" {source(given)}/>' for pin, given in pins.items())
             + "</Operator>\n" for i, (kind, pins) in enumerate(operators, 1)]
    ins = [f'<Input id="{i}" type="{kind}" name="{name}" description="The {name}|Min=0"/>' for i, (name, kind) in enumerate(inputs, 1)]
    outs = [f'<Output id="{i}" type="{kind}" name="{name}" {source(given)}/>' for i, (name, kind, given) in enumerate(outputs, 1)]
    return (f'<?xml version="1.0"?>\n<Procedure Version="5" type="{number}"><Inputs>{"".join(ins)}</Inputs>\n'
            f'<Constants>{"".join(constants)}</Constants>\n<Operators>\n{"".join(nodes)}</Operators><Outputs>{"".join(outs)}</Outputs></Procedure>')


def whole(number):
    return "Integer", str(number)


TOWER = proc("0000AAAA", [("Where?", "Frame"), ("In", "Integer")], [
    (SPLIT, {100: "in1", 101: ("Float", "0.250000"), 102: whole(1), 103: whole(2), 104: ("Bool", "False")}),
    (CUBE, {100: "1.100", 104: whole(63), 105: whole(1), 106: whole(1), 107: whole(1)}),
    (SUBTRACT, {100: "in2", 101: whole(1)}),
    ("0000AAAA", {1: "1.101", 2: "3.100"}),
    (MERGE, {100: "2.100", 101: "4.1"}),
    (LESS, {100: "in2", 101: whole(1)}),
    (CHOOSE, {100: "6.100", 101: "5.100", 102: ("ModelSegment", "")}),
], [("", "ModelSegment", "7.100")])
SIDECAR = ('<ProcedureEditData><Procedure><Description>A tower.&#xD;\n}\u009b</Description></Procedure><DefaultInputs><Input id="2">'
           '<Value value="2"/><Metadata><Input Name="Max"><Value value="9"/></Input></Metadata></Input></DefaultInputs></ProcedureEditData>')


class Import(Case):
    def imported(self, status=0, **files):
        for name, text in files.items():
            self.write(text, f"in/{name}.proc")
        self.warnings = self.corbel("import", "in", "-o", "out.corbel", status=status).err
        self.corbel("check", "out.corbel")
        self.corbel("fmt", "--check", "out.corbel")
        return (self.folder / "out.corbel").read_text()

    def test_a_recursive_procedure_with_its_sidecar(self):
        self.write(TOWER.replace("\n", "\r\n").encode("utf-16"), "in/Demo/Demo.Tall Tower.proc")
        self.write("\ufeff" + SIDECAR, "in/Demo/Demo.Tall Tower.procedit")
        text = self.imported()
        self.assertEqual(self.warnings, "")
        for line in ("// A tower.\n// }?\nproc demo_tall_tower(\n    // The Where?\n    where: Frame", "in_: Int = 2 in 0..9",
                     "low, high = ap.cut(where, Z, 25%, false)", "model = if (in_ < 1) then empty() else parts"):
            self.assertIn(line, text)
        self.assertEqual(self.evaluate("out.corbel")["model"], {"triangles": 24, "lines": 0, "bounds": [[0, 0, 0], [1, 1, 0.4375]]})

    def test_what_is_unknown_fails_only_what_needs_it(self):
        self.imported(A=proc("1", [], [("DEADBEEF", {})], [("Bad", "Float", "1.100")]),
                      B=proc("2", [], [("1", {}), ("C0BB1E82", {100: ("Bool", "True"), 101: "1.1", 102: ("Float", "2.5")})], [("X", "Float", "2.100")]),
                      C=proc("3", [], [(SUBTRACT, {100: ("String", "a"), 101: "1.100"})], [("X", "Integer", "1.100")]))
        self.assertRegex(self.warnings, r"A.proc:5:1: warning: 'DEADBEEF'[\s\S]*C.proc:2:1: warning")
        self.assertEqual(self.evaluate("out.corbel", "--proc=b"), {"x": 2.5})
        for name in "ac":
            self.refused("eval", "out.corbel", "--proc", name, saying="not wired")

    def test_a_damaged_file_is_named_and_the_rest_is_kept(self):
        self.assertIn("proc good", self.imported(status=1, Good=TOWER, Bad=TOWER[:400]))
        self.assertRegex(self.warnings, r"Bad.proc:\d+:\d+: error: this XML is damaged")
        self.refused("import", "nowhere", saying="cannot read 'nowhere'")

    def test_files_are_never_read_and_assets_are_summed_up(self):
        self.write("secret", "secret.txt")
        self.imported(A=proc("1", [], [("F774AB2D", {100: ("String", "secret.txt"), 101: whole(0)}),
                                      ("36BD1471", {100: ("String", "My.Chair$09"), 101: ("Frame", "[0,0,0][1,0,0][0,1,1][0,0,0][1,1,1]"), 102: "2.102"}),
                                      ("A58A93E3", {100: "2.100", 101: "2.101", 102: ("Float", "0"), 103: ("List", "")})],
                             [("Text", "String", "1.100"), ("Chair", "ModelSegment", "3.100")]))
        self.assertRegex(self.warnings, r'^corbel: warning: .*\n    "My.Chair\\t"\n    1 file operator.*\n$')
        outputs = self.evaluate("out.corbel")
        self.assertEqual((outputs["text"], outputs["chair"]["triangles"]), ("", 12))

    def test_every_pattern_calls_what_exists(self):
        """Unwired pins fit any type, so this finds wrong names and numbers of inputs and outputs."""
        ids = re.findall(r'\{"([0-9A-F]{8})"', (ROOT / "src/import/builtins.c").read_text())
        pins = {pin: "1.100" for pin in [*range(1, 10), *range(100, 110)]}
        self.imported(A=proc("1", [], [("DEADBEEF", {})] + [(kind, pins) for kind in ids], [("X", "Float", ("Float", "1"))]))
        self.assertEqual((len(set(ids)), self.warnings.count("warning")), (130, 2), self.warnings)

    def test_the_stacker(self):
        path = self.write('use "compat/apparance.corbel" as ap\n'
                          "proc main(f: Frame = frame((13, 1, 1), anchor: (0, 0, 0)), options: Int = 31, start: Int = 0) -> (model: Model) {\n"
                          " c, low, o, high, _, first, gap, item, last, i, j, _, n = ap.stack_split(f, options, X, 2, 1, 1.5, 1.5, start, 0)\n"
                          " model = ap.stack_merge(c, main(low, o, i), main(high, o, j), cube(first), empty(), cube(resize(item, z: n)), cube(last))\n}\n")
        triangles = self.triangles(path)
        self.assertEqual([sorted({corner[0] for triangle in triangles[i:i + 12] for corner in triangle}) for i in range(0, 60, 12)],
                         [[0, 1.5], [2.5, 4.5], [5.5, 7.5], [8.5, 10.5], [11.5, 13]])
