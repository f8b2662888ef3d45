"""Replays the tutorial key by key."""
import re

from harness import ROOT
from tui.drive import EditorCase


class Tutorial(EditorCase):
    def test_the_keys_make_the_file_that_it_shows(self):
        page = (ROOT / "doc/tutorial.md").read_text()
        terminal = self.terminal("table.corbel")
        terminal.send(" ".join(re.findall(r"(?m)^\| `([^`]+)` \|", page)))
        self.assertEqual(terminal.finish(), 0, terminal.errors)
        self.assertEqual((self.folder / "table.corbel").read_text(), re.search(r"(?s)```corbel\n(.*?)```", page)[1])
        for command in re.findall(r"(?m)^    corbel ((?:render|export) .*)", page):
            self.corbel(*command.split())
            self.assertGreater((self.folder / command.split()[-1]).stat().st_size, 1000)
