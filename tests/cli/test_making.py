"""Files for printers and cutters: units, 3MF, SVG and DXF."""
import io
import re
import shutil
import subprocess
import unittest
import zipfile
from xml.etree import ElementTree

from cli.test_meshes import MIXED, OBJ
from harness import TABLE, Case, differing, is_closed, volume

BLOCK = "cube(frame((0.02, 0.04, 0.01)))"
CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
RELATIONS = ('<Relationships><Relationship Target="/Metadata/a.png" Type="x/thumbnail"/>'
             '<Relationship Target="/3D/Part.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>')
CORNER = ('<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/><vertex x="0" y="0" z="2"/>'
          '</vertices>\n<triangles><triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"%s/><triangle v1="1" v2="2" v3="3"/>'
          '<triangle v1="0" v2="3" v3="2"/></triangles></mesh>')


def model(resources=f'<object id="1">{CORNER % ""}</object>', build='<item objectid="1"/>', attributes=""):
    return f'<model xmlns="{CORE}" {attributes}><resources>{resources}</resources><build>{build}</build></model>'


def package(root, **others):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {"_rels/.rels": RELATIONS, "3D/part.model": root, **others}.items():
            archive.writestr(name, text)
    return data.getvalue()


class MeshCase(Case):
    def bounds(self, *words):
        return [round(x, 6) for corner in self.evaluate(*words).popitem()[1]["bounds"] for x in corner]

    def colours(self, *words):
        self.corbel("export", *words, "-o", "colours.obj")
        return sorted(set(re.findall(r"usemtl (\w+)", (self.folder / "colours.obj").read_text())))

    def need(self, library, ending):
        if library in self.corbel("eval", self.write("", f"empty.{ending}"), status=1).err:
            self.skipTest(f"built without {library}")


class Units(MeshCase):
    def test_out_and_in_again(self):
        path = self.procedure(BLOCK)
        for name, unit, scale in ("a.stl", "mm", 1000), ("a.obj", "cm", 100), ("a.ply", "in", 1 / 0.0254):
            self.assertEqual(self.corbel("export", path, "--unit", unit, "-o", name).err, "")
            self.assertAlmostEqual(self.bounds(name)[4], 0.04 * scale / 2, 5)
            self.assertEqual(self.bounds(name, "--unit", unit), self.bounds(path))
            self.assertAlmostEqual(volume(self.triangles(name, "--unit", unit)) / scale**3, 8e-6, 11)

    def test_load_takes_one(self):
        self.write(OBJ, "a.obj")
        self.assertEqual(self.bounds(self.procedure('load("a.obj", Y, "cm")')), [0, -0.02, 0, 0.01, 0, 0.01])
        self.refused("eval", self.procedure('load("a.obj", unit: "ft")'), saying="mm")
        self.refused("eval", "a.obj", "--unit", "ft", saying="mm, cm, m or in", status=2)

    def test_a_format_with_its_own_says_so(self):
        self.assertIn("GLB is always in metres", self.corbel("export", TABLE, "--unit", "mm", "-o", "a.glb").err)
        self.assertIn("3MF is always in millimetres", self.corbel("export", TABLE, "--unit", "in", "-o", "a.3mf").err)


