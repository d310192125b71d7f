"""Where two characters stand. The lead's space is the world; the partner is scaled into it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.pose import GAZE_RANGE, Pose
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.retarget import rig_pose_of
from emoticon_app.rig.structure.model import Rig, RigPose
from emoticon_app.rig.structure.skeleton import rotation

View = Literal["side-by-side", "facing", "leads-eyes", "partners-eyes"]

# Actors cheat towards the audience: body, head and eyes make the right angle between them.
_BODY, _HEAD, _EYES = np.radians([43, 20, 27])
_APART = {"facing": 0.38, "side-by-side": 0.5}  # from the middle, in heights of the portrait
_ELBOW_ROOM, _FURTHEST = 0.06, 1.2
WIDE = 0.1  # a zoom at which any two stand clear of each other


def placements(rigs: Sequence[Rig], view: View, zoom: float = 1) -> list[Floats | None]:
    """A 4 x 4 for each rig, or None for one whose eyes we look through. Their eyes are level."""
    if len(rigs) < 2:
        return [np.eye(4, dtype=np.float32) for _ in rigs]
    # A close shot cheats their heads together. As it widens they keep their places in it, until their arms are clear.
    near = _APART.get(view, 0)
    clear = min(sum(rig.breadth / rig.portrait[1] for rig in rigs) / 4 + _ELBOW_ROOM, _FURTHEST)
    apart = max(near, min(near / zoom, clear))
    placed: list[Floats | None] = []
    for rig, side in zip(rigs, (-1, 1), strict=True):
        scale = rigs[0].portrait[1] / rig.portrait[1]
        matrix, angles = np.eye(4, dtype=np.float32), np.array([-side * _BODY * (view == "facing"), 0, 0], np.float32)
        matrix[:3, :3] = scale * rotation(*angles)
        aside = side * apart * rigs[0].portrait[1]
        spot = rigs[0].eye_point + np.array([aside, 0, 0])
        matrix[:3, 3] = spot - matrix[:3, :3] @ rig.eye_point
        placed.append(None if view == ("leads-eyes" if side < 0 else "partners-eyes") else matrix)
    return placed


def staged(pose: Pose, role: int, view: View) -> Pose:
    """One of two characters, turned to the other."""
    if view != "facing":
        return pose
    towards = -1 if role else 1
    gaze = np.clip(pose.gaze + np.array([towards * _EYES, 0], np.float32), -GAZE_RANGE, GAZE_RANGE)
    return replace(pose, head=pose.head + np.array([towards * _HEAD, 0, 0], np.float32), gaze=gaze)


def rig_poses_of(poses: Sequence[Pose], mappings: Sequence[RigMapping], view: View) -> list[RigPose]:
    turned = [staged(pose, role, view) for role, pose in enumerate(poses)] if len(poses) > 1 else poses
    return [rig_pose_of(pose, mapping) for pose, mapping in zip(turned, mappings, strict=True)]
