"""Details in the editor: refining, flying and the diagnostics."""
import re
import shlex

from cli.test_detail import AIR, CITY, FAILING
from cli.test_holes import POSTS, WORLD
from tui.drive import EditorCase


class Details(EditorCase):
    def test_the_picture_settles_on_what_render_gives(self):
        self.start(CITY, *AIR, "--display", "ascii", columns=100, rows=30, showing="triangles")
        self.press("Tab z F i i i i l l K H C")
        self.see("corbel render")
        camera = shlex.split(" ".join(re.findall(r"--(?:eye|target|fov) \S+", self.screen())))
        self.assertNotIn("-600,-600,300", camera)
        self.press("Esc")
        wanted = self.corbel("render", CITY, *camera, "--display", "ascii", "--cells", "98x26").stdout.decode()
        self.eventually(lambda: [line[1:-1].rstrip() for line in self.screen().splitlines()[1:27]] ==
                        [line.rstrip() for line in wanted.splitlines()])

    def test_one_key_goes_from_a_failed_block_to_its_cause(self):
        self.start(self.write(FAILING), showing="1 block failed: .*zero")
        self.press("!")
        self.see("Its block failed")
        self.see("post call 2 of 3")
        self.see(r"→ i +: +1\b")
        self.see("share Float")

    def test_a_runaway_block_leads_to_its_recursion_and_its_figures(self):
        self.start(self.write(WORLD), "--memory", "40M", "--view", "top", columns=120, showing="1 block failed: .*memory")
        self.press("Tab a")
        self.see(r"by then: [\s\S]*MiB .* dust, recursing 10 deep")
        self.press("Esc !")
        self.see("Its block failed: a block of 'main' needs more memory than the (39|40)")
        self.see("dust call 1 of")
        self.see(r"→ n +: +9\b")

    def test_a_long_run_shows_its_chain_until_an_edit_ends_it(self):
        slow = "proc slow(n: Int) -> (r: Float) {\n    r = if n < 1 then 0 else slow(n - 1) * slow(n - 1)\n}\n"
        for model in "cube(frame(at: (slow(60), 0, 0)))", "detail(frame(), 1, empty(), cube(frame(at: (slow(60), 0, 0))))":
            text = f"proc main() -> (model: Model) {{\n    model = {model}\n}}\n{slow}"
            self.start(self.write(text), columns=130, showing="Still in slow")
            self.see(r"6\d calls deep")
            self.write(text.replace("60", "2"))
            self.see("12 triangles")
            self.eventually(lambda: "Still in" not in self.screen())
            self.press("q")

    def test_heat_by_row_names_the_hottest(self):
        self.start(self.write(POSTS), columns=130, showing="triangles")
        self.press("Tab t")
        self.see(r"triangles by row 0 .* 100 triangles")
        self.see("hottest: 108 triangles in heavy.many")
        self.press("B B")
        self.see("hottest: 120 triangles in heavy,")
        self.press(") C")
        self.see(r"--heat-scale 240[\s\S]*--heat-by procedure")

    def test_a_pixel_leads_to_a_call_inside_a_detail(self):
        self.start(self.write("""proc main() -> (model: Model) {
    model = detail(frame((5, 1, 1)), 1, empty(), [post(2 * i - 2) for i in range(3)])
}
proc post(x: Float) -> (model: Model) {
    model = cube(frame(at: (x, 0, 0)))
}
"""), "--view", "front", showing="36 triangles")
        self.press("Tab c Enter")
        self.see("post call 2 of 3")

    def test_heat_nodes_and_the_monitor(self):
        self.start(CITY, *AIR, columns=130, showing="triangles")
        self.press("Tab t t )")
        self.see(r"cost 0 .* 4000 operators")
        self.see(r"middle: \d+ operators in \w+, tier \d")
        self.see(r"\d+ blocks in .* hits")
        self.press("n")
        self.see(r"node \d+,\S+: \S+ models? \(")
        self.press("N")
        self.see("Only this node")
        self.press("C")
        self.see(r"--heat cost --heat-scale 4000[\s\S]*--only-node")
        self.press("Esc x a")
        self.see(r"calls +operators +triangles")
        self.press("Esc A Ctrl-U calls Enter")
        self.see("Wrote calls.dot")
        self.assertIn("digraph", (self.folder / "calls.dot").read_text())

    def test_keys_make_details_finer_and_coarser(self):
        self.start(self.procedure("detail(frame(), 0.5, cube(frame()), [cube(frame()), cube(frame())])"), showing="24 triangles")
        self.press("Tab R R R R R R")
        self.see("12 triangles")
        self.press("r C")
        self.see("--fineness 0.03125")

    def test_a_cutaway_is_moved_and_its_cap_leads_to_a_row(self):
        self.start(self.write("""proc main() -> (model: Model) {
    model = [shell, core]
    shell = cube(frame((2, 2, 2)))
    core = sphere(frame(at: (0, 0, 0.5)))
}
"""), "--view", "front", showing="triangles")
        self.press("Tab X y")
        self.see("Cutaway: -Y=52.5%")
        self.press("C")
        self.see("--cutaway -Y=52.5%")
        self.press("Esc c Enter")
        self.see("Made by 'core'")

    def test_a_mesh_has_the_details_of_the_view(self):
        self.start(self.procedure("detail(frame(), 0.5, empty(), cube(frame()))"), showing="12 triangles")
        self.press("Tab M Enter")
        self.see(r"Wrote \S*case.stl")
        self.assertEqual((self.folder / "case.stl").stat().st_size, 84 + 50 * 12)
