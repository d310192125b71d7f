"""The VMC protocol, for VTuber programs: blendshape values, and bones if asked for, in OSC bundles."""

import struct
from typing import Literal

import numpy as np

from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS, Floats
from emoticon_app.facs.pose import UNIT_INDEX, Pose
from emoticon_app.rig.arkit import capitalised
from emoticon_app.streams.livelink import STREAM_RATE
from emoticon_app.streams.unity_bones import UNITY_BONES

VMC_PORT = 39539
VmcNames = Literal["jawOpen", "JawOpen", "vrm0", "vrm1"]

_MOST_BUNDLE_BYTES = 1400  # within one Ethernet frame
_BUNDLE = b"#bundle\0" + struct.pack(">Q", 1)
# VRM has no fear, disgust, trust or anticipation, so those borrow from their neighbours.
_FEELING_PRESETS = {
    ("Joy", "happy"): {"joy": 1.0},
    ("Angry", "angry"): {"anger": 1.0, "disgust": 0.6},
    ("Sorrow", "sad"): {"sadness": 1.0, "fear": 0.6, "disgust": 0.3},
    ("Fun", "relaxed"): {"trust": 1.0, "anticipation": 0.5},
    ("Surprised", "surprised"): {"surprise": 1.0, "fear": 0.5, "anticipation": 0.3},
}
_OTHER_PRESETS = (
    ("Blink_L", "blinkLeft"), ("Blink_R", "blinkRight"),
    ("LookLeft", "lookLeft"), ("LookUp", "lookUp"), ("LookRight", "lookRight"), ("LookDown", "lookDown"),
    ("A", "aa"), ("I", "ih"), ("U", "ou"), ("E", "ee"), ("O", "oh"),
)  # fmt: skip
_FEELING_GAINS = np.array([[mix.get(emotion, 0) for mix in _FEELING_PRESETS.values()] for emotion in EMOTIONS])


def _padded(text: str) -> bytes:
    data = text.encode()
    return data + bytes(4 - len(data) % 4)


def _opening(address: str, tags: str, text: str = "") -> bytes:
    """A bundle's element up to its numbers. Built once, since only the numbers change."""
    start = _padded(address) + _padded(f",{tags}") + (_padded(text) if text else b"")
    return struct.pack(">i", len(start) + 4 * len(tags.removeprefix("s"))) + start


_BONE_OPENINGS = [_opening("/VMC/Ext/Bone/Pos", "sfffffff", name) for name in UNITY_BONES.values()]


def bone_packet(values: Floats) -> bytes:
    """From `UnityBones.values`."""
    rows = values.astype(">f4")
    return _BUNDLE + b"".join(opening + row.tobytes() for opening, row in zip(_BONE_OPENINGS, rows, strict=True))


def vrm_presets(pose: Pose) -> Floats:
    feelings, vowels = within_one(pose.emotions @ _FEELING_GAINS), pose.vowels.copy()
    vowels[..., 0] += pose.played[..., UNIT_INDEX["au27"], 0]
    values = np.concatenate(
        [feelings, pose.played[..., UNIT_INDEX["au43"], :], pose.looks, -pose.looks, vowels], axis=-1
    )
    return np.asarray(np.clip(values, 0, 1), np.float32)


class Vmc:
    def __init__(self, names: VmcNames) -> None:
        self.by_presets = names.startswith("vrm")
        if self.by_presets:
            spelt = [pair[names == "vrm1"] for pair in (*_FEELING_PRESETS, *_OTHER_PRESETS)]
        else:
            spelt = [capitalised(name) if names == "JawOpen" else name for name in ARKIT_SHAPES]
        self._openings = [_opening("/VMC/Ext/Blend/Val", "sf", name) for name in spelt]
        self._a_bundle = _MOST_BUNDLE_BYTES // max(map(len, self._openings)) - 5
        self._closing = (
            _opening("/VMC/Ext/Blend/Apply", "") + _opening("/VMC/Ext/OK", "i") + struct.pack(">i", 1)
        ) + _opening("/VMC/Ext/T", "f")

    def packets(self, values: bytes, frame: int) -> list[bytes]:
        """From big-endian floats: ARKit's, or `vrm_presets`."""
        each = [opening + values[4 * place : 4 * place + 4] for place, opening in enumerate(self._openings)]
        each.append(self._closing + struct.pack(">f", frame / STREAM_RATE))
        return [_BUNDLE + b"".join(each[at : at + self._a_bundle]) for at in range(0, len(each), self._a_bundle)]
