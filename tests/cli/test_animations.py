"""Runs of pictures as one animated PNG."""
import struct
import zlib

from harness import EXAMPLES, TABLE, Case


def chunks_of(data):
    at = 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        assert zlib.crc32(data[at + 4:at + 8 + length]) == struct.unpack_from(">I", data, at + 8 + length)[0]
        yield kind, data[at + 8:at + 8 + length]
        at += length + 12


class Animations(Case):
    def test_it_holds_the_pictures_that_files_would(self):
        for words, count, seconds in (([EXAMPLES / "crane.corbel", "--frames=1..21:10", "--fps=25", "--size=320x240"], 3, 0.4),
                                      ([TABLE, "--turntable=2", "--background=transparent", "--size=48x40"], 2, 1 / 24)):
            chunks = list(chunks_of(self.corbel("render", *words, "--quality=draft", "--animate", "-o", "-").stdout))
            self.corbel("render", *words, "--quality=draft", "-o", f"{count}-%03d.png")
            self.assertEqual((dict(chunks)[b"acTL"], chunks[-1][0]), (struct.pack(">II", count, 0), b"IEND"))
            numbers = [int.from_bytes(data[:4], "big") for kind, data in chunks if kind in (b"fcTL", b"fdAT")]
            self.assertEqual(numbers, list(range(len(numbers))))
            frames = []
            for kind, data in chunks:
                if kind == b"fcTL":
                    self.assertAlmostEqual(int.from_bytes(data[20:22], "big") / int.from_bytes(data[22:24], "big"), seconds)
                    frames.append(b"")
                elif kind in (b"IDAT", b"fdAT"):
                    frames[-1] += data[4 * (kind == b"fdAT"):]
            self.assertEqual(frames, [b"".join(data for kind, data in chunks_of(path.read_bytes()) if kind == b"IDAT")
                                      for path in sorted(self.folder.glob(f"{count}-*.png"))])

    def test_a_frame_that_fails_leaves_the_old_file(self):
        old = self.write("old", "a.png")
        self.refused("render", self.procedure("cube(frame(at: (1 / (now() - 2), 0, 0)))"), "--frames=1..3", "--size=32x32", "--animate", "-o", old,
                     saying="division by zero")
        self.assertEqual(old.read_text(), "old")
        for words in ["-o", "a.png"], ["--turntable=2"], ["--turntable=2", "-o", "%d.png"]:
            self.refused("render", TABLE, "--animate", *words, saying="--animate needs", status=2)
