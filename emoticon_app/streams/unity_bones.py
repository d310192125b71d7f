"""The neck, head and eyes as Unity wants them: against their parents, and left-handed."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.pose import Pose
from emoticon_app.rig.avatar import USUAL_BONES, Avatar
from emoticon_app.rig.retarget import aiming_angles, turns_of
from emoticon_app.rig.structure.skeleton import JOINTS, unit_quaternions

UNITY_BONES = {"neck": "Neck", "head": "Head", "eye.left": "LeftEye", "eye.right": "RightEye"}
_PLACES = [JOINTS.index(joint) for joint in UNITY_BONES]
# Unity's avatars face +Z too, but with their left at -X.
_MIRROR = np.array([-1, 1, 1, 1, -1, -1, 1])


class UnityBones:
    def __init__(self, avatar: Avatar) -> None:
        self._avatar = avatar
        resting = [avatar.bones.get(joint, USUAL_BONES[joint]) for joint in UNITY_BONES]
        self._offsets = np.array([bone.offset for bone in resting])
        self._into_parents = np.array([bone.parents_turn for bone in resting]).transpose(0, 2, 1)
        self._resting = np.array([bone.turn for bone in resting])

    def values(self, cast: Pose, role: int) -> Floats:
        """(bone, 7): a position, and a quaternion as x, y, z, w. Both replace the bone's own in the receiver."""
        turns = turns_of(aiming_angles(cast, self._avatar.eye_reach)[role, _PLACES])
        if "neck" not in self._avatar.bones:
            turns[0], turns[1] = np.eye(3), turns[0] @ turns[1]
        local = unit_quaternions(self._into_parents @ turns @ self._resting)
        return np.asarray(np.concatenate([self._offsets, local], axis=1) * _MIRROR, np.float32)
