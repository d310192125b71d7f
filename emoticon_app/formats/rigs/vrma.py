"""VRM Animation 1.0: expressions, head and gaze, for any VRM avatar."""

from collections.abc import Mapping
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.builder import Builder
from emoticon_app.formats.rigs.gltf.document import Json
from emoticon_app.rig.structure.skeleton import quaternions

PRESETS = (
    "happy", "angry", "sad", "relaxed", "surprised", "aa", "ih", "ou", "ee", "oh",
    "blink", "blinkLeft", "blinkRight", "neutral",
)  # fmt: skip
_FROM_VRM_0 = {
    "joy": "happy", "sorrow": "sad", "fun": "relaxed", "a": "aa", "i": "ih", "u": "ou", "e": "ee", "o": "oh",
    "blink_l": "blinkLeft", "blink_r": "blinkRight",
}  # fmt: skip
_LOOKS = ("lookUp", "lookDown", "lookLeft", "lookRight")
_STANDARD = {name.lower(): name for name in (*PRESETS, *_LOOKS)} | _FROM_VRM_0
_EXTENSION = "VRMC_vrm_animation"
# An adult in a T-pose: each bone's parent, and its offset in metres.
_TRUNK = {
    "hips": ("", (0, 0.95, 0)),
    "spine": ("hips", (0, 0.1, 0)),
    "chest": ("spine", (0, 0.15, 0)),
    "neck": ("chest", (0, 0.25, 0)),
    "head": ("neck", (0, 0.08, 0)),
    "jaw": ("head", (0, 0.01, 0.02)),
}
_LIMBS = {
    "UpperLeg": ("hips", (0.09, -0.05, 0)),
    "LowerLeg": ("UpperLeg", (0, -0.41, 0)),
    "Foot": ("LowerLeg", (0, -0.41, 0)),
    "UpperArm": ("chest", (0.17, 0.19, 0)),
    "LowerArm": ("UpperArm", (0.27, 0, 0)),
    "Hand": ("LowerArm", (0.25, 0, 0)),
}
_BONES = _TRUNK | {
    side + limb: (side * (parent in _LIMBS) + parent, (sign * x, y, z))
    for side, sign in (("left", 1), ("right", -1))
    for limb, (parent, (x, y, z)) in _LIMBS.items()
}


def expression_name(preset: str) -> str | None:
    """What VRM 1.0 calls one of `read_presets`. None for a look, which a player makes from the gaze."""
    plain = preset.removeprefix("vrm_")
    name = _STANDARD.get(plain.lower(), plain) if plain != preset else preset
    return None if name in _LOOKS else name


def write_vrma(
    file: BinaryIO,
    title: str,
    seconds: Floats,
    expressions: Mapping[str, Floats],
    turns: Mapping[str, Floats],
    gaze: Floats,
) -> None:
    """`turns` has a matrix a frame for each bone that moves, and `gaze` the same against the head."""
    writer, bones = Builder(), dict[str, int]()
    times, samplers, channels = writer.add_array(seconds, bounds=True), list[Json](), list[Json]()

    def key(node: int, path: str, values: Floats) -> Json:
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": times, "output": writer.add_array(values), "interpolation": "LINEAR"})
        return {"node": node}

    # UniVRM wants the hips as the first root, and the expressions as the last nodes, in the order of their channels.
    for bone, (parent, offset) in _BONES.items():
        node = {"name": bone, "translation": offset}
        bones[bone] = writer.add("nodes", node) if parent else writer.add_root(node)
        if parent:
            writer.json["nodes"][bones[parent]].setdefault("children", []).append(bones[bone])
    for bone, matrices in turns.items():
        key(bones[bone], "rotation", quaternions(matrices))
    extension: Json = {
        "specVersion": "1.0",
        "humanoid": {"humanBones": {bone: {"node": node} for bone, node in bones.items()}},
        "lookAt": key(writer.add_root({"name": "lookAt"}), "rotation", quaternions(gaze)),
    }
    for name, weights in expressions.items():
        section = extension.setdefault("expressions", {}).setdefault("preset" if name in PRESETS else "custom", {})
        along_x = np.outer(weights.clip(0, 1), (1, 0, 0)).astype(np.float32)
        section[name] = key(writer.add_root({"name": name}), "translation", along_x)
    writer.json["animations"] = [{"name": title, "samplers": samplers, "channels": channels}]
    writer.json |= {"extensionsUsed": [_EXTENSION], "extensions": {_EXTENSION: extension}}
    writer.write(file)
