"""Includes point down the layers, and the lower ones keep out of the terminal."""
import re
import unittest

from harness import ROOT

LAYERS = """src/corbel.h src/base src/os src/maths src/model src/mesh src/solid src/font src/io src/ops src/syntax src/check src/edit src/import src/compile
    src/vm src/detail src/scene raster/image raster/camera raster/draw/kernels.h raster/draw raster/light raster/kernels
    raster/render raster/encode raster/view src/api tui/term tui/editor tui/cli""".split()


def layer_of(path):
    return LAYERS.index(max((layer for layer in LAYERS if path.startswith(layer)), key=len))


def sources(*folders):
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*.[ch]")):
            yield path.relative_to(ROOT).as_posix(), path.read_text()


def includes(text):
    return re.findall(r'^#include "(.*)"', text, re.M)


class Layers(unittest.TestCase):
    def test_includes_point_down(self):
        upward = [f"{path} includes {included}" for path, text in sources("src", "raster", "tui")
                  for included in includes(text) if layer_of(included) > layer_of(path)]
        self.assertEqual(upward, [])

    def test_headers_form_no_loop(self):
        waiting = {path: set(includes(text)) for path, text in sources("src", "raster", "tui")}
        while ready := [path for path, needs in waiting.items() if not needs & waiting.keys()]:
            for path in ready:
                del waiting[path]
        self.assertEqual(list(waiting), [])

    def test_the_terminal_programs_modules_form_no_circle(self):
        waiting = {}
        for path, text in sources("tui"):
            waiting.setdefault(path[:-2], set()).update(name[:-2] for name in includes(text) if name[:-2] != path[:-2])
        while ready := [module for module, needs in waiting.items() if not needs & waiting.keys()]:
            for module in ready:
                del waiting[module]
        self.assertEqual(list(waiting), [])

    def test_the_engine_neither_prints_nor_exits(self):
        forbidden = re.compile(r"curses\.h|\bstderr\b|\b(printf|puts|putchar|perror|exit|abort)\(")
        self.assertEqual([path for path, text in sources("src", "raster") if forbidden.search(text)], [])
