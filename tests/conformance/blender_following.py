"""Writes following.json, Blender's matrices for following.corbel: blender -b -P blender_following.py"""
import json
from math import radians
from pathlib import Path
from typing import Any

import bpy

RING = [(-0.5, -0.3), (0.5, -0.3), (0.5, 0.3), (-0.5, 0.3)]


def add(name: str, data: Any = None, **settings: Any) -> Any:
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    for key, value in settings.items():
        setattr(made, key, value)
    return made


mesh = bpy.data.meshes.new("tower")
quads = [(4 * level + i, 4 * level + (i + 1) % 4) for level in range(20) for i in range(4)]
mesh.from_pydata([(x, y, level / 5) for level in range(21) for x, y in RING], [],
                 [face for a, b in quads for face in ((a, b, b + 4), (a, b + 4, a + 4))])
tower = add("tower", mesh, scale=(1, 2, 0.5))
tower.shape_key_add()
lean = tower.shape_key_add()
lean.slider_max = 10
for index, point in enumerate(lean.data):
    point.co.x += (index // 4) ** 2 / 400
twist = tower.modifiers.new("twist", "SIMPLE_DEFORM")
twist.deform_method, twist.deform_axis = "TWIST", "Z"
wall = tower.vertex_groups.new(name="wall")
for index, weight in (41, 1), (46, 0.5), (50, 0.25):
    wall.add([index], weight, "REPLACE")

children = [add("on_one", location=(0.1, 0.2, 0.3), parent=tower, parent_type="VERTEX", parent_vertices=(81, 0, 0)),
            add("on_three", location=(0.1, 0.2, 0.3), parent=tower, parent_type="VERTEX_3", parent_vertices=(80, 81, 62)),
            add("on_group"), add("read")]
for child, kind, target, group in ((children[2], "COPY_TRANSFORMS", tower, "wall"),
                                   (children[3], "COPY_LOCATION", add("above", location=(0, 0, 1), parent=children[1]), "")):
    constraint = child.constraints.new(kind)
    constraint.target, constraint.subtarget = target, group

answers = []
for frame in 0, 1, 9, 24, 47:
    lean.value, twist.angle = frame / 20, radians(frame * 7)
    tower.location, tower.rotation_euler = (1, frame / 10, 0), [radians(angle) for angle in (10, 20, frame * 3)]
    bpy.context.view_layer.update()
    answers.append({"frame": frame, "world": {child.name: [round(x, 6) for row in child.matrix_world for x in row] for child in children}})
Path(__file__).with_name("following.json").write_text(json.dumps({"blender": bpy.app.version_string, "expected": answers}) + "\n")
