#!/usr/bin/env python3
"""Times Corbel beside whichever peers are installed, in turns, and prints a table of medians.

    run.py BUILD_FOLDER [PATTERN]
"""
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
CORBEL = BUILD / "corbel"
ROUNDS = 5

Words = list[object]
Measure = Callable[[], float]

NEAR: Words = ["--eye", "1.6,-2.0,1.3", "--target", "0,0,0", "--fov", 35]
FAR: Words = ["--eye", "16,-20,13", "--target", "0,0,0", "--fov", 35]
AIR: Words = ["--eye", "-200,-300,400", "--target", "500,500,0", "--fov", 50]
FULL_HD: Words = ["--size", "1920x1080"]
MENGER: Words = [HERE / "menger.corbel"]
LOTS: Words = [HERE / "lots.corbel"]
BOULDER: Words = [HERE / "shapes.corbel", "--proc", "boulder"]
TOWN: Words = [HERE / "town.corbel", *AIR, "--size", "96x96", "--quality", "draft", "-j", 2]
CHAINS: Words = [HERE / "chains.corbel"]
APARTMENTS: Words = [BUILD / "procs/examples/apartments.corbel"]


class Absent(Exception):
    """A peer is not installed."""


@dataclass
class Row:
    work: str
    ours: Measure
    peer: str
    theirs: Measure
    unit: str = "ms"


def run(*words: object) -> subprocess.CompletedProcess[bytes]:
    if not shutil.which(str(words[0])):
        raise Absent(words[0])
    # Blender must find the system's own Python.
    env = {**os.environ, "LP_NUM_THREADS": "2", "PATH": "/usr/bin:" + os.environ["PATH"]}
    return subprocess.run([str(word) for word in words], capture_output=True, check=True, env=env, timeout=300)


def last_number(*words: object) -> float:
    return float(run(*words).stdout.split()[-1])


def whole_process(*words: object) -> float:
    """Getting rid of the last round's large files is not timed."""
    for name in "lots.stl", "peer.stl", "zeros":
        Path(name).unlink(missing_ok=True)
    start = time.perf_counter()
    run(*words)
    return 1000 * (time.perf_counter() - start)


def peak_megabytes(*words: object) -> float:
    return int(run("time", "-f", "%M", *words).stderr.split()[-1]) / 1000


def bench(key: str, *words: object) -> float:
    return float(json.loads(run(CORBEL, "bench", *FULL_HD, "--quality", "draft", "-j", 2, *words).stdout)[key])


def draw(*words: object) -> float:
    return bench("raster_ms", "--fly", 1e-9, *words)


@cache
def compiled(name: str, *flags: str) -> str:
    try:
        run(*os.environ.get("CC", "cc").split(), HERE / f"peers/{name}.c", "-o", name, *flags)
    except subprocess.CalledProcessError as error:
        raise Absent(name) from error
    return f"./{name}"


@cache
def stl(*model: object) -> str:
    path = f"{abs(hash(model))}.stl"
    run(CORBEL, "export", *model, "-o", path)
    return path


def llvmpipe(*words: object) -> float:
    return last_number(compiled("llvmpipe_bench", "-O2", "-lOSMesa", "-lpng", "-lm"), *words)


@cache
def best_mode(*words: object) -> tuple[str, ...]:
    modes = [("--mode", "shared"), ("--mode", "shared", "--chunks"), ("--mode", "indexed", "--chunks")]
    return min(modes, key=lambda mode: llvmpipe(*words, "--frames", 3, *mode))


def llvmpipe_frame(model: Words, view: Words) -> float:
    words = [stl(*model), *FULL_HD, *view]
    return llvmpipe(*words, "--frames", 5, *best_mode(*words))


def blender(script: str, *words: object) -> Words:
    return ["blender", "-b", "--factory-startup", "-t", 2, "--python-exit-code", 1, "-P", HERE / "peers" / script, "--",
            *words]


def f3d() -> float:
    """The X server's start is not timed."""
    if not (shutil.which("f3d") and shutil.which("hyperfine")):
        raise Absent("f3d with hyperfine")
    run("xvfb-run", "-a", "hyperfine", "-r", 1, "--export-json", "f3d.json",
        "f3d --dry-run --up +Z --resolution 1920,1080 --camera-position 1.6,-2.0,1.3 --camera-focal-point 0,0,0 "
        f"--camera-view-up 0,0,1 --camera-view-angle 35 --output f3d.png {stl(*MENGER)}")
    return 1000 * float(json.loads(Path("f3d.json").read_text())["results"][0]["median"])


