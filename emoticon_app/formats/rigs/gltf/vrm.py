"""What VRM 0.x and 1.0 add to a glTF: expressions, named bones, the eyes' range, and a licence."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.scene import parents_of, target_names, world_matrices
from emoticon_app.rig.avatar import Avatar, RestingBone
from emoticon_app.rig.eyes import FULL_REACH, EyeReach
from emoticon_app.rig.naming.presets import Preset

_BONES = {
    "neck": "neck",
    "head": "head",
    "jaw": "jaw",
    "leftEye": "eye.left",
    "rightEye": "eye.right",
    "leftShoulder": "shoulder.left",
    "rightShoulder": "shoulder.right",
}
_KINDS = {"Blink": ("blink",), "LookAt": ("look",)}
_VOWELS = ("aa", "ih", "ou", "ee", "oh")
_RANGE_MAPS = ("HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp")  # in the order of `EyeReach`
_MAP_OF_LOOK = {"lookleft": 1, "lookright": 1, "lookdown": 2, "lookup": 3}
_USUAL_INPUT, _USUAL_CAP = 90.0, 10.0  # degrees
_UNINTERESTING = ("texture", "thumbnailImage", "version")


def _extensions(document: Document) -> tuple[Json, Json]:
    extensions = document.json.get("extensions", {})
    return extensions.get("VRM", {}), extensions.get("VRMC_vrm", {})


def conventional_turn(document: Document) -> Floats:
    """VRM 0.x faces -Z."""
    return np.diag(np.array([-1, 1, -1] if _extensions(document)[0] else [1, 1, 1], np.float32))


def human_bones(document: Document) -> dict[str, int]:
    old, new = _extensions(document)
    listed = {each["bone"]: each for each in old.get("humanoid", {}).get("humanBones", ())}
    listed |= new.get("humanoid", {}).get("humanBones", {})
    return {joint: listed[bone]["node"] for bone, joint in _BONES.items() if bone in listed}


def eye_reach(document: Document) -> EyeReach:
    """Full gaze reaches each range map's cap, since the map's own slope would leave the eyes almost still."""
    if (look_at := _look_at(document)) is None:
        return FULL_REACH
    by_expressions, maps = look_at

    def reach(ours: float, most_input: float, cap: float) -> float:
        # A cap beyond our own range, such as 90 for 90, only says that the eyes are free.
        by_the_map = cap * ours / max(most_input, ours)
        return 0.0 if by_expressions else math.radians(max(min(cap, ours), by_the_map))

    return EyeReach(*(reach(math.degrees(ours), *each) for ours, each in zip(FULL_REACH, maps, strict=True)))


def read_avatar(document: Document) -> Avatar:
    matrices, front = world_matrices(document), conventional_turn(document)
    parents = parents_of(document, matrices)

    def turn(matrix: Any) -> Any:
        unscaled = matrix[:3, :3] / np.linalg.norm(matrix[:3, :3], axis=0)
        return tuple(map(tuple, (front @ unscaled @ front).tolist()))

    def resting(node: int) -> RestingBone:
        above = matrices[parents[node]] if node in parents else np.eye(4)
        offset = front @ np.linalg.solve(above, matrices[node][:, 3])[:3]
        return RestingBone(tuple(offset.tolist()), turn(above), turn(matrices[node]))

    bones = {joint: resting(node) for joint, node in human_bones(document).items() if node in matrices}
    return Avatar(bones, eye_reach(document)) if "head" in bones else Avatar()


def _look_at(document: Document) -> tuple[bool, list[tuple[float, float]]] | None:
    """Whether expressions move the eyes, and each range map's greatest input and output. None if it states nothing."""
    old, new = _extensions(document)
    if stated := new.get("lookAt"):
        kind, prefix, keys = stated.get("type"), "rangeMap", ("inputMaxValue", "outputScale")
    elif stated := {key: value for key, value in (old.get("firstPerson") or {}).items() if key.startswith("lookAt")}:
        kind, prefix, keys = stated.get("lookAtTypeName"), "lookAt", ("xRange", "yRange")
    else:
        return None

    def number(name: str, key: str, usual: float) -> float:
        value = (stated.get(prefix + name) or {}).get(key)
        return float(value) if isinstance(value, int | float) and 0 <= value < math.inf else usual

    maps = [(number(name, keys[0], _USUAL_INPUT), number(name, keys[1], _USUAL_CAP)) for name in _RANGE_MAPS]
    return str(kind).lower() in ("expression", "blendshape"), maps


