"""Seeded random keys, sent to the real editor. CORBEL_SEEDS=N tries more of them."""
import os
import random
import re
from collections import Counter

from harness import EXAMPLES
from tui.drive import EditorCase, typed

SEEDS = range(int(os.environ.get("CORBEL_SEEDS", 6)))
FILES = ["table", "tree", "array", "colours", "apartments", "menger"]
MOVES = ["j", "j j", "j j j j", "k", "k k k", "l l", "l l j", "h", "G k", "Home", "g Enter", "b", "U Enter", "]"]
WORDS = ["a", "e", "re", "cu", "sp", "mo", "x", "fresh", "other", "2", "0.5", "?", "é"]
EXPRESSIONS = ["1", "(1,2,3)", "frame()", "[1,", "?", "nothing", "1//c", "[i*2", "-Z", '"a"', "empty()", "1)"]


def any_edit(chance):
    down = " Down" * chance.randrange(6)
    return chance.choice([
        chance.choice("+ - > < . , x d J K o y p v L A s f ! u Ctrl-R".split()),
        f"{chance.choice('a a i r w t Enter'.split())}{down} Enter",
        f"{chance.choice('a i r w n P E /'.split())} {chance.choice(WORDS)} Enter",
        f"{chance.choice('IO')} {chance.choice(WORDS)} Enter{down} Enter",
        f"e Ctrl-U {chance.choice(EXPRESSIONS)} Tab Enter",
        f"Shift-Tab {chance.choice('j k k'.split())} {chance.choice('a y n d'.split())} {chance.choice(WORDS)} Enter",
        "Tab c j l Enter m",
        f"N {chance.choice(WORDS)} = {chance.choice(EXPRESSIONS)} Enter",
        chance.choice(["^", "^ \\", "l )", "l j (", "# Enter", "Ctrl-G"]),
    ])


def any_refactoring(chance):
    name = "".join(chance.choices("CFHQTVW", k=6))  # harmless as commands, should no prompt open
    return chance.choice([f"n {name} Enter", f"P {name} Enter", f"E {name} Enter", f"v j j E {name} Enter", "L",
                          ":move-down Enter", f"Shift-Tab n {name} Enter", f"I {name} Enter Enter"])


def any_edit_but_deleting(chance):
    """Names are harmless as commands, should no prompt open."""
    down = " Down" * chance.randrange(4)
    return chance.choice([any_refactoring(chance), any_refactoring(chance), chance.choice("+ - x x J K o y p L A ~".split()),
                          f"{chance.choice('a i r w t'.split())}{down} Enter", "R Ctrl-U Enter", "e Ctrl-U 1 Enter"])


def commented_throughout(text, chance):
    """With a comment of its own at many of the places where one can stand."""
    text = re.sub(r"//.*", "", text)
    text = re.sub(r'"[^"]*"|(, |\(| = | \* )(?=[^\n]*\))', lambda at: at[0] + "//@\n" * (bool(at[1]) and chance.random() < 0.3), text)
    text = re.sub(r"(?<!@)\n", lambda _: chance.choice(["\n", " //@\n", "\n    //@\n"]), text)
    numbers = iter(range(len(text)))
    return re.sub("@", lambda _: f" note {next(numbers)}.", text)


def safely(keys):
    """When a prompt does not open, what is typed for it runs as commands. It must not quit."""
    return typed(f"{keys} Esc Esc")


class RandomEdits(EditorCase):
    def original(self, seed):
        self.write((EXAMPLES / "colours.corbel").read_bytes(), "colours.corbel")
        text = (EXAMPLES / f"{FILES[seed % len(FILES)]}.corbel").read_bytes()
        return text.replace(b"\n", b"\r\n") if seed % 4 == 3 else text

    def test_saving_reading_back_and_undoing_agree(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                chance = random.Random(seed)
                path = self.write(self.original(seed), f"{seed}.corbel")
                terminal = self.terminal(path.name, "--timeout", "2", "--memory", "200M")
                for _ in range(150):
                    terminal.send(safely(f"{chance.choice(MOVES)} Esc {any_edit(chance)}"))
                terminal.send("Ctrl-R " * 900 + f":save-as Enter edited{seed} Enter " + "u " * 900 +
                              f":save-as Enter undone{seed} Enter " + "Ctrl-R " * 900 +
                              f":save-as Enter redone{seed} Enter Ctrl-S q")
                self.assertEqual(terminal.finish(), 0, terminal.errors)
                edited, undone, redone = ((self.folder / f"{name}{seed}.corbel").read_bytes()
                                          for name in ("edited", "undone", "redone"))
                self.assertNotEqual(edited, undone)
                self.assertEqual(undone, self.original(seed))
                self.assertEqual(redone, edited)
                self.assertEqual(edited.count(b"\r\n"), edited.count(b"\n") if seed % 4 == 3 else 0)
                self.corbel("fmt", f"edited{seed}.corbel")  # which refuses a file that does not parse

    def test_no_edit_but_deleting_loses_a_comment(self):
        notes = lambda text: Counter(re.findall(r"// note \d+\.", text))
        for seed in SEEDS:
            with self.subTest(seed=seed):
                chance = random.Random(seed)
                self.original(seed)
                before = commented_throughout((EXAMPLES / f"{FILES[seed % len(FILES)]}.corbel").read_text(), chance)
                self.corbel("check", self.write(before))
                keys = " ".join(f"{chance.choice(MOVES)} Esc {any_edit_but_deleting(chance)} Esc Esc" for _ in range(120))
                after = self.edited(before, keys)
                self.assertNotEqual(after, before)
                self.assertEqual(notes(before) - notes(after), Counter())
                self.corbel("fmt", "case.corbel")

    def test_refactoring_keeps_the_result(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                chance = random.Random(seed)
                before = self.evaluate(self.write(self.original(seed)))
                keys = " ".join(f"{chance.choice(MOVES)} Esc {any_refactoring(chance)} Esc Esc" for _ in range(60))
                after = self.edited(self.original(seed), keys)
                self.assertNotEqual(after.encode(), self.original(seed))
                root = re.search(r"^proc (\w+)", after, re.M)[1]
                self.assertCountEqual(self.evaluate("case.corbel", "--proc", root).values(), before.values(), after)