def drawing_rows() -> Iterator[Row]:
    shapes = ["one_cube", "lattice", "turned_boxes", "cylinders", "boulder", "needles"]
    works = [("menger", MENGER, NEAR), ("lots", LOTS, AIR)]
    works += [(name, [HERE / "shapes.corbel", "--proc", name], NEAR) for name in shapes]
    for name, model, view in works:
        yield Row(f"draw `{name}`", partial(draw, *model, *view), "llvmpipe", partial(llvmpipe_frame, model, view))
    yield Row("draw `menger` from STL: 1.9 million triangles", lambda: draw(stl(*MENGER), *NEAR),
              "llvmpipe", partial(llvmpipe_frame, MENGER, NEAR))
    towers: Words = [HERE / "shapes.corbel", "--proc", "towers", *AIR]
    for which, words in ("first picture", ["--repeat", 1]), ("later pictures", []):
        yield Row(f"draw `towers` listed in order, {which}", partial(draw, *towers, *words),
                  "Corbel, scattered", partial(draw, *towers, *words, "-D", "stride=162013"))
    for name, model, view in [*works, ("apartments", APARTMENTS, []), ("one_cube", works[2][1], FAR)]:
        yield Row(f"`{name}`{' from afar' if view is FAR else ''} as a draft", partial(draw, *model, *view),
                  "Corbel, good", partial(draw, *model, *view, "--quality", "good", "--repeat", 5))
    for name, word in (("400 textured boxes", "-Dside=20"), ("40,000 textured boxes", "-Dside=200"),
                       ("the textured village", "--proc=village"), ("a textured boulder", "--proc=boulder")):
        textured: Words = [HERE / "textured.corbel", word]
        yield Row(f"draft of {name}", partial(draw, *textured), "Corbel, painted", partial(draw, *textured, "-Dbricks=false"))


def engine_rows() -> Iterator[Row]:
    synthesis = partial(bench, "synth_ms", *LOTS, *AIR)
    yield Row("synthesise `lots`", synthesis, "Blender, instances",
              partial(last_number, *blender("blender_synth.py", "bsp18", "--method", "instances")))
    yield Row("synthesise `lots`", synthesis, "`limit.c`", lambda: last_number(
        compiled("limit", "-O3", "-march=native", "-pthread"), "bsp18", "--emit", "inst", "--threads", 2, "--memory", "huge"))
    yield Row("next frame of 10,001 objects", partial(bench, "update_ms", *CHAINS), "Blender",
              partial(last_number, *blender("blender_depsgraph.py")))
    export = partial(whole_process, CORBEL, "export", *LOTS, "-j", 2, "-o", "lots.stl")
    yield Row("`lots` to STL, whole process", export, "Blender", partial(
        whole_process, *blender("blender_synth.py", "bsp18", "--stl", Path("peer.stl").absolute(), "--exporter", "numpy")))
    yield Row("`lots` to STL, whole process", export, "`dd` of as many bytes",
              partial(whole_process, "dd", "if=/dev/zero", "of=zeros", "bs=1M", "count=150"))
    yield Row("start to PNG of `menger`", partial(whole_process, CORBEL, "render", *MENGER, *NEAR, *FULL_HD, "-j", 2,
                                                  "--quality", "draft", "-o", "menger.png"), "f3d", f3d)
    for key, work in ("synth_ms", "synthesise"), ("raster_ms", "draw"):
        yield Row(f"{work} `lots` on two threads", partial(bench, key, *LOTS, *AIR),
                  "Corbel, one thread", partial(bench, key, *LOTS, *AIR, "-j", 1))


