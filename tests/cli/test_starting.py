"""What a newcomer reaches for first: new, examples and describe."""
import json
import re

from harness import EXAMPLES, TABLE, Case


class Starting(Case):
    def test_a_new_file_is_canonical_and_builds(self):
        self.corbel("new", "first")
        self.corbel("fmt", "--check", "first.corbel")
        self.assertEqual(self.evaluate("first.corbel")["model"]["bounds"], [[-0.5, -0.5, 0], [0.5, 0.5, 2]])

    def test_nothing_is_overwritten(self):
        for name, words in ("a.corbel", []), ("colours.corbel", ["--from", "tree"]), ("a.csv", ["--from", "crates"]):
            path = self.write("precious", name)
            self.refused("new", "a.corbel", *words, saying=f"'{name}' exists already")
            self.assertEqual([each.read_text() for each in self.folder.iterdir()], ["precious"])
            path.unlink()

    def test_wrong_names(self):
        for words, saying in ((["a.stl"], "ends in .corbel"), (["a", "--from", "tabel"], "did you mean 'table'"),
                              (["colours", "--from", "tree"], "choose another name")):
            self.refused("new", *words, saying=saying, status=2)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_every_example_can_be_copied_and_drawn(self):
        listing = self.corbel("examples").stdout.decode().split("\n\n")[0]
        self.assertLessEqual(max(map(len, listing.splitlines())), 80)
        names = re.findall(r"(?m)^(\w+) +\w", listing)
        self.assertEqual(sorted(names), sorted(["city", *(path.stem for path in EXAMPLES.glob("*.corbel"))]))
        for name in set(names) - {"forever"}:
            self.corbel("new", f"my_{name}", "--from", name)
            original = self.corbel("examples", name).stdout.decode().strip()
            first, copy = (self.corbel("render", path, "--frame", 40, "--cells", "30x10") for path in (original, f"my_{name}.corbel"))
            self.assertEqual((copy.stdout, copy.err), (first.stdout, ""), name)

    def test_describe(self):
        (table,) = json.loads(self.corbel("describe", TABLE, "--json").stdout)
        self.assertEqual((table["name"], table["root"], table["help"]), ("table", True, "A table that fills its frame."))
        self.assertEqual(table["inputs"][1], {"name": "top", "type": "Float", "default": "0.04", "low": "0.01", "high": "0.2",
                                              "help": "thickness of the top"})
        self.assertEqual(table["outputs"], [{"name": "model", "type": "Model"}])

    def test_comments_stay_text(self):
        path = self.write('// a "b" \x1b[2J ' + "é" * 90 + '\nproc f(\n n: Int,  // \x1b]0;x\x07\n) -> (r: Int) {\n r = n\n}\n')
        self.assertNotRegex(self.corbel("describe", path).stdout.decode(), "[\x1b\x07]")
        self.assertEqual(json.loads(self.corbel("describe", path, "--json").stdout)[0]["inputs"][0]["help"], "\x1b]0;x\x07")
