"""What a release has offered stays: every line of interface.txt and of format1/hashes.txt holds for good.

A failure prints the lines to add for something new. A line changes only to correct a wrong result, or when a
signature gains inputs with defaults at its end. The files in format1/ never change.
"""
import hashlib
import json
import re
import shutil
import struct
from pathlib import Path

from harness import EXAMPLES, ROOT, TABLE, Case

HERE = Path(__file__).resolve().parent


def spell(pins):
    return ", ".join(f"{pin['name']}: {pin['type']}" + "..." * ("repeats" in pin) + (f" = {pin['default']}" if "default" in pin else "")
                     for pin in pins)


def signature(name, pins):
    return " ".join(f"{name}({spell(pins['inputs'])}) -> ({spell(pins['outputs'])})".split())


def keys_of(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in keys_of(item, f"{path}.{name}")}
    return {path} - {""}


class Promises(Case):
    def printed(self, *words):
        return self.corbel(*words).stdout.decode()

    def hold(self, path, lines):
        pinned = set(path.read_text().splitlines())
        self.assertEqual("\n".join(sorted(pinned - lines)), "", f"these lines of {path.name} no longer hold")
        self.assertEqual("\n".join(sorted(lines - pinned)), "", f"add these to {path.name}")

    def commands(self):
        for command in re.findall(r"(?m)^  corbel (\w+)", self.printed("--help")):
            for option in re.findall(r"(?m)^  (-\w, --\S+|    --\S+)", self.printed(command, "--help")):
                yield f"command {command} {option.strip()}"

    def option_values(self):
        """The words that the shells offer, which test_manual.py gives to the program."""
        for option, values in re.findall(r"(--[a-z-]+)\) words='(.*)'", (ROOT / "doc/completion/corbel.bash").read_text()):
            yield from (f"value {option} {value}" for value in values.split())

    def signatures(self):
        for op in json.loads(self.printed("ops", "--json")):
            yield from (signature(f"operator {op['name']}", each) for each in op["signatures"])
        for path in ROOT.glob("procs/*/*.corbel"):
            for proc in json.loads(self.printed("describe", path, "--json")):
                yield signature(f"{path.parent.name}/{path.name} {proc['name']}", proc)

    def json_keys(self):
        values = self.write('proc main() -> (frame: Frame, model: Model, scene: [Object], image: Image) {\n frame = frame()\n'
                            ' model = cube(frame)\n scene = [object(name: "NAME")]\n image = image([#000000])\n}\n')
        choices = self.write('proc main(INPUT: String = "a" in ["a", "b"]) -> (\n OUTPUT: Int, // help\n) {\n OUTPUT = 1\n}\n', "choices.corbel")
        flipped = self.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\nf 2 3 4\n", "flipped.obj")
        for words in (["eval", values], ["eval", choices, "--sweep=INPUT"], ["ops"], ["describe", TABLE], ["describe", choices],
                      ["stats", TABLE], ["stats", flipped, "--edges"],
                      ["stats", TABLE, "--size=8x8", "--heat=cost", "--heat-by=row"],
                      ["stats", TABLE, "--size=8x8", "--heat=cost", "--heat-by=procedure"],
                      ["stats", ROOT / "procs/city/city.corbel", "-Dwidth=200", "--size=32x32", "--octree=0"],
                      ["bench", EXAMPLES / "crane.corbel", "--size=8x8", "--repeat=1"],
                      ["bench", TABLE, "--size=8x8", "--repeat=1", "--fly=1"]):
            yield from (f"json {words[0]} {key}" for key in keys_of(json.loads(self.printed(*words, "--json"))))

    def json_keys_of_failures(self):
        hole = self.write("proc main(n: Int = 0) -> (model: Model) {\n model = detail(frame(), 1, cube(frame()), part(n))\n}\n"
                          "proc part(n: Int) -> (model: Model) {\n model = [cube(frame((1, 1, 1 / (1 - i + n)))) for i in range(2)]\n}\n")
        for words in [hole, "--size=32x32"], [TABLE, "absent.stl"]:
            yield from (f"json stats {key}" for key in keys_of(json.loads(self.corbel("stats", *words, "--json", status=1).stdout)))

    def json_keys_of_files(self):
        self.corbel("render", EXAMPLES / "crane.corbel", "--size=8x8", "-o", "out.png", "--camera-json=camera-json.json", "--trace=trace.json")
        for option in "camera-json", "trace":
            yield from (f"json --{option} {key}" for key in keys_of(json.loads((self.folder / f"{option}.json").read_text())))

    def library(self):
        """Its functions, and the members of its structs and enums with their places."""
        header = re.sub(r"/\*.*?\*/|^#.*?$|^extern \"C\" {", "", (ROOT / "src/corbel.h").read_text(), flags=re.S | re.M)
        body = r"typedef (\w+ \w+) {(.*?)}"
        for name, members in re.findall(body, header, re.S):
            for place, member in enumerate(filter(str.strip, re.split("[;,]", members))):
                yield " ".join(f"library {name} {place}: {member}".split())
        for function in re.findall(r"[^;}]*\([^;]*\)", re.sub(body, "", header, flags=re.S)):
            yield " ".join(f"library {function}".split())

    def test_the_interface(self):
        self.hold(HERE / "interface.txt", {*self.commands(), *self.option_values(), *self.signatures(), *self.json_keys(),
                                           *self.json_keys_of_failures(), *self.json_keys_of_files(), *self.library()})

    def digest(self, path, proc):
        """Of its values and its triangles' corners. The layout of the JSON and of the file may change."""
        words = [path, "--proc", proc["name"], "--frame=17.5", "--detail=0.5"]
        digest = hashlib.sha256(json.dumps(self.evaluate(*words), sort_keys=True).encode())
        if proc["outputs"][0]["type"] in ("Model", "[Object]"):
            for triangle in self.triangles(*words):
                digest.update(struct.pack("<9f", *sum(triangle, ())))
        return digest.hexdigest()[:16]

    def test_format_1_gives_the_same_values_and_geometry(self):
        corpus = shutil.copytree(HERE / "format1", self.folder / "format1", copy_function=shutil.copyfile)
        corpus.chmod(0o700)
        self.hold(corpus / "hashes.txt", {f"{path.name} {proc['name']} {self.digest(path, proc)}" for path in corpus.glob("*.corbel")
                                          for proc in json.loads(self.printed("describe", path, "--json"))
                                          if all("default" in pin for pin in proc["inputs"])})