class ThreeMfOut(MeshCase):
    def tree(self, *words):
        self.said = self.corbel("export", *words, "-o", "out.3mf").err
        with zipfile.ZipFile(self.folder / "out.3mf") as archive:
            self.assertIsNone(archive.testzip())
            return [ElementTree.fromstring(archive.read(name)) for name in archive.namelist()][-1]

    def test_it_is_closed_and_in_millimetres(self):
        tree = self.tree(self.procedure(f"[{BLOCK}, translate({BLOCK}, (0.02, 0, 0)), cylinder(frame((0.01, 0.01, 0.01)), 100)]"))
        points = [tuple(float(vertex.get(axis)) for axis in "xyz") for vertex in tree.iter(f"{{{CORE}}}vertex")]
        faces = [[int(face.get(f"v{i}")) for i in (1, 2, 3)] for face in tree.iter(f"{{{CORE}}}triangle")]
        self.assertEqual((tree.get("unit"), len(points), is_closed(faces)), ("millimeter", 216, True))
        self.assertAlmostEqual(volume([[points[i] for i in face] for face in faces]), 16000 + 784.88, 1)

    def test_colours_lines_and_nothing(self):
        bases = self.tree(self.procedure(MIXED)).iter(f"{{{CORE}}}base")
        self.assertEqual([base.get("displaycolor") for base in bases], ["#C04020FF", "#2060C0FF", "#20A04080", "#C6C3BEFF"])
        self.assertIn("3MF holds no lines or points, so 1 is left out", self.said)
        self.assertEqual(list(self.tree(self.procedure("empty()")).iter(f"{{{CORE}}}item")), [])

    @unittest.skipUnless(shutil.which("prusa-slicer"), "needs PrusaSlicer")
    def test_a_slicer_finds_it_manifold(self):
        self.tree(self.procedure(f"paint({BLOCK}, #ff0000)"))
        facts = subprocess.check_output(["prusa-slicer", "--info", "out.3mf"], cwd=self.folder, text=True)
        self.assertRegex(facts, r"(?s)size_y = 40\.0.*manifold = yes")


class ThreeMfIn(MeshCase):
    def setUp(self):
        super().setUp()
        self.need("minizip", "3mf")

    def test_ours_comes_back_as_it_was(self):
        path, view = self.procedure(MIXED.replace("paint(line((0, 0, 0), (0, 0, 2)), #000000)", "empty()")), ["--eye=4,-4,4", "--target=0.6,0.6,0.8"]
        self.corbel("export", path, "-o", "a.3mf")
        self.assertLess(differing(self.picture(path, *view), self.picture("a.3mf", *view), 16), 0.01)

    def test_units(self):
        for attributes, height in ("", 0.002), ('unit="inch"', 0.0508), ('unit="meter"', 2):
            self.assertEqual(self.bounds(self.write(package(model(attributes=attributes)), "a.3MF"), "--unit", "cm")[5], height)
        self.assertAlmostEqual(volume(self.triangles("a.3MF", "--unit", "cm")), 1e6 / 3, 1)

    def test_components_in_other_files_are_placed(self):
        root = model('<object id="5"><components><component p:path="/3D/b.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>'
                     '<component p:path="/3D/b.model" objectid="1" transform="1 0 0 0 1 0 0 0 -1 0 0 0"/></components></object>',
                     '<item objectid="5" transform="1 0 0 0 1 0 0 0 1 1000 0 0"/>',
                     'xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06" requiredextensions="p"')
        path = self.write(package(root, **{"3D/b.model": model(build="", attributes='unit="meter"')}), "a.3mf")
        self.assertEqual(self.bounds(path), [0, 0, -2, 2, 1, 2])
        self.assertAlmostEqual(volume(self.triangles(path)), 2 / 3)

    def test_colours_of_objects_and_of_triangles(self):
        resources = ('<basematerials id="7"><base displaycolor="#000000"/><base displaycolor="#FF0000"/></basematerials>'
                     '<m:colorgroup id="8"><m:color color="#000000"/><m:color color="#0000ff"/></m:colorgroup>'
                     '<object id="1" pid="7" pindex="1">' + CORNER % ' pid="8" p1="0" p2="1" p3="1"' + "</object>")
        self.assertEqual(self.colours(self.write(package(model(resources)), "a.3mf")), ["matt_0000aaff", "matt_ff0000ff"])

    def test_damage_is_named(self):
        whole = package(model())
        for data, saying in ((whole[:-30], "not a ZIP archive, or it is cut short"), (package(model()[:-9]), "Part.model:2: this XML is damaged"),
                             (package(model().replace('v3="1"', 'v3="4"')), "Part.model:2: there is no vertex 4"),
                             (package(model().replace('x="1"', 'x="one"')), "Part.model:1: 'x' should be 1 number, not 'one'"),
                             (package(model(build='<item objectid="3"/>')), "has no object 3"), (package(model(build="")), "no faces"),
                             (package(model('<object id="1"><components><component objectid="1"/></components></object>')), "its own component"),
                             (package(model(attributes='xmlns:b="http://a/beamlattice" requiredextensions="b"')), "requires.*beamlattice"),
                             (package(model(attributes='unit="ell"')), "no unit 'ell'")):
            self.refused("eval", self.write(data, "a.3mf"), saying=f"a.3mf.*{saying}")
        self.refused("eval", self.write(package(model(" " * (40 << 20))), "a.3mf"), "--memory", "8M", saying="memory")


