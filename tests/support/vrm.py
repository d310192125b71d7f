"""A VRM made of numbers: one triangle with a shape, and the bones of a neck, a head and two eyes."""

import base64
import json

import numpy as np

BONES = ("neck", "head", "leftEye", "rightEye")
OFFSETS = ((0, 0.2, -0.01), (0, 0.1, 0.02), (0.03, 0.05, 0.07), (-0.03, 0.05, 0.07))
_MAPS = ("HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp")


def write_vrm(path, version, caps=(8, 12, 5, 7), *, by_expressions=False, bones=BONES, neck_rotation=(0, 0, 0, 1)):
    """`caps` are inner, outer, down and up. Version 0 faces -Z."""
    front = np.array([1, 1, 1] if version else [-1, 1, -1])
    nodes = [{"translation": (front * offset).tolist()} for offset in OFFSETS]
    nodes[0] |= {"children": [1], "rotation": list(neck_rotation)}
    nodes[1] |= {"children": [2, 3]}
    nodes += [{"children": [0], "translation": [0, 1, 0]}, {"mesh": 0, "skin": 0}]
    arrays = [
        (np.array([[0, 1.3, 0.1], [0.03, 1.4, 0.1], [-0.03, 1.4, 0.1]] * front, "<f4"), "VEC3", 5126),
        (np.array([[0.01, 0, 0], [0, 0, 0], [0, 0, 0]], "<f4"), "VEC3", 5126),
        (np.array([[joint, 0, 0, 0] for joint in (1, 2, 3)], "<u1"), "VEC4", 5121),
        (np.array([[1, 0, 0, 0]] * 3, "<f4"), "VEC4", 5126),
    ]
    if version:
        look_at = {
            f"rangeMap{name}": {"inputMaxValue": 90, "outputScale": cap} for name, cap in zip(_MAPS, caps, strict=True)
        }
        look = {"morphTargetBinds": [{"node": 5, "index": 0, "weight": 1}]}
        extension = {
            "humanoid": {"humanBones": {bone: {"node": BONES.index(bone)} for bone in bones}},
            "lookAt": look_at | {"type": "expression" if by_expressions else "bone"},
            "expressions": {"preset": {"lookLeft": look, "lookRight": look} if by_expressions else {}},
        }
    else:
        look_at = {f"lookAt{name}": {"xRange": 90, "yRange": cap} for name, cap in zip(_MAPS, caps, strict=True)}
        binds = [{"mesh": 0, "index": 0, "weight": 100}]
        looks = [{"presetName": name, "binds": binds} for name in ("lookleft", "lookright")]
        extension = {
            "humanoid": {"humanBones": [{"bone": bone, "node": BONES.index(bone)} for bone in bones]},
            "firstPerson": look_at | {"lookAtTypeName": "BlendShape" if by_expressions else "Bone"},
            "blendShapeMaster": {"blendShapeGroups": looks if by_expressions else []},
        }
    primitive = {"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "targets": [{"POSITION": 1}]}
    document = {
        "asset": {"version": "2.0"},
        "nodes": nodes,
        "skins": [{"joints": [0, 1, 2, 3]}],
        "meshes": [{"primitives": [primitive]}],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(each[0].tobytes()).decode()} for each in arrays],
        "bufferViews": [{"buffer": at, "byteLength": each[0].nbytes} for at, each in enumerate(arrays)],
        "accessors": [
            {"bufferView": at, "count": 3, "type": width, "componentType": kind}
            for at, (_, width, kind) in enumerate(arrays)
        ],
        "extensions": {"VRMC_vrm" if version else "VRM": extension},
    }
    path.write_text(json.dumps(document), encoding="utf-8")
    return str(path)
