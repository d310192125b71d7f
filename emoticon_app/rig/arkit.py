"""A pose as Live Link Face describes a face: ARKit's 52 weights, then the head's and the eyes' angles."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.pose import Pose
from emoticon_app.rig.mapping import map_shapes
from emoticon_app.rig.retarget import retarget
from emoticon_app.rig.shape_names import ShapeTable

_EYE = ("Blink", "LookDown", "LookIn", "LookOut", "LookUp", "Squint", "Wide")
_REST = """jawForward jawLeft jawRight jawOpen mouthClose mouthFunnel mouthPucker mouthLeft mouthRight mouthSmile*
mouthFrown* mouthDimple* mouthStretch* mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper mouthPress*
mouthLowerDown* mouthUpperUp* browDown* browInnerUp browOuterUp* cheekPuff cheekSquint* noseSneer* tongueOut"""

# In the order of a Live Link packet.
ARKIT_SHAPES = (
    *(f"eye{move}{side}" for side in ("Left", "Right") for move in _EYE),
    *dict.fromkeys(name.replace("*", side) for name in _REST.split() for side in ("Left", "Right")),
)
ARKIT_ANGLES = tuple(part + turn for part in ("Head", "LeftEye", "RightEye") for turn in ("Yaw", "Pitch", "Roll"))


def capitalised(name: str) -> str:
    return name[0].upper() + name[1:]


class ArkitFace:
    def __init__(self, table: ShapeTable) -> None:
        self._mapping = map_shapes(ARKIT_SHAPES, table)

    def values(self, pose: Pose) -> Floats:
        """(..., 61). An iPhone's eye angles are positive to the character's right, and down."""
        eye = np.concatenate([-pose.gaze, np.zeros_like(pose.gaze[..., :1])], axis=-1)
        return np.concatenate([retarget(pose, self._mapping), pose.head, eye, eye], axis=-1)
