"""Finds a rig's collarbones and upper arms, or gives it some."""

import re
from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import Face
from emoticon_app.rig.anatomy.hanging_arms import hanging_arms
from emoticon_app.rig.anatomy.neck import ramp
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.structure.armature import Armature
from emoticon_app.rig.structure.skeleton import ALL_JOINTS, JOINTS, SHOULDER_JOINTS, Skeleton

_COLLARBONE = re.compile(r"clavic|collar|shoulder|schulter|epaule|hombro|ombro|spalla|ключиц|плеч|肩|鎖骨|锁骨|어깨")
# The left ones, from between the eyes of an adult.
_COLLARBONE_PIVOT, _ARM_PIVOT = (-0.02, -0.185, -0.08), (0.165, -0.2, -0.1)
_LOWEST_BUST = -0.55


def with_shoulders(skeleton: Skeleton, armature: Armature, face: Face, pieces: Pieces) -> Skeleton:
    if "head" not in skeleton.joints:
        return skeleton
    found = _own_bones(skeleton, armature, face) if "head" in skeleton.nodes else None
    return replace(skeleton, shouldered=found or _by_geometry(skeleton, face, pieces))


def _own_bones(skeleton: Skeleton, armature: Armature, face: Face) -> Skeleton | None:
    labels = {node: joint for node, (_, joint) in skeleton.steered.items()}
    carries = armature.carried(np.ones(len(face.local), bool))[0]
    usable = armature.is_bone & (armature.inherited(labels) < 0) & (carries > 0)
    usable[armature.line(skeleton.nodes["head"])] = False
    left, right = (_collarbone_and_arm(armature, face, np.where(usable, carries, 0), sign) for sign in (1, -1))
    if left is None or right is None:
        return None
    nodes = dict(zip(SHOULDER_JOINTS, (left[0], right[0], left[1], right[1]), strict=True))
    labels |= {node: ALL_JOINTS.index(joint) for joint, node in nodes.items()}
    owners = armature.inherited(labels)
    above = np.append(owners, [-1])[armature.parents].tolist()
    shares = armature.shares(owners, len(ALL_JOINTS), len(face.local))[:, len(JOINTS) :]
    if skeleton.ours is not None:
        shares[skeleton.ours] = 0
    return replace(
        _extended(skeleton, armature.origins[list(nodes.values())], shares),
        nodes=skeleton.nodes | nodes,
        steered={node: (above[node], joint) for node, joint in labels.items()},
    )


def _collarbone_and_arm(armature: Armature, face: Face, carries: Floats, sign: int) -> tuple[int, int] | None:
    """A bone that starts near the spine, under the head, and runs outwards to another."""
    origins, found = face.localised(armature.origins) * (sign, 1, 1), []
    stated = armature.declared.get(SHOULDER_JOINTS[sign < 0])
    for node in np.flatnonzero((carries > 0) & (origins[:, 0] > -0.03) & (origins[:, 1] < 0)).tolist():
        named = node == stated or bool(_COLLARBONE.search(armature.names[node][-200:].lower()))
        near = origins[node, 0] < 0.07 and origins[node, 1] > -0.32 and face.eyes is not None
        if (named or near) and (arm := _next_joint(armature, carries, origins, node)) is not None:
            out, up, forward = origins[arm] - origins[node]
            if out > max(abs(up), abs(forward)) and (node == stated or origins[node, 0] < 0.65 * origins[arm, 0]):
                found.append((node == stated, named, carries[node].round(3), -len(armature.line(node)), node, arm))
    return max(found)[-2:] if found else None


def _next_joint(armature: Armature, carries: Floats, origins: Floats, node: int) -> int | None:
    """Down the limb, past helpers that stand where the node does."""
    at = node
    while (children := np.where(armature.parents == at, carries, 0)).any():
        at = int(children.argmax())
        if np.linalg.norm(origins[at] - origins[node]) > 0.004:
            return at
    return None


def _by_geometry(skeleton: Skeleton, face: Face, pieces: Pieces) -> Skeleton | None:
    """On a bust, or on a figure whose arms can be told from its hips."""
    x, y, z = face.local.T
    still = (1 - skeleton.weights.sum(axis=1)).clip(0) * ramp(-0.07, -0.11, y) * ramp(0.3, 0.2, np.abs(z + 0.08))
    body = still > 0.9
    if face.eyes is None or pieces.balls.any() or not body.any():
        return None
    arm = ramp(0.13, 0.2, np.abs(x))
    if (arms := hanging_arms(pieces)) is not None:
        # A shrug stretches the shirt down to the waist, and lifts each arm whole.
        # All that hangs goes with the arm, which does not turn, or the chest would swing outwards.
        hanging = ramp(-0.19, -0.3, y)
        still, arm = still * np.maximum(arms, ramp(-0.55, -0.25, y)), np.maximum(arm, hanging)
        x = x + np.sign(x) * 0.14 * hanging * arms
    # A cartoon's whole body may be no taller than a bust, but it ends in two legs.
    elif y[body].min() < _LOWEST_BUST or np.abs(x[body & (y <= 0.85 * y[body].min())]).min() > 0.006:
        return None
    if (reach := min(x[body].max(), -x[body].min())) < 0.11:
        return None
    # The stumps of a narrow bust would stand up like wings, so they rise less.
    lifted = still * ramp(0.0, 0.14, np.abs(x)) * np.interp(reach, (0.11, 0.15), (0.35, 1))
    shares = np.column_stack([lifted * part * side for part in (1 - arm, arm) for side in (x > 0, x < 0)])
    pivots = np.array([np.multiply(each, (sign, 1, 1)) for each in (_COLLARBONE_PIVOT, _ARM_PIVOT) for sign in (1, -1)])
    ours = lifted > 0 if skeleton.ours is None else skeleton.ours | (lifted > 0)
    return replace(_extended(skeleton, face.middle + face.scale * pivots, shares), ours=ours)


def _extended(skeleton: Skeleton, pivots: Floats, shares: Floats) -> Skeleton:
    return replace(
        skeleton,
        pivots=np.vstack([skeleton.pivots, pivots], dtype=np.float32),
        weights=np.hstack([skeleton.weights, shares], dtype=np.float32),
        joints=(*skeleton.joints, *SHOULDER_JOINTS),
    )
