"""Other people's files and other people's settings."""
import os
import subprocess

from harness import EXAMPLES, TABLE, Case

TRIANGLE = "v 0 0 0\nv 1.5 0 0\nv 0 1.25 0\nf 1 2 3\n"


class Surroundings(Case):
    def test_a_path_that_names_a_pipe_or_a_device_does_not_hang(self):
        for ending in "corbel", "stl", "obj", "ply", "mtl", "csv":
            os.mkfifo(self.folder / f"pipe.{ending}")
            (self.folder / f"zero.{ending}").symlink_to("/dev/zero")
        for name in "pipe", "zero":
            self.refused("check", self.write(f'use "{name}.corbel"\n'), saying="Not a regular file")
            for ending in "stl", "obj", "ply":
                self.refused("eval", self.procedure(f'load("{name}.{ending}")'), saying="Not a regular file")
            self.assertIn("Not a regular file", self.corbel("eval", self.write(f"mtllib {name}.mtl\n{TRIANGLE}", "a.obj")).err)
            scene = self.procedure(f'[object(cube(frame()), rigid: body(cache: "{name}.csv"))]', "[Object]")
            self.refused("eval", scene, saying="Not a regular file")

    def test_running_a_file_writes_nothing(self):
        path = self.procedure('[object(cube(frame()), rigid: body(cache: "written.csv"))]', "[Object]")
        for command in "check", "describe", "eval", "stats", "render":
            self.corbel(command, path, env={"HOME": str(self.folder), "XDG_STATE_HOME": ""})
        self.assertEqual(list(self.folder.iterdir()), [path])

    def test_numbers_are_the_same_in_a_german_locale(self):
        made = subprocess.run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8", shell=True, cwd=self.folder, capture_output=True)
        if made.returncode:
            self.skipTest("needs the sources of locales")
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8",
                  "LSAN_OPTIONS": "detect_leaks=0"}  # glibc leaks its copy of LOCPATH
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **german}), b",\n")
        self.write(TRIANGLE, "in.obj")
        for words in (["eval", TABLE, "-Dtop=0.125"], ["eval", EXAMPLES / "crates.corbel", "--frame=9.5", "--json"],
                      ["render", TABLE, "--fov=20.5", "--cells=20x9"], ["export", "in.obj", "-o", "out.obj"],
                      ["export", TABLE, "-o", "out.glb"], ["eval", self.procedure('format("{}", 2.5)', "String")]):
            results = [(self.corbel(*words, env=env).stdout, [path.read_bytes() for path in sorted(self.folder.glob("out.*"))])
                       for env in ({"LC_ALL": "C.UTF-8"}, german)]
            self.assertEqual(*results)

    def test_doctor_tells_putty_users_about_colours(self):
        for term, is_told in ("xterm", True), ("xterm-256color", False):
            said = self.corbel("doctor", env={"TERM": term, "COLORTERM": "", "NO_COLOR": ""}).stdout.decode()
            self.assertEqual("PuTTY" in said and "--colours" in said, is_told, said)
