"""libcorbel as a host meets it: installed, found by pkg-config, and known only by its header."""
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from faults import test_faults as faults
from harness import EXAMPLES, PROGRAM, ROOT, SANITIZED, TABLE, Case, read_png

HERE = Path(__file__).resolve().parent
BUILD = Path(PROGRAM).parent
STAGE = tempfile.TemporaryDirectory()
PREFIX = Path(STAGE.name)
ENVIRONMENT = {**os.environ, "LD_LIBRARY_PATH": str(PREFIX / "lib"), "PKG_CONFIG_PATH": str(PREFIX / "lib/pkgconfig")}


def run(*words, **settings):
    result = subprocess.run([*map(str, words)], capture_output=True, text=True, timeout=300, **{"env": ENVIRONMENT, **settings})
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def setUpModule():
    if not shutil.which("pkg-config"):
        raise unittest.SkipTest("it needs pkg-config")
    unittest.addModuleCleanup(STAGE.cleanup)
    run("make", "-C", BUILD, "install-exec-local", "install-includeHEADERS", "install-pkgconfigDATA",
        f"libdir={PREFIX}/lib", f"includedir={PREFIX}/include", env={**os.environ, "MAKEFLAGS": ""})


def example(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "doc/library.md").read_text(), re.S)[1]


class LibraryCase(Case):
    def compile(self, source, *flags, static=False):
        found = run("pkg-config", f"--define-variable=libdir={PREFIX}/lib", f"--define-variable=includedir={PREFIX}/include",
                    "--cflags", "--libs", *["--static"] * static, "corbel")
        found = found.replace("-lcorbel", "-l:libcorbel.a") if static else found
        run(*shlex.split(os.environ.get("CC", "cc")), *shlex.split(os.environ.get("CFLAGS", "")), source, *found.split(), *flags,
            "-o", self.folder / "host")
        return self.folder / "host"


class Library(LibraryCase):
    def test_the_c_example_with_either_library(self):
        source = self.write(example("c"), "tower.c")
        for static in (False, True):
            host = self.compile(source, "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", static=static)
            self.assertEqual(run(host, cwd=self.folder), "144 triangles, 11.6 m high\n")
            self.assertEqual(len(read_png((self.folder / "tower.png").read_bytes())), 800)
            self.assertEqual("libcorbel" in run("readelf", "-d", host), not static)
            (self.folder / "tower.png").unlink()

    @unittest.skipIf(SANITIZED, "Python cannot load a sanitized library")
    def test_the_python_example(self):
        able = [python for python in (sys.executable, "/usr/bin/python3")
                if shutil.which(python) and not subprocess.run([python, "-c", "import numpy"], capture_output=True).returncode]
        if not able:
            self.skipTest("it needs NumPy")
        self.assertRegex(run(able[0], "-c", example("python")), r"^12 triangles, volume 24.0\nthe middle pixel is \[\d+, \d+, \d+, 255\]")

    def test_the_calls(self):
        subprocess.run("localedef -i de_DE -f ISO-8859-1 ./de_DE", shell=True, cwd=self.folder, capture_output=True)
        comma = {} if SANITIZED else {"LOCPATH": str(self.folder), "LC_ALL": "de_DE"}  # glibc leaks LOCPATH
        run(self.compile(HERE / "host.c", "-lcmocka", "-lm", "-pthread"), cwd=self.folder, env={**ENVIRONMENT, **comma})

    def test_only_its_own_names_are_seen_and_it_leaves_the_process_alone(self):
        declared = set(re.findall(r"\b(corbel_\w+)\(", (ROOT / "src/corbel.h").read_text())) - {"corbel_progress_function"}
        for library, flag in (("libcorbel.so", "-D"), ("libcorbel.a", "-g")):
            defined = re.findall(r"(?m)^\w+ \w (\S+)", run("nm", flag, "--defined-only", PREFIX / "lib" / library))
            self.assertEqual({name for name in defined if not name.startswith("_")}, declared)
        wanted = set(re.findall(r" U (\w+)", run("nm", "-D", PREFIX / "lib/libcorbel.so")))
        self.assertEqual(wanted & {"exit", "_exit", "stderr", "printf", "puts", "getenv", "setlocale", "sigaction", "initscr"}, set())

    def test_files_have_the_bytes_that_the_commands_give(self):
        host = self.compile(HERE / "persistent.c")
        for source in (TABLE, EXAMPLES / "crane.corbel"):
            run(host, source, "host.png", "host.glb", cwd=self.folder)
            self.corbel("render", source, "--frame=9", "--size=48x40", "-o", "command.png")
            self.corbel("export", source, "--frame=9", "-o", "command.glb")
            for ending in ("png", "glb"):
                self.assertTrue((self.folder / f"host.{ending}").read_bytes() == (self.folder / f"command.{ending}").read_bytes(), (source, ending))


@unittest.skipIf(SANITIZED, "a sanitizer needs its own allocations")
class WantOfMemory(LibraryCase, faults.FaultCase):
    def test_a_call_can_be_tried_again_after_any_allocation_fails(self):
        faults.build_failing_library()
        host = self.compile(HERE / "persistent.c")
        textured = self.write('proc main() -> (model: Model) { model = name(texture(cube(frame()), image([#ff0000, #0000ff], 2)), "a") }')
        for words in [host, EXAMPLES / "crane.corbel", "out.png", "out.ply"], [host, textured, "out.glb"]:
            def outcome(environment):
                return run(*words, cwd=self.folder, env={**ENVIRONMENT, **environment}), *[(self.folder / name).read_bytes() for name in words[2:]]

            clean = outcome({})
            for first in itertools.count(0, faults.STEP):
                self.assertTrue(outcome(self.failing("memory", first)) == clean, first)
                if not self.has_failed():
                    break
            self.assertGreater(first, 50)
