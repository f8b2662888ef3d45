"""Nothing is lost: saving, the journal, and changes made by others."""
import os
import re
import shutil
import signal
import unittest

from harness import EXAMPLES, TABLE
from tui.drive import EditorCase

TEXT = TABLE.read_text()
NUDGED = TEXT.replace("top: Float = 0.04", "top: Float = 0.05")
NUDGE = "/top Enter +"


def fnv(data):
    value = 0xcbf29ce484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001b3 % 2**64
    return f"{value:016x}"


class Safety(EditorCase):
    def journals(self):
        return list(self.folder.glob("state/corbel/*.journal"))

    def saved(self, text, name="case.corbel"):
        self.eventually(lambda: (self.folder / name).exists() and (self.folder / name).read_text() == text)

    def test_a_save_keeps_all_but_the_edit(self):
        for form in (lambda text: "\ufeff" + text.replace("\n", "\r\n")), (lambda text: text.replace("    ", "\t").rstrip()):
            self.assertEqual(self.edited(form(TEXT), NUDGE), form(NUDGED))

    def test_a_save_keeps_the_mode_and_the_link(self):
        real = self.write(TEXT, "deep/real.corbel")
        real.chmod(0o640)
        (self.folder / "case.corbel").symlink_to(real)
        self.assertEqual(self.edited(TEXT, NUDGE), NUDGED)
        self.assertTrue((self.folder / "case.corbel").is_symlink())
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)
        self.assertEqual(os.listdir(real.parent), ["real.corbel"])

    def test_a_save_keeps_hard_links(self):
        os.link(self.write(TEXT), self.folder / "twin.corbel")
        for keys in NUDGE, "/slab Enter n s Enter", "/slab Enter n a_longer_name Enter":
            edited = self.edited(TEXT, keys)
            self.assertNotEqual(edited, TEXT)
            self.assertEqual((self.folder / "twin.corbel").read_text(), edited)

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file away")
    def test_a_save_keeps_the_owner_and_the_group(self):
        path = self.write(TEXT)
        os.chown(path, 1234, 5678)
        self.assertEqual(self.edited(TEXT, NUDGE), NUDGED)
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), (1234, 5678))

    def test_a_save_keeps_extended_attributes(self):
        path = self.write(TEXT)
        try:
            os.setxattr(path, "user.note", b"mine")
        except OSError:
            self.skipTest("this file system has none")
        self.assertEqual(self.edited(TEXT, NUDGE), NUDGED)
        self.assertEqual(os.getxattr(path, "user.note"), b"mine")

    def test_a_save_goes_through_dangling_links(self):
        (self.folder / "deep").mkdir()
        (self.folder / "case.corbel").symlink_to("deep/next.corbel")
        (self.folder / "deep/next.corbel").symlink_to("real.corbel")
        terminal = self.terminal("case.corbel")
        terminal.send("a cube Enter Ctrl-S q")
        self.assertEqual(terminal.finish(), 0)
        self.assertTrue((self.folder / "case.corbel").is_symlink())
        self.assertIn("cube", (self.folder / "deep/real.corbel").read_text())

    def test_a_failed_save_keeps_the_file_and_the_edits(self):
        text = TEXT + "//" + "long " * 1000
        path = self.write(text)
        self.start(path.name, before="ulimit -f 1;")
        self.press(NUDGE + " Ctrl-S")
        self.see("Not saved")
        self.press("q y")
        self.see(r"unsaved[\s\S]*top +: 0.05[\s\S]*Not saved")
        self.assertEqual(path.read_text(), text)

    def test_quitting_asks(self):
        for answer, wanted in ("n", TEXT), ("Esc q y", NUDGED):
            path = self.write(TEXT)
            terminal = self.terminal(path.name)
            terminal.send(f"{NUDGE} q {answer}")
            self.assertEqual(terminal.finish(), 0)
            self.assertEqual(path.read_text(), wanted)
            self.assertEqual(self.journals(), [])

    def test_a_file_without_a_name_gets_one_and_overwrites_nothing_unasked(self):
        self.write(TEXT)
        self.start()
        self.press("a cube Enter Ctrl-S case Enter")
        self.see("case.corbel exists already")
        self.press("n Ctrl-S box Enter")
        self.see("Saved box.corbel")
        self.assertEqual(self.evaluate("box.corbel")["model"]["triangles"], 12)
        self.saved(TEXT)

    def test_recovery(self):
        for number in signal.SIGKILL, signal.SIGHUP, signal.SIGTERM:
            with self.subTest(signal=number):
                path = self.write(TEXT)
                terminal = self.terminal(path.name)
                terminal.send(NUDGE)
                self.eventually(lambda: terminal.pump() and self.journals())
                terminal.process.send_signal(number)
                terminal.finish()
                self.assertEqual(path.read_text(), TEXT)
                for keys in "Esc q", "Enter Ctrl-S q":
                    terminal = self.terminal(path)
                    terminal.wait_for(b"recover")
                    terminal.send(keys)
                    self.assertEqual(terminal.finish(), 0)
                self.assertEqual(path.read_text(), NUDGED)
                self.assertEqual(self.journals(), [])

    def test_a_journal_of_format_1_is_read(self):
        path = self.write(TEXT)
        self.write("corbel journal 1 0000000000000000\n" + NUDGED, f"state/corbel/{fnv(bytes(path.resolve()))}-1-1.journal")
        self.start(path.name, showing=r"has changed since")
        self.press("d Ctrl-R Ctrl-S")
        self.saved(NUDGED)

    def killed_after(self, keys, name, **settings):
        terminal = self.terminal(name, **settings)
        terminal.send(keys)
        self.eventually(lambda: terminal.pump() and list(self.folder.rglob("*.journal")))
        terminal.process.kill()
        terminal.finish()

    def is_offered(self, *words, **settings):
        terminal = self.terminal(*words, **settings)
        terminal.wait_for("╭".encode())
        terminal.send("Esc q")
        self.assertEqual(terminal.finish(), 0)
        return b"earlier editor" in terminal.output

    def test_a_running_editors_journal_is_left_alone(self):
        path = self.write(TEXT)
        (self.folder / "link.corbel").symlink_to(path)
        first = self.terminal(path.name)
        second = self.terminal("link.corbel")
        second.wait_for(b"elsewhere")
        first.send(NUDGE)
        self.eventually(lambda: first.pump() and self.journals())
        self.assertFalse(self.is_offered(path))
        second.send(NUDGE + " Ctrl-S q")
        first.process.send_signal(signal.SIGSTOP)
        self.assertEqual(second.finish(), 0)
        self.assertFalse(self.is_offered(path))
        self.assertEqual(len(self.journals()), 1, "though it matches the file")
        first.process.kill()
        first.finish()
        path.write_text(TEXT)
        last = self.terminal(path)
        last.wait_for(b"earlier editor")
        self.assertNotIn(b"elsewhere", last.output)

    def test_each_mesh_has_its_own_journal(self):
        for name in "a.stl", "b.stl":
            self.corbel("export", TABLE, "-o", name)
        self.killed_after("a cube Enter", "a.stl")
        self.assertEqual([self.is_offered(*words) for words in (["b.stl"], [], ["a.stl"])], [False, False, True])

    def test_a_meshs_journal_under_its_folders_name_is_found(self):
        for name in "a.stl", "b.stl":
            self.corbel("export", TABLE, "-o", name)
        self.killed_after("a cube Enter", "a.stl")
        self.journals()[0].rename(self.folder / f"state/corbel/{fnv(bytes(self.folder.resolve()) + b'/')}-1-1.journal")
        self.assertEqual([self.is_offered(name) for name in ("b.stl", "a.stl")], [False, True])

    def test_a_relative_state_folder_is_only_read(self):
        env = {"XDG_STATE_HOME": "state", "HOME": str(self.folder / "home")}
        self.killed_after(NUDGE, self.write(TEXT), env=env)
        self.assertFalse((self.folder / "state").exists())
        self.assertTrue(self.is_offered("case.corbel", env=env))
        (self.folder / "home/.local/state").rename(self.folder / "state")
        self.assertTrue(self.is_offered("case.corbel", env=env))

    def test_a_hang_up_without_a_journal(self):
        self.write("in the way", "state")
        for name, spare, said in [("case.corbel", "none", "case.corbel.unsaved-"), ("none/case.corbel", ".", "/corbel-"),
                                  ("none/case.corbel", "none", "edits are lost")]:
            env = {"TMPDIR": str(self.folder / spare)}
            terminal = self.terminal(name, env=env)
            terminal.send("a cube Enter")
            terminal.wait_for(b"Save often")
            terminal.process.send_signal(signal.SIGHUP)
            self.assertEqual(terminal.finish(), 1)
            self.assertIn(said, terminal.errors)
            self.assertEqual(self.is_offered(name, env=env), "lost" not in said)

    def test_a_deleted_file_is_unsaved(self):
        path = self.write(TEXT)
        self.start(path.name)
        path.unlink()
        self.see(r"unsaved[\s\S]*has been deleted")
        self.eventually(self.journals)
        path.write_text(TEXT)
        self.eventually(lambda: "unsaved" not in self.screen() and not self.journals())
        path.rename(self.folder / "moved")
        self.press("q y")
        self.see("status=0")
        self.saved(TEXT)

    def test_an_unreadable_file_is_not_overwritten_unasked(self):
        path = self.write(TEXT)
        self.start(path.name)
        os.truncate(path, 1 << 30)
        self.see("Cannot read case.corbel")
        self.press("Ctrl-S")
        self.see("cannot be read")
        self.press("n q n")
        self.see("status=0")
        self.assertEqual(path.stat().st_size, 1 << 30)

    def test_a_folder_that_is_made_anew_is_followed(self):
        self.start(self.write(TEXT, "work/case.corbel"))
        for name in "plate", "sheet":
            shutil.rmtree(self.folder / "work")
            self.see("deleted")
            self.write(TEXT.replace("slab", name), "work/case.corbel")
            self.see(name)

    def test_a_used_file_that_was_missing_is_found(self):
        self.start(self.write('use "parts/used.corbel"\nproc main() -> (n: Int) {\n    n = count_of()\n}\n').name, showing="cannot find")
        self.write("proc count_of() -> (n: Int) {\n    n = 4321\n}\n", "parts/used.corbel")
        self.see("4,?321")

    def test_loaded_meshes_and_their_materials_are_followed(self):
        mesh = "mtllib part.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 {}\nf 1 2 3\n"
        self.write('proc main() -> (model: Model, tall: Int) {\n    model = load("part.obj")\n'
                   "    tall = 700 + round(size(bounds(model)).z)\n}\n")
        self.write("newmtl a\nKd 1 0 0\n", "part.mtl")
        self.start("case.corbel", "--colours", "24bit", showing="cannot read")
        for height in 2, 1:
            self.write(mesh.format(height), "part.obj")
            self.see(f"70{height}")
        self.write("newmtl a\nKd 0 1 0\n", "part.mtl")
        self.eventually(lambda: any(int(green) > 3 * int(red) + 60 for red, green in re.findall(r"48;2;(\d+);(\d+)", self.screen("-e"))))

    def test_a_cache_is_followed(self):
        self.write((EXAMPLES / "crates.corbel").read_bytes(), "crates.corbel")
        self.start("crates.corbel", columns=160, showing="triangles")
        self.write("frame,object\nnonsense\n", "crates.csv")
        self.see("stale")
        self.write("frame,object,x,y,z,qw,qx,qy,qz\n2,ball,0,0,3,1,0,0,0\n", "crates.csv")
        self.eventually(lambda: "stale" not in self.screen())

    def test_changes_on_disk(self):
        path = self.write(TEXT)
        self.start(path.name)
        self.write(TEXT.replace("slab", "plate"), "swap").rename(path)
        self.see("plate")
        self.press(NUDGE)
        self.see("unsaved")
        path.write_text(TEXT.replace("slab", "sheet"))
        self.see("Changed on disk")
        self.press("Esc Ctrl-S")
        self.see("Overwrite")
        self.press("n")
        path.write_text(TEXT.replace("slab", "lid"))
        self.see("Changed on disk")
        self.press("r")
        self.see("lid")
        self.press("u Ctrl-S")
        self.saved(NUDGED.replace("slab", "plate"))

    def test_a_used_file_is_followed(self):
        used = self.write("proc count_of() -> (n: Int) {\n    n = 41\n}\n", "parts/used.corbel")
        self.start(self.write('use "parts/used.corbel"\nproc main() -> (n: Int) {\n    n = count_of()\n}\n').name, showing="41")
        used.write_text(used.read_text().replace("41", "97"))
        self.see("97")

    def test_a_file_that_cannot_be_understood_is_left_alone(self):
        for text in b"corbel 2\nnew things\n", b"proc caf\xe9() -> (n: Int) {\n}\n":
            path = self.write(text)
            terminal = self.terminal(path.name)
            terminal.send("j l a Esc Tab Tab Tab j Ctrl-S q")
            self.assertEqual(terminal.finish(), 0, terminal.errors)
            self.assertEqual(path.read_bytes(), text)