def licence_of(document: Document) -> str | None:
    old, new = _extensions(document)
    if not (old or new):
        return None
    terms = (new or old).get("meta", {})
    lines = [f"{key}: {value}"[:300] for key, value in terms.items() if key not in _UNINTERESTING and value != ""]
    return "\n".join(lines[:40]) or "This VRM states no licence."


def read_presets(document: Document) -> list[Preset]:
    """Standard expressions get `vrm_` before their names; custom ones, such as perfect sync's, keep theirs."""
    old, new = _extensions(document)
    presets = []
    for group in old.get("blendShapeMaster", {}).get("blendShapeGroups", ()):
        standard = group.get("presetName", "unknown") not in ("unknown", "")
        binds = {_shape(document, each["mesh"], each): each["weight"] / 100 for each in group.get("binds", ())}
        presets.append(
            Preset(f"vrm_{group['presetName']}" if standard else str(group["name"]), binds, bool(group.get("isBinary")))
        )
    for section, prefix in (("preset", "vrm_"), ("custom", "")):
        for name, each in new.get("expressions", {}).get(section, {}).items():
            binds = {
                _shape(document, document.item("nodes", bind["node"])["mesh"], bind): float(bind["weight"])
                for bind in each.get("morphTargetBinds", ())
            }
            kind = (
                "Mouth"
                if name in _VOWELS
                else next((key for key, starts in _KINDS.items() if name.startswith(starts)), "")
            )
            overrides = {
                key: each[f"override{key}"]
                for key in ("Mouth", *_KINDS)
                if each.get(f"override{key}", "none") != "none"
            }
            presets.append(Preset(prefix + name, binds, bool(each.get("isBinary")), kind if prefix else "", overrides))
    return [_within_range(each, document) for each in presets]


def renumber_binds(document: Document, mesh: int, kept: list[int]) -> None:
    """Expressions know a mesh's targets by number, and only those at the `kept` places are left."""
    old, new = _extensions(document)
    owners = [(group, "binds") for group in old.get("blendShapeMaster", {}).get("blendShapeGroups", ())]
    for section in ("preset", "custom"):
        owners += [(each, "morphTargetBinds") for each in new.get("expressions", {}).get(section, {}).values()]
    for owner, key in owners:
        binds: list[Json] = []
        for bind in owner.get(key, ()):
            if (bind if key == "binds" else document.item("nodes", bind["node"]))["mesh"] != mesh:
                binds.append(bind)
            elif bind["index"] in kept:
                binds.append(bind | {"index": kept.index(bind["index"])})
        owner[key] = binds
        if not binds and key != "binds":
            del owner[key]  # VRM 1.0 allows no empty list


def _within_range(preset: Preset, document: Document) -> Preset:
    """Where expressions move the eyes, a range map's cap is a weight."""
    place = _MAP_OF_LOOK.get(preset.name.lower().removeprefix("vrm_")) if preset.name.startswith("vrm_") else None
    if place is None or not (look_at := _look_at(document)) or not look_at[0]:
        return preset
    cap = min(look_at[1][place][1], 1)
    return replace(preset, shapes={name: cap * weight for name, weight in preset.shapes.items()})


def _shape(document: Document, mesh: int, bind: Json) -> str:
    names = target_names(document, {"mesh": mesh})
    return names[bind["index"]] if 0 <= bind["index"] < len(names) else ""
