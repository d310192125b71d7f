"""What VRM 0.x and 1.0 add to a glTF: expressions, named bones, and a licence."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.gltf.document import Document, Json
from emoticon_app.formats.gltf.scene import target_names
from emoticon_app.rig.presets import Preset

_BONES = {"neck": "neck", "head": "head", "jaw": "jaw", "leftEye": "eye.left", "rightEye": "eye.right"}
_KINDS = {"Blink": ("blink",), "LookAt": ("look",)}
_VOWELS = ("aa", "ih", "ou", "ee", "oh")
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
    return presets


def _shape(document: Document, mesh: int, bind: Json) -> str:
    names = target_names(document, {"mesh": mesh})
    return names[bind["index"]] if 0 <= bind["index"] < len(names) else ""
