"""Runs the built program, which CORBEL names. Each test gets an empty folder."""
import json
import os
import resource
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = str(Path(os.environ.get("CORBEL", ROOT / "build/corbel")).resolve())
EXAMPLES = ROOT / "procs/examples"
TABLE = EXAMPLES / "table.corbel"
LOTS = ROOT / "tests/bench/lots.corbel"
MENGER = ROOT / "tests/bench/menger.corbel"
SANITIZED = bool(os.environ.get("CORBEL_SANITIZED"))


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, text, name="case.corbel"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def corbel(self, *words, status=0, stack=None, env=None, stdin=b""):
        def limit():
            if stack:
                resource.setrlimit(resource.RLIMIT_STACK, (stack, stack))

        result = subprocess.run([PROGRAM, *map(str, words)], cwd=self.folder, input=stdin, timeout=120,
                                capture_output=True, preexec_fn=limit, env={**os.environ, **(env or {})})
        result.err = result.stderr.decode()
        if status is not None:
            self.assertEqual(result.returncode, status, result.err)
        return result

    def evaluate(self, path, *words, **settings):
        return json.loads(self.corbel("eval", path, "--json", *words, **settings).stdout)

    def procedure(self, expression, kind="Model", rows=""):
        """A file whose one output, `result`, is the expression."""
        uses = 'use "std/parts.corbel" as parts\nuse "std/curves.corbel" as curves\n'
        return self.write(f"{uses}proc main() -> (result: {kind}) {{\n result = {expression}\n{rows}\n}}\n")

    def value(self, expression, *words, rows=""):
        return self.evaluate(self.procedure(expression, "Any", rows), *words)["result"]

    def triangles(self, *words):
        """The corners of each triangle of the exported STL."""
        data = self.corbel("export", *words, "-o", "-").stdout
        self.assertFalse(data.startswith(b"solid"))
        self.assertEqual(len(data), 84 + 50 * struct.unpack_from("<I", data, 80)[0])
        return [(record[3:6], record[6:9], record[9:12]) for record in struct.iter_unpack("<12fH", data[84:])]

    def solid(self, model):
        triangles = self.triangles(self.procedure(model))
        self.assertTrue(is_closed(triangles), model)
        return triangles

    def picture(self, *words, size="96x72"):
        return read_png(self.corbel("render", *words, "--size", size, "-o", "-").stdout)

    def refused(self, *words, saying, status=1, **settings):
        result = self.corbel(*words, status=status, **settings)
        self.assertRegex(result.err, saying)
        return result


def read_png(data):
    """The rows of (r, g, b, a) in a PNG as Corbel writes it: 8 bits, with the filters None and Up."""
    chunks, at = {}, 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + length]
        at += length + 12
    width, height, _, colour_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    size = 4 if colour_type == 6 else 3
    raw, stride = zlib.decompress(chunks[b"IDAT"]), width * size + 1
    above, rows = bytes(stride - 1), []
    for y in range(height):
        line = raw[y * stride + 1:(y + 1) * stride]
        assert raw[y * stride] in (0, 2)
        if raw[y * stride] == 2:
            line = bytes((a + b) & 255 for a, b in zip(line, above))
        rows.append([(*line[x:x + size], 255)[:4] for x in range(0, len(line), size)])
        above = line
    return rows


def volume(triangles):
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for a, b, c in triangles for i in range(3)) / 6


def is_closed(triangles):
    edges = [(t[i], t[(i + 1) % 3]) for t in triangles for i in range(3)]
    return sorted(edges) == sorted((b, a) for a, b in edges)


def differing(first, second, by=0):
    """The share of two pictures' pixels that differ by more than so much in a channel."""
    pairs = [pair for rows in zip(first, second, strict=True) for pair in zip(*rows, strict=True)]
    return sum(max(abs(p - q) for p, q in zip(*pair)) > by for pair in pairs) / len(pairs)
