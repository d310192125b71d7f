"""A pose as Live Link Face describes a face: ARKit's 52 weights, then the head's and the eyes' angles."""

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES, Floats
from emoticon_app.facs.pose import Pose
from emoticon_app.rig.mapping import map_shapes
from emoticon_app.rig.naming.shape_names import ShapeTable
from emoticon_app.rig.retarget import retarget

ARKIT_ANGLES = tuple(part + turn for part in ("Head", "LeftEye", "RightEye") for turn in ("Yaw", "Pitch", "Roll"))
# A positive HeadRoll tilts to the character's right, and ours to its left.
HEAD_SIGNS = np.array([1, 1, -1], np.float32)


def capitalised(name: str) -> str:
    return name[0].upper() + name[1:]


class ArkitFace:
    def __init__(self, table: ShapeTable) -> None:
        self._mapping = map_shapes(ARKIT_SHAPES, table)

    def values(self, pose: Pose) -> Floats:
        """(..., 61). An iPhone's eye angles are positive to the character's right, and down."""
        eye = np.concatenate([-pose.gaze, np.zeros_like(pose.gaze[..., :1])], axis=-1)
        return np.concatenate([retarget(pose, self._mapping), pose.head * HEAD_SIGNS, eye, eye], axis=-1)
