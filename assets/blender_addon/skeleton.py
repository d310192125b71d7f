"""Which of an armature's bones are the performance's joints, and which way the character faces."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .curves import Doubles
from .names import joint_of, side_and_rest
from .notes import CHOSEN_BONES

PARENTS = {
    "neck": None,
    "head": "neck",
    "jaw": "head",
    "eye.left": "head",
    "eye.right": "head",
    "shoulder.left": None,
    "shoulder.right": None,
    "arm.left": "shoulder.left",
    "arm.right": "shoulder.right",
}
_AIMING = {"DAMPED_TRACK", "TRACK_TO", "LOCKED_TRACK", "STRETCH_TO", "IK"}
_SQUARE_ENOUGH = np.cos(np.radians(10))


def find_bones(armature: Any, exported: Mapping[str, str]) -> dict[str, Any]:
    """By joint. The animator's choice comes first, then the bone that EmotiCon turned, then one with a likely name."""
    bones, named = armature.pose.bones, dict[str | None, list[Any]]()
    # Of a chain, the top; but a control before the bone that it moves.
    for bone in sorted(bones, key=lambda each: (each.name.startswith("DEF"), len(each.parent_recursive))):
        named.setdefault(joint_of(bone.name), []).append(bone)
    found: dict[str, Any] = {}
    for joint in ("head", *(each for each in PARENTS if each != "head")):
        chosen = bones.get(getattr(armature, CHOSEN_BONES[joint])) if joint in CHOSEN_BONES else None
        likely = [each for each in named.get(joint, ()) if _lies_right(joint, each, found)]
        offered = [
            each for each in (bones.get(exported.get(joint, "")), *likely) if each and each not in found.values()
        ]
        if bone := chosen or min(offered, key=is_overruled, default=None):
            found[joint] = bone
    return found


def _lies_right(joint: str, bone: Any, found: Mapping[str, Any]) -> bool:
    if joint == "neck":
        return "head" not in found or bone in found["head"].parent_recursive
    if joint.startswith("arm"):
        return found.get(PARENTS[joint] or "") in bone.parent_recursive
    # A control that deforms nothing is a target to aim at, which turning does not move.
    return PARENTS[joint] != "head" or bool(bone.bone.use_deform)


def carrier_of(joint: str, bones: Mapping[str, Any]) -> str | None:
    """The joint whose turn this one's bone already has, whether from a parent or through a constraint."""
    above = bones[joint].parent_recursive
    if joint.startswith("shoulder"):
        return "neck" if bones.get("neck") in above else None
    if joint == "head" and bones.get("neck") in above:
        between = above[: above.index(bones["neck"])]
        # A hinged head keeps its own direction as the neck turns.
        if any(map(is_overruled, between)) or not all(
            each.bone.use_inherit_rotation for each in (bones[joint], *between)
        ):
            return None
    parent = PARENTS[joint]
    while parent and parent not in bones:
        parent = PARENTS[parent]
    return parent


def is_overruled(bone: Any) -> bool:
    """Whether a constraint sets its rotation, whatever its keys say."""
    return any(
        each.enabled and each.influence > 0.99 and (each.type in _AIMING or getattr(each, "mix_mode", "") == "REPLACE")
        for each in bone.constraints
    )


def character_axes(armature: Any, bones: Mapping[str, Any]) -> Doubles:
    """Its left, up and front at rest, as columns in the armature's space. The object may stand any way in the scene."""
    up = np.array(armature.matrix_world.to_quaternion().to_matrix())[2]
    if (head := bones.get("head")) and head.parent:
        rise = np.array(head.bone.head_local - bones.get("neck", head.parent).bone.head_local)
        # The neck decides, and the scene's own up settles one that leans far.
        up = 0.5 * up + rise / max(float(np.linalg.norm(rise)), 1e-9)
    up = _nearest_axis(up)
    sides: dict[str, dict[str, Doubles]] = {"left": {}, "right": {}, "": {}}
    for bone in armature.data.bones:
        side, words = side_and_rest(bone.name)
        sides[side][" ".join(words)] = np.array(bone.head_local)
    across = sum((place - sides["right"].get(name, place) for name, place in sides["left"].items()), np.zeros(3))
    # Without a pair of bones to go by, it faces -Y as Blender's characters do.
    left = next(flat for each in (across, *np.eye(3)) if np.linalg.norm(flat := each - (each @ up) * up) > 1e-6)
    left = left / np.linalg.norm(left)
    left = _nearest_axis(left) if np.abs(left).max() > _SQUARE_ENOUGH else left
    return np.column_stack([left, up, np.cross(left, up)])


def _nearest_axis(direction: Doubles) -> Doubles:
    axis: Doubles = np.sign(direction) * (np.arange(3) == np.abs(direction).argmax())
    return axis
