#!/usr/bin/env python3
"""Writes operators.md and its pictures from the program's own table: reference.py PATH-TO-CORBEL"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

DOC = Path(__file__).resolve().parent
HEAD = """# Operators

`doc/reference.py` writes this page from what `corbel ops` prints. Arithmetic and comparisons are in
[the language](language.md). In a signature, `T` is any one type and `...` takes any number of arguments.
Pictures show frames as boxes, and a unit cube in lines where it is the frame that the example starts from.
"""
# How a result of each type becomes a model.
SHOWN = {
    "Model": "paint(r, #d9a866)",
    "Frame": "[paint(cube(r), #e8b820), wireframe(cube(r))]",
    "[Frame]": "[[paint(cube(f), #e8b820), wireframe(cube(f))] for f in r]",
    "[Vector]": "polyline(r, true)",
    "[[Vector]]": "[polyline(outline, true) for outline in r]",
}
FROM_ABOVE = {"Outlines", "Joining and cutting", "Lettering", "Reshaping", "Solids from outlines"}
PICTURED = {"Frames", "Arranging frames", "Models", "Shapes", "Terrain", "Placing models", "Deforming models", "Places on models",
            "Images and textures",
            *FROM_ABOVE}


def run(program: str, folder: Path, text: str, command: str, *options: str) -> str:
    (folder / "example.corbel").write_text(f"proc main() -> (result: {text}\n}}\n")
    return subprocess.run([program, command, "example.corbel", *options], cwd=folder, check=True,
                          capture_output=True, text=True).stdout


def spell_pins(pins: list[dict[str, Any]]) -> str:
    return ", ".join(f"{pin['name']}: {pin['type']}" + "..." * ("repeats" in pin)
                     + (f" = {pin['default']}" if "default" in pin else "") for pin in pins)


def shown_type(op: dict[str, Any], value: str) -> str | None:
    """The type to picture the example as, if it is worth a picture."""
    if op["family"] not in PICTURED or value.startswith("0 triangles, 0 lines"):
        return None
    if "triangles" in value:
        return "Model"
    if " size (" in value:
        return "[Frame]" if value.startswith("[") else "Frame"
    kind: str = op["signatures"][0]["outputs"][0]["type"]
    return kind if op["family"] in FROM_ABOVE and kind in SHOWN else None


def draw(program: str, folder: Path, op: dict[str, Any], kind: str, picture: Path) -> None:
    model = "polyline(r)" if op["name"] == "arc" else SHOWN[kind]
    if "Frame" in kind and "frame()" in op["example"] and op["name"] != "frame":
        model = f"[wireframe(cube(frame())), {model}]"
    run(program, folder, f"Model) {{\n r = {op['example']}\n result = {model}", "render", "--size=168x126",
        "--background=#eef1f5", "--view=35,50" if op["family"] in FROM_ABOVE else "--view=corner", "-o", str(picture))


def page(program: str, pictures: Path | None = None) -> str:
    """The text, having run every example. Draws the pictures too if they have a folder."""
    ops = json.loads(subprocess.check_output([program, "ops", "--json"]))
    families = list(dict.fromkeys(op["family"] for op in ops))
    parts = [HEAD, " · ".join(f"[{name}](#{name.lower().replace(',', '').replace(' ', '-')})" for name in families) + "\n"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(program, folder, "Model) {\n result = [torus(frame((2, 2, 0.5))), cone(frame((1, 1, 1.5)))]", "export", "-o", "part.stl")
        run(program, folder, "Model) {\n result = cube(frame())", "export", "-o", "part.ply")
        run(program, folder, "Model) {\n result = cube(frame())", "render", "--size=64x48", "-o", "wall.png")
        (Path(folder) / "site.csv").write_text("kind,height\nshed,3.5\ntower,40\n")
        for op in ops:
            if op["family"] in families:
                families.remove(op["family"])
                parts.append(f"## {op['family']}\n")
            value = run(program, folder, f"Any) {{\n result = {op['example']}", "eval").removeprefix("result = ").strip()
            kind = shown_type(op, value)
            lines = [f"{op['name']}({spell_pins(each['inputs'])}) -> ({spell_pins(each['outputs'])})" for each in op["signatures"]]
            parts.append(f"### {op['name']}\n\n" + "".join(f"    {line}\n" for line in lines) + f"\n{op['help']}\n")
            if kind and pictures:
                draw(program, folder, op, kind, pictures / f"{op['name']}.png")
            result = f"\n\n![](pictures/operators/{op['name']}.png)" if kind else f" gives `{value}`"
            parts.append(f"`{op['example']}`{result}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    (DOC / "pictures/operators").mkdir(parents=True, exist_ok=True)
    (DOC / "operators.md").write_text(page(str(Path(sys.argv[1]).resolve()), DOC / "pictures/operators"))
