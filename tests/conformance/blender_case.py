#!/usr/bin/env python3
"""Translates a scene that was described for Blender into FOLDER/scene.corbel. It computes nothing.

    blender_case.py CASE.json FOLDER

The answers in cases/ are the world matrices that Blender 3.4.1 gave for those random scenes.
"""
import json
import sys
from pathlib import Path
from typing import Any

Item = dict[str, Any]
MIXES = {"REPLACE": "replace", "BEFORE": "before", "AFTER": "after", "BEFORE_FULL": "before", "AFTER_FULL": "after"}
DISTANCES = {"INSIDE": "inside", "OUTSIDE": "outside", "ONSURFACE": "surface"}


def number(value: float) -> str:
    return repr(float(value))


def vector(values: list[Any]) -> str:
    return "(" + ", ".join(value if isinstance(value, str) else number(value) for value in values) + ")"


def listed(items: Any) -> str:
    return "[" + ", ".join(map(str, items)) + "]"


def call(name: str, /, *arguments: str, **named: str | None) -> str:
    return f"{name}({', '.join([*arguments, *(f'{key}: {value}' for key, value in named.items() if value)])})"


def matrix(rows: list[float] | None) -> str | None:
    return rows and call("matrix", *(vector(rows[column:12:4]) for column in range(4))) or None


def keyed(holder: Item, path: str, values: list[float]) -> list[str]:
    """The numbers of a field, with a curve in place of each that has keys."""
    parts = [number(value) for value in values]
    for curve in holder.get("keys", []):
        if curve["path"] == path:
            keys = (call("key", number(x), number(y), json.dumps(how.lower())) for x, y, how in curve["points"])
            parts[curve.get("index", 0)] = call("curve", listed(keys))
    return parts


def rotation(holder: Item, path: str) -> str:
    mode = holder["rotation_mode"]
    parts = keyed(holder, path, holder.get(path, [1, 0, 0, 0] if mode == "QUATERNION" else [0, 0, 0]))
    if mode == "QUATERNION":
        return call("quaternion", *parts)
    if mode == "AXIS_ANGLE":
        return call("axis_angle", vector(parts[1:]), parts[0]) if len(parts) == 4 else vector(parts)
    return call("euler", vector(parts), json.dumps(mode))


def pose(holder: Item, prefix: str = "") -> dict[str, str]:
    location, turn, scale = (prefix + field for field in ("location", "rotation", "scale"))
    return {location: vector(keyed(holder, location, holder.get(location, [0, 0, 0]))),
            turn: rotation(holder, turn),
            scale: vector(keyed(holder, scale, holder.get(scale, [1, 1, 1])))}


class Scene:
    def __init__(self, objects: list[Item]) -> None:
        self.objects = {item["name"]: item for item in objects}

    def row(self, name: str, bone: str | None = None) -> str:
        row = f"object_{list(self.objects).index(name)}"
        bones = [item["name"] for item in self.objects[name].get("bones", [])]
        return f"{row}_bone_{bones.index(bone)}" if bone else row

    def parent(self, parent: Item) -> str:
        row = self.row(parent["object"], parent.get("bone"))
        if not parent["type"].startswith("VERTEX"):
            return row
        points = self.objects[parent["object"]]["mesh"]["vertices"]
        kind = "vertex" if parent["type"] == "VERTEX" else "vertices"
        return call(kind, row, *(vector(points[index]) for index in parent["vertices"]))

    def target(self, constraint: Item) -> str:
        row = self.row(constraint["target"], constraint.get("bone"))
        if "vertex_group" not in constraint:
            return row
        mesh = self.objects[constraint["target"]]["mesh"]
        weights = dict(map(tuple, mesh["groups"][constraint["vertex_group"]]))
        return call("vertex_group", row, listed(map(vector, mesh["vertices"])), listed(map(listed, mesh["faces"])),
                    listed(number(weights.get(index, 0)) for index in range(len(mesh["vertices"]))))

    def constraint(self, item: Item) -> str:
        arguments = [self.target(item)] if "target" in item else []
        if "axes" in item:
            signed = zip("XYZ", item["axes"], item.get("invert", [False] * 3))
            arguments.append(listed("-" * inverts + axis for axis, is_on, inverts in signed if is_on))
        arguments += [item[key] for key in ("track_axis", "up_axis", "lock_axis", "axis") if key in item]
        for key, unbounded in (("min", -1e30), ("max", 1e30)):
            if key in item:
                arguments.append(vector([unbounded if bound is None else bound for bound in item[key]]))
        named = {key: json.dumps(item[key]) for key in ("offset", "use_rotation", "distance") if key in item}
        for key, words in (("mix", MIXES), ("mode", DISTANCES)):
            if key in item:
                named[key] = json.dumps(words[item[key]])
        return call("limit_floor" if item["type"] == "FLOOR" else item["type"].lower(), *arguments, **named,
                    inverse=matrix(item.get("inverse")), influence=keyed(item, "influence", [item["influence"]])[0])

    def rows(self, item: Item) -> list[str]:
        name, parent = item["name"], item.get("parent")
        rows = [f"{self.row(name)} = " + call(
            "object", name=json.dumps(name), **pose(item), **pose(item, "delta_"),
            parent=parent and self.parent(parent), parent_inverse=parent and matrix(parent.get("inverse")),
            constraints=listed(map(self.constraint, item.get("constraints", []))),
            rigid=item.get("rigid_body") and "body()")]
        for bone in item.get("bones", []):
            rows.append(f"{self.row(name, bone['name'])} = " + call(
                "bone", self.row(name, bone["parent"]), vector(bone["head"]), vector(bone["tail"]),
                number(bone["roll"]), **pose(bone)))
        return rows

    def text(self) -> str:
        rows = [row for item in self.objects.values() for row in self.rows(item)]
        rows.append("objects = " + listed(map(self.row, self.objects)))
        return "corbel 1\n\nproc main() -> (objects: [Object]) {\n" + "".join(f"    {row}\n" for row in rows) + "}\n"

    def cache(self) -> list[str]:
        return [",".join(map(str, [entry["frame"], name, *entry["location"], *entry["quaternion"]]))
                for name, item in self.objects.items() for entry in (item.get("rigid_body") or {}).get("cache", [])]


def main(case: str, folder: str) -> None:
    scene = Scene(json.loads(Path(case).read_text())["objects"])
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "scene.corbel").write_text(scene.text())
    if scene.cache():
        Path(folder, "scene.csv").write_text("\n".join(["frame,object,x,y,z,qw,qx,qy,qz", *scene.cache(), ""]))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
