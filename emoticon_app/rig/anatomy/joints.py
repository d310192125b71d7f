"""Gives a rig its joints: its own bones where it has them, and ours where it has none."""

from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.bones import EYE_JOINTS, BoneFinder
from emoticon_app.rig.anatomy.eyeballs import find_eyeball, reach_of
from emoticon_app.rig.anatomy.face import Face, motion_of
from emoticon_app.rig.anatomy.neck import head_pieces, head_zone, snug_zone
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.anatomy.shoulders import with_shoulders
from emoticon_app.rig.anatomy.supplied_neck import supplied_neck
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX, LOOKS, rows_of
from emoticon_app.rig.structure.armature import Armature, Mask
from emoticon_app.rig.structure.model import Rig
from emoticon_app.rig.structure.skeleton import JOINTS, Skeleton

_HEAD, _FIRST_EYE = map(JOINTS.index, ("head", "eye.left"))


def find_skeleton(rig: Rig, mapping: RigMapping, face: Face, pieces: Pieces, head_name: str | None) -> Skeleton:
    zone = head_zone(face)
    finder = BoneFinder(rig.armature, face, pieces, zone)
    if (head := finder.head(head_name)) is not None:
        skeleton = _own_bones(rig, finder, head, face.eyes is not None)
        if face.eyes is not None:
            skeleton = _with_loose_pieces(skeleton, rig.armature, face, pieces, zone)
    elif face.eyes is not None:
        skeleton = supplied_neck(rig, face, pieces, zone)
    else:
        return rig.skeleton
    if face.eyes is not None and EYE_JOINTS[0] not in skeleton.joints:
        skeleton = _with_our_eyes(rig, skeleton, mapping, face, pieces)
    return with_shoulders(skeleton, rig.armature, face, pieces)


def joints_to_turn(rig: Rig, mapping: RigMapping) -> tuple[str, ...]:
    """Not the eyes, where the rig's look shapes turn the eyeballs already."""
    eyeballs = rig.skeleton.weights[:, _FIRST_EYE:].sum(axis=1) > 0.5
    # An eye bone may carry the lids too, and look shapes that move only those turn no eye.
    by_shapes = eyeballs.any() and _looking(rig, mapping)[eyeballs].mean() > 0.25
    return tuple(joint for joint in rig.skeleton.joints if not (by_shapes and joint in EYE_JOINTS))


def eye_limit(rig: Rig) -> float:
    """Radians."""
    weights, pivots = rig.skeleton.weights, rig.skeleton.pivots
    return min(reach_of(rig.positions[weights[:, eye] > 0.5], pivots[eye]) for eye in (_FIRST_EYE, _FIRST_EYE + 1))


def _own_bones(rig: Rig, finder: BoneFinder, head: int, sure_of_the_face: bool) -> Skeleton:
    armature, eyes = rig.armature, [finder.eye(head, side) for side in (0, 1)]
    found = (finder.neck(head), head, finder.jaw(head), *(eyes if None not in eyes else (None, None)))
    nodes = {joint: node for joint, node in zip(JOINTS, found, strict=True) if node is not None}
    heads, shoulders = finder.strays(head, nodes.get("neck")) if sure_of_the_face else ([], [])
    labels = dict.fromkeys(heads, _HEAD) | dict.fromkeys(shoulders, -1)
    labels |= {node: JOINTS.index(joint) for joint, node in nodes.items()}
    owners = armature.inherited(labels)
    above = np.append(owners, [-1])[armature.parents].tolist()
    return Skeleton(
        armature.origins[[nodes.get(joint, head) for joint in JOINTS]],
        armature.shares(owners, len(JOINTS), len(rig.positions)),
        tuple(nodes),
        nodes,
        {node: (above[node], joint) for node, joint in labels.items()},
    )


def _with_loose_pieces(skeleton: Skeleton, armature: Armature, face: Face, pieces: Pieces, zone: Floats) -> Skeleton:
    """Teeth or a hat that were never skinned, and so hang from the root."""
    skinned = skeleton.weights.sum(axis=1) > 0
    under_a_bone = armature.is_bone & np.append(armature.is_bone, False)[armature.parents]
    skinned[armature.vertices[under_a_bone[armature.nodes]]] = True
    unheld = ~pieces.any(skinned) & ~pieces.balls & (pieces.mean(snug_zone(face, zone)) > 0.7)
    if not unheld.any():
        return skeleton
    return _reskinned(skeleton, unheld[pieces.of_vertex] & head_pieces(face, pieces, zone), _HEAD)


def _with_our_eyes(rig: Rig, skeleton: Skeleton, mapping: RigMapping, face: Face, pieces: Pieces) -> Skeleton:
    closing = motion_of(rig, mapping.gains[CONTROL_INDEX["au43"]].sum(axis=0))
    blinking, looking = closing > 0.15 * closing.max(), _looking(rig, mapping)
    pivots, fitted = skeleton.pivots.copy(), skeleton
    for side in (0, 1):
        found = find_eyeball(rig.positions, face, pieces, side, blinking)
        if found is None or looking[found[0]].any():
            return skeleton
        fitted, pivots[_FIRST_EYE + side] = _reskinned(fitted, found[0], _FIRST_EYE + side), found[1]
    return replace(fitted, pivots=pivots, joints=(*skeleton.joints, *EYE_JOINTS))


def _reskinned(skeleton: Skeleton, vertices: Mask, joint: int) -> Skeleton:
    weights = skeleton.weights.copy()
    weights[vertices] = np.arange(len(JOINTS)) == joint
    return replace(skeleton, weights=weights, ours=vertices if skeleton.ours is None else vertices | skeleton.ours)


def _looking(rig: Rig, mapping: RigMapping) -> Mask:
    motion = motion_of(rig, mapping.gains[rows_of(LOOKS)][1].sum(axis=0))
    return np.asarray(motion > 0.3 * motion.max())
