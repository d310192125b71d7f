"""VMC from another program: ARKit's shapes or VRM's presets, and the bones of the neck, head and eyes."""

import math
import re
import struct

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.facs.pose import GAZE_RANGE
from emoticon_app.sources.outlet import Outlet
from emoticon_app.streams.osc_bundles import messages_in
from emoticon_app.streams.trackers.receiver import Frame, Listener, Listening
from emoticon_app.streams.vmc import VMC_PORT
from emoticon_app.tracking.face import PLACE, SPELLINGS, WEIGHTS, angles_of, face_of, per_part
from emoticon_app.tracking.settings import TITLES

_LOOKS = {
    "lookleft": {"eyeLookOutLeft": 1.0, "eyeLookInRight": 1.0},
    "lookright": {"eyeLookInLeft": 1.0, "eyeLookOutRight": 1.0},
    "lookup": {"eyeLookUp": 1.0},
    "lookdown": {"eyeLookDown": 1.0},
}
# What a sender without perfect sync has, as VRM 0.x and 1.0 spell it.
_PRESETS: dict[str, dict[str, float]] = _LOOKS | {
    "blink": {"eyeBlink": 1},
    "blink_l blinkleft": {"eyeBlinkLeft": 1},
    "blink_r blinkright": {"eyeBlinkRight": 1},
    "a aa": {"jawOpen": 0.55},
    "i ih": {"jawOpen": 0.1, "mouthStretch": 0.4, "mouthLowerDown": 0.3},
    "u ou": {"jawOpen": 0.1, "mouthPucker": 0.7},
    "e ee": {"jawOpen": 0.3, "mouthStretch": 0.25},
    "o oh": {"jawOpen": 0.35, "mouthFunnel": 0.5},
    "joy happy": {"mouthSmile": 0.9, "cheekSquint": 0.7},
    "fun relaxed": {"mouthSmile": 0.45},
    "angry": {"browDown": 0.9, "mouthPress": 0.5},
    "sorrow sad": {"browInnerUp": 0.9, "mouthFrown": 0.6},
    "surprised": {"browInnerUp": 0.8, "browOuterUp": 0.8, "eyeWide": 0.7},
}
_PRESET_SHAPES = np.array([per_part(shapes, 0)[WEIGHTS] for shapes in _PRESETS.values()])
_PLACES = {name.encode(): place for name, place in SPELLINGS.items()} | {
    name.encode(): place for place, names in enumerate(_PRESETS, len(ARKIT_SHAPES)) for name in names.split()
}
_LOOK_SHAPES = [place for part, place in PLACE.items() if part.startswith("eyeLook")]
_VALUE = re.compile(rb"/VMC/Ext/Blend/Val\0\0,sf[^\0]*\0{1,4}([^\0]+)")
_BONE = re.compile(rb"/VMC/Ext/Bone/Pos\0\0\0,sfffffff[^\0]*\0{1,4}(Neck|Head|LeftEye)\0")
_APPLY, _STATE = b"/VMC/Ext/Blend/Apply\0", b"/VMC/Ext/OK\0,iiii\0\0\0"


def _numbers(message: bytes, text_end: int, count: int) -> tuple[float, ...]:
    numbers = struct.unpack_from(f">{count}f", message, text_end + 4 - text_end % 4)
    if not math.isfinite(sum(numbers)):
        raise ValueError
    return numbers


def _turn(x: float, y: float, z: float, w: float) -> NDArray[np.float64]:
    """From Unity's quaternion, whose x axis is ours reversed."""
    if (size := x * x + y * y + z * z + w * w) < 1e-6:
        raise ValueError
    cross = np.array([[0, z, -y], [-z, 0, -x], [y, x, 0]])
    return np.asarray(np.eye(3) + 2 / size * (w * cross + cross @ cross))


class VmcInput(Listener):
    tracker, title = "vmc_in", TITLES["vmc_in"]
    port, streams_port = VMC_PORT + 1, VMC_PORT

    def __init__(self, settings: Listening, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._forget()

    def age(self, now: float) -> None:
        sender = self.sender
        super().age(now)
        if sender and not self.sender:
            self._forget()

    def read(self, packet: bytes) -> Frame | None:
        complete = False
        for message in messages_in(packet):
            if value := _VALUE.match(message):
                self._has_shapes = True
                if (place := _PLACES.get(value[1].lower())) is not None:
                    self._gathered[place] = _numbers(message, value.end(), 1)[0]
            elif bone := _BONE.match(message):
                self._bones[bone[1]] = _turn(*_numbers(message, bone.end(1), 7)[3:])
                complete |= bone[1] == b"Head" and not self._has_shapes
            elif message.startswith(_APPLY):
                self._applied, complete = np.array(self._gathered), True
            elif message.startswith(_STATE):
                self._tracking = bool(struct.unpack_from(">4i", message, len(_STATE))[3])
            elif not message.startswith(b"/") or len(message) % 4:
                raise ValueError
        return self._frame() if complete else None

    def _frame(self) -> Frame:
        if not self._tracking:
            return Frame(None)
        weights, presets = np.split(self._applied, [len(ARKIT_SHAPES)])
        weights = np.maximum(weights, presets @ _PRESET_SHAPES)
        if not weights[_LOOK_SHAPES].any():
            across, up = angles_of(self._bones[b"LeftEye"].tolist())[:2] / GAZE_RANGE
            weights += np.maximum([across, -across, up, -up], 0) @ _PRESET_SHAPES[: len(_LOOKS)]
        return Frame(face_of(weights.tolist(), angles_of((self._bones[b"Neck"] @ self._bones[b"Head"]).tolist())))

    def _forget(self) -> None:
        """A sender may repeat only what has changed, so values stay for as long as it does."""
        self._gathered = [0.0] * (len(ARKIT_SHAPES) + len(_PRESETS))
        self._applied = np.array(self._gathered)
        self._bones: dict[bytes, NDArray[np.float64]] = dict.fromkeys((b"Neck", b"Head", b"LeftEye"), np.eye(3))
        self._tracking, self._has_shapes = True, False
