"""A project of several files in the editor. The expected texts are model-labelled."""
from tui.drive import EditorCase

MAIN = """use "parts.corbel" as parts

proc main() -> (model: Model) {
    model = [parts.post(width: 0.2), beam()]
}

// Lies on top.
proc beam() -> (model: Model) {
    model = translate(parts.post(0.3), (0, 0, lift()))
}

proc lift() -> (height: Float) {
    height = 1.0
}
"""
PARTS = """proc post(width: Float = 0.1, sides: Int = 4) -> (model: Model) {
    model = cylinder(frame((width, width, 1)), sides)
}
"""
MORE_SIDES = PARTS.replace("= 4", "= 5")


class Files(EditorCase):
    def setUp(self):
        super().setUp()
        self.parts = self.write(PARTS, "parts.corbel")

    def test_a_used_file_is_edited_with_the_roots_picture_live(self):
        self.start(self.write(MAIN).name, showing="main 24 triangles")
        self.press("/sides Enter +")
        self.see("main 32 triangles")
        self.see(r"parts.corbel \*")
        self.press("e 6")
        self.see("main 40 triangles")
        self.assertEqual(self.parts.read_text(), PARTS)
        self.press("Esc Ctrl-S")
        self.see("Saved parts.corbel")
        self.assertEqual(self.parts.read_text(), MORE_SIDES)

    def test_renames_cross_files_and_are_undone_in_one_step(self):
        keys = "/width Enter n side Enter Shift-Tab n pillar Enter"
        self.assertEqual(self.edited(MAIN, keys + " u u"), MAIN)
        self.assertEqual(self.parts.read_text(), PARTS)
        self.assertEqual(self.edited(MAIN, keys + " u u Ctrl-R Ctrl-R"), MAIN.replace("width", "side").replace("post", "pillar"))
        self.assertEqual(self.parts.read_text(), PARTS.replace("width", "side").replace("post", "pillar"))

    def test_removing_an_input_mends_the_calls_in_other_files(self):
        self.assertEqual(self.edited(MAIN, "/width Enter d"), MAIN.replace("width: 0.2", "").replace("0.3", ""))

    def test_moving_a_procedure_writes_the_uses(self):
        before = self.corbel("eval", self.write(MAIN)).stdout
        (self.folder / "sub").mkdir()
        moved = self.edited(MAIN, "Shift-Tab j m another Enter sub/top-part Enter")
        self.assertIn('use "sub/top-part.corbel" as top_part\n', moved)
        self.assertNotIn("Lies on top", moved)
        self.assertEqual((self.folder / "sub/top-part.corbel").read_text(),
                         'corbel 1\n\nuse "../parts.corbel" as parts\nuse "../case.corbel" as case\n\n// Lies on top.\n'
                         "proc beam() -> (model: Model) {\n    model = translate(parts.post(0.3), (0, 0, case.lift()))\n}\n")
        self.assertEqual(self.corbel("eval", "case.corbel").stdout, before)

    def test_a_plain_use_stays_plain(self):
        plain = MAIN.replace(" as parts", "").replace("parts.post", "post")
        lift = plain[plain.index("\nproc lift"):]
        self.assertEqual(self.edited(plain, "Shift-Tab j j m parts Enter"), plain.replace(lift, ""))
        self.assertEqual(self.parts.read_text(), PARTS + lift)

    def test_an_installed_procedure_is_only_copied(self):
        self.assertEqual(self.edited(MAIN, "Ctrl-P helix Enter d"), MAIN)
        self.assertIn("proc stair", self.edited(MAIN, "Ctrl-P stair Enter Shift-Tab c case Enter"))
        self.corbel("check", "case.corbel")

    def test_a_new_file_is_offered_to_the_others(self):
        text = self.edited(MAIN, "Ctrl-O another Enter roof Enter y Ctrl-P main Enter a roof.roof Enter")
        self.assertIn('use "roof.corbel" as roof', text)
        self.corbel("check", "case.corbel")

    def test_every_file_is_recovered(self):
        terminal = self.terminal(self.write(MAIN).name)
        terminal.send("/sides Enter + Ctrl-P lift Enter Shift-Tab m another Enter sums Enter")
        terminal.wait_for(b"Moved")
        terminal.settle(0.3)
        terminal.process.kill()
        terminal.finish()
        self.assertIn("sums.lift()", self.edited(MAIN, "Enter"))
        self.assertEqual(self.parts.read_text(), MORE_SIDES)
        self.assertIn("proc lift", (self.folder / "sums.corbel").read_text())
        self.assertEqual(list(self.folder.glob("state/corbel/*.journal")), [])

    def test_an_edited_file_that_changes_on_disk_asks(self):
        self.start(self.write(MAIN).name)
        self.press("/sides Enter +")
        self.see("main 32 triangles")
        self.parts.write_text(PARTS.replace("= 4", "= 8"))
        self.see("parts.corbel has changed on disk")
        self.press("r")
        self.see("main 56 triangles")
        self.press("u q")
        self.see("unsaved edits")
        self.press("y")
        self.see("status=0")
        self.assertEqual(self.parts.read_text(), MORE_SIDES)

    def test_the_library_is_folded(self):
        self.start(self.write(MAIN).name)
        self.press("Shift-Tab")
        self.see(r"post +parts.corbel│.*\n│ ▸library: \d+ more")
        self.press("j j j j")
        self.see("read-only")

    def test_the_text_editor_opens_at_the_row(self):
        self.write('echo "$@" > asked; sed -i s/4/9/ "$3"', "my editor")
        self.start(self.write(MAIN).name, before="""EDITOR='sh "my editor" -w'""")
        self.press("/width Enter + j j Ctrl-E y")
        self.see("main 64 triangles")
        self.assertEqual((self.folder / "asked").read_text(), "-w +2 parts.corbel\n")

    def test_whole_procedures_are_pasted(self):
        pasted = 'corbel 1\r\nuse "std/parts.corbel" as std\r\n// Two.\r\nproc lift() -> (n: Int) { n = two() }\r\n' \
                 "proc two() -> (n: Int) { n = if true then 2 else lift() }"
        text = self.edited(MAIN, [f"\x1b[200~{pasted}\x1b[201~"])
        self.assertEqual(text, 'use "std/parts.corbel" as std\n' + MAIN.replace("// Lies", (
            "// Two.\nproc lift2() -> (n: Int) { n = two() }\n"
            "proc two() -> (n: Int) { n = if true then 2 else lift2() }\n\n// Lies")))