@cache
def text_mesh(ending: str) -> str:
    """The points and faces of `boulder`."""
    run(CORBEL, "export", *BOULDER, "-o", "exported.obj")
    lines = [line.split() for line in Path("exported.obj").read_text().splitlines()]
    points = [" ".join(words[1:4]) for words in lines if words[0] == "v"]
    faces = [[int(word.split("/")[0]) for word in words[1:]] for words in lines if words[0] == "f"]
    if ending == "obj":
        rows = [*(f"v {point}" for point in points), *(f"f {a} {b} {c}" for a, b, c in faces)]
    else:
        rows = ["ply", "format ascii 1.0", f"element vertex {len(points)}", *(f"property float {axis}" for axis in "xyz"),
                f"element face {len(faces)}", "property list uchar int vertex_indices", "end_header",
                *points, *(f"3 {a - 1} {b - 1} {c - 1}" for a, b, c in faces)]
    Path(f"boulder.{ending}").write_text("\n".join(rows) + "\n")
    return f"boulder.{ending}"


def megabytes(path: str) -> float:
    return Path(path).stat().st_size / 1e6


def time_a_megabyte(ending: str, *words: object) -> float:
    return whole_process(*words, text_mesh(ending)) / megabytes(text_mesh(ending))


def mesh_file_rows() -> Iterator[Row]:
    def render(measure: Callable[..., float], model: Words) -> float:
        return measure(CORBEL, "render", stl(*model), *NEAR, *FULL_HD, "-j", 2, "--quality", "draft", "-o", "out.png")

    def size(model: Words) -> float:
        return megabytes(stl(*model))

    yield Row("mesh file: start to PNG of `menger` from a 96 MB STL", partial(render, whole_process, MENGER), "f3d", f3d)
    for name, model in ("menger", MENGER), ("boulder", BOULDER):
        yield Row(f"mesh file: memory to draw `{name}` from STL", partial(render, peak_megabytes, model),
                  "the file", partial(size, model), "MB")
    for ending in "obj", "ply":
        yield Row(f"mesh file: each MB of a text {ending.upper()}, whole process",
                  partial(time_a_megabyte, ending, CORBEL, "eval", "-j", 2), "`wc -w`", partial(time_a_megabyte, ending, "wc", "-w"))


def further_value(name: str) -> float:
    """What each value of a sweep adds to the first."""
    sweep = [CORBEL, "render", *TOWN, "-o", "each-%d.png", "--sweep"]
    return (whole_process(*sweep, f"{name}=1..101") - whole_process(*sweep, f"{name}=1..1")) / 100


def reuse_rows() -> Iterator[Row]:
    first = partial(whole_process, CORBEL, "render", *TOWN, "-o", "first.png")
    for name, where in ("mast", "beside two million boxes"), ("extra", "at the bottom of their recursion"):
        yield Row(f"sweep: a further value {where}", partial(further_value, name), "Corbel, the first", first)
    yield Row("synthesise `lots` from nothing", partial(bench, "synth_ms", *LOTS, *AIR), "Corbel, `--reuse 0`",
              partial(bench, "synth_ms", *LOTS, *AIR, "--reuse", 0))


@cache
def manifold(name: str) -> float:
    """Asked once, since it gives the best of three runs, and the sponge takes minutes."""
    try:
        line = run("node", HERE / "peers/manifold.mjs", name).stdout.decode()
    except subprocess.CalledProcessError as error:
        raise Absent("manifold-3d in NODE_PATH") from error
    return float(line.split("cpu_ms=")[1].split()[0])


def boolean(name: str, threads: int, *words: object) -> Words:
    return [CORBEL, "eval", HERE / "solids.corbel", "--proc", name, "-j", threads, *words]


def solid_rows() -> Iterator[Row]:
    names = ["spheres", "plate", "sponge", "pile", "wall"]
    for name in names:
        yield Row(f"boolean `{name}`, whole process, one thread", partial(whole_process, *boolean(name, 1)),
                  "Manifold, WebAssembly", partial(manifold, name))
    for name in names[:-1]:
        yield Row(f"boolean `{name}` on two threads", partial(whole_process, *boolean(name, 2)),
                  "Corbel, one thread", partial(whole_process, *boolean(name, 1)))
    for measure, unit in (whole_process, "ms"), (peak_megabytes, "MB"):
        yield Row("boolean of 1,024 holes", partial(measure, *boolean("plate", 2)), "Corbel, ten times as many",
                  partial(measure, *boolean("plate", 2, "-D", "across=101")), unit)


