"""The files in cases/, whose expected values are model-labelled. Each states its result in comments:

    // args: WORDS          more arguments for `eval --json`
    // expect: JSON         the outputs, to 1e-5; objects may list only some keys
    // error: LINE WORDS    status 1, and an error at that line (* for any) that holds the words
"""
import json
import re
import shlex
import shutil
from pathlib import Path

from harness import Case

CASES = Path(__file__).parent / "cases"


def matches(want, got):
    if isinstance(want, dict):
        return isinstance(got, dict) and all(key in got and matches(want[key], got[key]) for key in want)
    if isinstance(want, list):
        return isinstance(got, list) and len(want) == len(got) and all(map(matches, want, got))
    if type(want) in (int, float):
        return type(got) in (int, float) and abs(want - got) <= 1e-5
    return type(want) is type(got) and want == got


def header_of(path):
    header = dict(re.findall(r"^// (args|expect|error): (.*)", path.read_text(), re.M))
    return {**header, "args": shlex.split(header.get("args", ""))}


class Cases(Case):
    def check(self, path):
        header = header_of(path)
        if "expect" in header:
            got = self.evaluate(path, *header["args"])
            self.assertTrue(matches(json.loads(header["expect"]), got), got)
            return
        line, *words = header["error"].lower().split()
        errors = self.corbel("eval", path, *header["args"], status=1).err
        place = re.escape(path.name) + ":" + (r"\d+" if line == "*" else line)
        messages = re.findall(place + r":\d+: error: (.*)", errors.lower())
        self.assertTrue(any(all(word in message for word in words) for message in messages), errors)

    def test_fmt_is_stable_and_changes_no_meaning(self):
        copy = shutil.copytree(CASES, self.folder / "cases", copy_function=shutil.copyfile)
        valid = [path for path in sorted(copy.glob("*.corbel")) if "expect" in header_of(path)]
        self.corbel("fmt", *valid)
        self.corbel("fmt", "--check", *valid)
        for path in valid:
            with self.subTest(path.name):
                self.check(path)


for case in sorted(CASES.glob("*.corbel")):
    setattr(Cases, f"test_{case.stem}", lambda self, path=case: self.check(path))
