"""Users' own data: tables, and the properties of a PLY."""
import json

from harness import Case

READER = ('proc main(file: String = "site.csv") -> (heights: [Float], kinds: [String]) {\n'
          '    heights = load_numbers(file, "height")\n    kinds = load_texts(file, "kind")\n}\n')
FIELD = """ply
format ascii 1.0
element vertex 6
property float x
property float y
property float z
property float heat
element face 2
property list uchar int vertex_indices
property int zone
end_header
0 0 0 10
1 0 0 10
0 1 0 10
2 0 0 30
3 0 0 30
2 1 0 30
3 0 1 2 7
3 3 4 5 5
"""


class Tables(Case):
    def read(self, text):
        (self.folder / "site.csv").write_bytes(text.encode())
        return self.evaluate(self.write(READER))

    def heights(self, *cells, separator=";"):
        return self.read(f"kind{separator}height\n" + "".join(f"a{separator}{cell}\n" for cell in cells))["heights"]

    def refuse(self, text, saying):
        (self.folder / "site.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        self.refused("eval", self.write(READER), saying=saying)

    def test_as_people_save_them(self):
        for text in ('x,height,kind\n1,3.5,"é, old"\n2,1200,tower\n',
                     "\ufeffsep=;\r\nx;Height;Kind\r\n1;3,5;é, old\r\n2;1.200;tower\r\n;;\r\n",
                     "kind\t height \tx\ré, old\t3.5\t1\r\rtower\t1.2E+03\t2",
                     'Height,,\n,,\n,HEIGHT,kind,\n0,3.5,"é, old",\n# checked\n1,"1,200",tower,\n',
                     'The height of each kind\n# height  kind\n  3.5 "é, old"\n1200   tower\n',
                     'kind|height\né, old|+3.5\ntower|1\u00a0200\n'):
            with self.subTest(text):
                self.assertEqual(self.read(text), {"heights": [3.5, 1200], "kinds": ["é, old", "tower"]})

    def test_the_other_cells_tell_decimals_from_thousands(self):
        self.assertEqual(self.heights("1,200"), [1.2])
        self.assertEqual(self.heights("1.200"), [1.2])
        self.assertEqual(self.heights("1,200", "2.5", "−1,234,567.5"), [1200, 2.5, -1234567.5])
        self.assertEqual(self.heights("1.200", "0,125", "1'000"), [1200, 0.125, 1000])
        self.assertEqual(self.read("kind;x;height\na;0,5;1.200\n")["heights"], [1200])
        self.refuse('kind,height\na,"1,200"\n', "site.csv:2: '1,200' under 'height' may have decimals or thousands")

    def test_errors_have_their_line(self):
        for cell in "NA", "", "0x10", "inf", "12 m", "1.2.3", "1e999", "1 2":
            self.refuse(f'kind,height\n"two\nlines",1\nb,{cell}\n', f"site.csv:4: '{cell}' under 'height' is no number")
        self.refuse("Survey\nx,heigth,kind\n1,2,a\n", r"site.csv:2: there is no column 'height'; did you mean 'heigth'.*it has x, heigth, kind")
        self.refuse("kind,height\na,3,5\n", "site.csv:2: this row has 3 cells, not 2; with decimal commas")
        self.refuse("kind,Height,HEIGHT\na,3,5\n", "2 columns are headed 'height'")
        self.refuse("kind,height\né,1\n".encode("latin-1"), "site.csv:2: this is not UTF-8")
        self.refuse("\n\n", "the table is empty")

    def test_a_default_stands_in(self):
        self.write("n,Größe\n1,NA\n2\n3,4\n", "site.csv")
        path = self.write('proc main() -> (r: [Float]) { r = load_numbers("site.csv", "GRÖßE", default: -1) }')
        self.assertEqual(self.evaluate(path), {"r": [-1, -1, 4]})

    def test_a_table_is_a_dependency(self):
        self.write("height\n2\n", "site.csv")
        path = self.procedure('cube(frame((1, 1, load_numbers("site.csv", "height")[0])))')
        self.corbel("export", path, "-o", "a.stl", "--deps", "a.d")
        self.assertIn("site.csv", (self.folder / "a.d").read_text())

    def test_a_path_from_the_shell_says_what_to_type(self):
        self.write("kind,height\na,1\n", "here.csv")
        (self.folder / "models").mkdir()
        path = self.write(READER, "models/case.corbel")
        typed = self.refused("eval", path, "-D", "file=here.csv", saying="type /").err.split("type ")[1].split()[0]
        self.assertEqual(self.evaluate(path, "-D", f"file={typed}")["heights"], [1])

    def test_a_ply_is_coloured_by_a_property(self):
        self.write(FIELD, "field.ply")
        for arguments, ends, colours in (('"Heat", [#ff0000, #0000ff]', [10, 30], [(255, 0, 0), (0, 0, 255)]),
                                         ('"zone", [#000000, #ffffff], [5, 15]', [5, 15], [(51, 51, 51), (0, 0, 0)])):
            path = self.write("proc main() -> (model: Model, low: Float, high: Float) {\n"
                              f' model, low, high = load_coloured("field.ply", {arguments})\n}}\n')
            found = self.evaluate(path)
            self.assertEqual([found["low"], found["high"]], ends)
            wanted = self.procedure("[" + ", ".join(
                f"paint(move(load(\"one.obj\"), frame(), frame(at: ({2 * i}, 0, 0))), #{bytes(colour).hex()})" for i, colour in enumerate(colours)) + "]")
            self.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "one.obj")
            painted = self.picture(wanted, "--quality", "draft")
            self.write(f'proc main() -> (m: Model) {{ m = load_coloured("field.ply", {arguments}) }}')
            self.assertEqual(self.picture("case.corbel", "--quality", "draft"), painted)
        self.refused("eval", self.procedure('load_coloured("field.ply", "cold")'), saying="no property 'cold' .it has x, y, z, heat, zone")

    def test_format_pads_with_zeros(self):
        path = self.write('proc main() -> (r: String) { r = format("{03} {03} {02.1} {02} {.2}", 7, -7, 3.14, 1234, 1) }')
        self.assertEqual(self.evaluate(path), {"r": "007 -007 03.1 1234 1.00"})

    def test_the_standard_library_is_found_by_name(self):
        described = json.loads(self.corbel("describe", "std/parts.corbel", "--json").stdout)
        names = [proc["name"] for proc in described]
        for typed, wanted in ("std/parts.corbel", names), ("parts", names), (f"parts.{names[0]}", names[:1]):
            found = json.loads(self.corbel("ops", typed, "--json").stdout)
            self.assertEqual([(proc["name"], proc["use"]) for proc in found], [(name, "std/parts.corbel") for name in wanted])
        self.assertIn(b'use "std/curves.corbel" as curves', self.corbel("ops", "helix").stdout)