def long_file(rows: int) -> Words:
    lines = [f"    row{i} = combine(row{i - 1}, cube(frame(at: ({i % 100}, {i // 100}, 0))))\n" for i in range(1, rows)]
    path = Path(f"rows{rows}.corbel")
    path.write_text(f"proc main() -> (model: Model) {{\n    row0 = empty()\n{''.join(lines)}    model = row{rows - 1}\n}}\n")
    return [path]


def scaling_rows() -> Iterator[Row]:
    lattice: Words = [HERE / "shapes.corbel", "--proc", "lattice", "-D"]
    for name, small, large in (("330,000 boxes", [*lattice, "n=48"], [*lattice, "n=103"]),
                               ("20,000 rows", long_file(20_000), long_file(200_000)),
                               ("10,000 objects", CHAINS, [*CHAINS, "-D", "chains=1000"])):
        for measure, unit in (whole_process, "ms"), (peak_megabytes, "MB"):
            render = partial(measure, CORBEL, "render", "-j", 2, "--quality", "draft", "--size", "320x200", "-o", "out.png")
            yield Row(f"render {name}", partial(render, *small), "Corbel, ten times as many", partial(render, *large), unit)


@cache
def sixel_source(name: str) -> str:
    if name == "tinted":
        llvmpipe(stl(*MENGER), "--size", "960x540", "--frames", 1, "--tinted", "tinted.png")
    else:
        run(CORBEL, "render", *APARTMENTS, "--size", "960x540", "-o", f"{name}.png")
    return f"{name}.png"


def sixel_error(picture: str, encoder: Words) -> float:
    """The root of the mean squared difference, in steps of a byte."""
    Path("out.six").write_bytes(run(*encoder, sixel_source(picture)).stdout)
    run("sixel2png", "-i", "out.six", "-o", "back.png")
    first, second = (run("convert", path, "-crop", "960x540+0+0", "-depth", 8, "rgb:-").stdout
                     for path in (sixel_source(picture), "back.png"))
    return statistics.fmean((a - b) ** 2 for a, b in zip(first, second, strict=True)) ** 0.5


def sixel_time(picture: str, encoder: Words) -> float:
    """Less the time that starting and decoding the PNG take Corbel's encoder."""
    start = time.perf_counter()
    encoding = float(run(BUILD / "tests/bench/sixel", sixel_source(picture)).stderr)
    overhead = 1000 * (time.perf_counter() - start) - encoding
    return whole_process(*encoder, sixel_source(picture)) - overhead if encoder else encoding


def sixel_size(picture: str, encoder: Words) -> float:
    return len(run(*encoder, sixel_source(picture)).stdout) / 1000


def sixel_rows() -> Iterator[Row]:
    own: Words = [BUILD / "tests/bench/sixel"]
    peers: dict[str, Words] = {"img2sixel": ["img2sixel", "-d", "none"],
                               "chafa": ["chafa", "-f", "sixel", "--stretch", "-s", "120x68"]}
    for picture in "tinted", "apartments":
        for name, peer in peers.items():
            work = f"sixel of `{picture}`, 960x540"
            yield Row(work, partial(sixel_time, picture, []), name, partial(sixel_time, picture, peer))
            yield Row(work, partial(sixel_size, picture, own), name, partial(sixel_size, picture, peer), "kB")
        yield Row(f"sixel of `{picture}`, error", partial(sixel_error, picture, own),
                  "img2sixel", partial(sixel_error, picture, peers["img2sixel"]), "RMS")


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.1f}"


def report(row: Row) -> str:
    try:
        pairs = [(row.ours(), row.theirs()) for _ in range(ROUNDS if row.unit == "ms" else 1)]
    except Absent as absent:
        return f"| {row.work} | | {row.peer} | needs {absent} | |"
    ours, theirs = (statistics.median(side) for side in zip(*pairs))
    return (f"| {row.work} | {figure(ours)} {row.unit} | {row.peer} | {figure(theirs)} {row.unit} "
            f"| {figure(statistics.median(b / a for a, b in pairs))} |")


def main() -> None:
    print("| Work | Corbel | Beside | Its figure | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for rows in drawing_rows, engine_rows, mesh_file_rows, reuse_rows, solid_rows, scaling_rows, sixel_rows:
            for row in rows():
                if re.search("".join(sys.argv[2:]), row.work):
                    print(report(row), flush=True)


if __name__ == "__main__":
    main()