class Outlines(Case):
    PLATE = "difference(rectangle(frame((0.04, 0.02, 0), (0.02, 0.01, 0))), rectangle(frame((0.01, 0.004, 0), (0.01, 0.015, 0))))"

    def written(self, expression, name, *words, kind="[[Vector]]", saying="^$"):
        self.assertRegex(self.corbel("export", self.procedure(expression, kind), *words, "-o", name).err, saying)
        return (self.folder / name).read_text()

    def svg(self, expression, *words, **settings):
        self.page = ElementTree.fromstring(self.written(expression, "a.svg", *words, **settings))
        return [sorted((float(x), -float(y)) for x, y in re.findall(r"(\S+),(\S+)", loop)) for loop in self.page[0].get("d").split("Z")[:-1]]

    def test_an_svg_has_its_true_size_and_its_holes(self):
        self.assertEqual(self.svg(self.PLATE), [[(0, 0), (0, 20), (40, 0), (40, 20)], [(5, 13), (5, 17), (15, 13), (15, 17)]])
        self.assertEqual([self.page.get(key) for key in ("width", "viewBox")], ["40.025mm", "-0.0125 -20.0125 40.025 20.025"])
        self.assertEqual(self.svg(self.PLATE, "--unit", "cm", "--centre")[0], [(-2, -1), (-2, 1), (2, -1), (2, 1)])

    def test_a_dxf_has_closed_polylines_and_its_unit(self):
        lines = self.written(self.PLATE, "a.DXF", "--unit", "m").splitlines()
        pairs = list(zip(lines[::2], lines[1::2], strict=True))
        self.assertEqual([value for code, value in pairs if code == "0"],
                         ["SECTION", "ENDSEC", "SECTION", *["POLYLINE", *["VERTEX"] * 4, "SEQEND"] * 2, "ENDSEC", "EOF"])
        self.assertEqual([value for code, value in pairs if code == "70"], ["6", "1", "1"])
        self.assertEqual({value for code, value in pairs if code == "20"}, {"0", "0.02", "0.013", "0.017"})

    def test_an_upright_outline_is_seen_the_same_whichever_way_it_runs(self):
        for points in "[(0, 5, 0), (2, 5, 0), (0, 5, 1)]", "[(0, 5, 1), (2, 5, 0), (0, 5, 0)]", "[(5, 0, 1), (5, 2, 0), (5, 0, 0)]":
            self.assertEqual(self.svg(points, "--unit", "m", kind="[Vector]"), [[(0, 0), (0, 1), (2, 0)]])

    def test_overlaps_unite_and_losses_are_told(self):
        self.assertEqual([len(loop) for loop in self.svg("[rectangle(frame()), rectangle(frame(at: (0.5, 0.5, 0)))]")], [8])
        self.svg("[[(0, 0, 0), (1, 0, 0), (1, 1, 0.2), (0, 1, 0)]]", saying="flattened")
        self.assertEqual(self.svg("[]", saying="enclose nothing"), [])
        self.refused("export", TABLE, "-o", "a.svg", saying="no .Vector. or.*'section'", status=2)
