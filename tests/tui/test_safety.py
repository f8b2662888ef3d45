"""Nothing is lost: saving, the journal, and changes made by others."""
import os
import signal
import unittest

from harness import TABLE
from tui.drive import EditorCase

TEXT = TABLE.read_text()
NUDGED = TEXT.replace("top: Float = 0.04", "top: Float = 0.05")
NUDGE = "/top Enter +"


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
        name = 0xcbf29ce484222325
        for byte in bytes(path.resolve()):
            name = (name ^ byte) * 0x100000001b3 % 2**64
        self.write("corbel journal 1 0000000000000000\n" + NUDGED, f"state/corbel/{name:016x}-1-1.journal")
        self.start(path.name, showing=r"has changed since")
        self.press("d Ctrl-R Ctrl-S")
        self.saved(NUDGED)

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
