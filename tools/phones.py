"""Simulated trackers: each protocol's packets for a face, as its documents describe them.

A face is ARKit's weights by name, and the head's degrees to its left, up, and tilted to its left. None is a lost face.
"""

import json
import math
import struct
from collections.abc import Mapping, Sequence

from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import build_msg
from scipy.spatial.transform import Rotation

from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.rig.arkit import capitalised

Weights = Mapping[str, float] | None
Degrees = Sequence[float]


def livelink(weights: Weights, head: Degrees = (0, 0, 0), subject: str = "iPhone") -> bytes:
    opening = struct.pack(f">Bi36si{len(subject)}sifii", 6, 36, b"0" * 36, len(subject), subject.encode(), 0, 0, 60, 1)
    if weights is None:
        return opening
    yaw, pitch, roll = map(math.radians, head)
    values = [*(weights.get(name, 0) for name in ARKIT_SHAPES), yaw, pitch, -roll, *[0] * 6]
    return opening + struct.pack(">B61f", 61, *values)


def ifacialmocap(weights: Weights, head: Degrees = (0, 0, 0), separator: str = "-") -> bytes:
    def spelt(name: str) -> str:
        unpaired = name in ("jawLeft", "jawRight", "mouthLeft", "mouthRight")
        return name if unpaired else name.replace("Left", "_L").replace("Right", "_R")

    values = {spelt(name): 100 * (weights or {}).get(name, 0) for name in reversed(ARKIT_SHAPES)}
    values |= {"hapihapi": 0, "trackingStatus": weights is not None}
    shapes, (yaw, pitch, roll) = "".join(f"{name}{separator}{value:.0f}|" for name, value in values.items()), head
    return f"{shapes}=head#{-pitch},{yaw},{-roll},0.01,-0.02,-0.4|rightEye#1,2,0|leftEye#1,2,0|".encode()


def vtube_studio(weights: Weights, head: Degrees = (0, 0, 0)) -> bytes:
    still, (yaw, pitch, roll) = dict.fromkeys("xyz", 0), head
    content = {"Timestamp": 0, "Hotkey": -1, "FaceFound": weights is not None, "EyeLeft": still, "EyeRight": still}
    shapes = [{"k": capitalised(name), "v": (weights or {}).get(name, 0)} for name in ARKIT_SHAPES]
    turn = {"x": yaw, "y": -pitch, "z": -roll}
    return json.dumps(content | {"Rotation": turn, "Position": still, "BlendShapes": shapes}).encode()


def vmc(weights: Weights, head: Degrees = (0, 0, 0)) -> bytes:
    yaw, pitch, roll = head
    turn = Rotation.from_euler("YXZ", (-yaw, -pitch, roll), degrees=True).as_quat().tolist()
    bundle = OscBundleBuilder(IMMEDIATELY)
    for message in (
        build_msg("/VMC/Ext/OK", [1, 3, 0, int(weights is not None)]),
        build_msg("/VMC/Ext/Bone/Pos", ["Head", 0.0, 0.1, 0.0, *turn]),
        *(build_msg("/VMC/Ext/Blend/Val", [name, float(value)]) for name, value in (weights or {}).items()),
        build_msg("/VMC/Ext/Blend/Apply", []),
    ):
        bundle.add_content(message)
    return bundle.build().dgram


PACKETS = {"livelink_in": livelink, "ifacialmocap": ifacialmocap, "vtube_studio": vtube_studio, "vmc_in": vmc}


def values_in(packet: bytes) -> dict[str, float]:
    """Of a whole Live Link packet, with the head in degrees as above."""
    *weights, yaw, pitch, roll = struct.unpack(">55f", packet[-4 * 61 : -4 * 6])
    head = zip(("yaw", "pitch", "roll"), map(math.degrees, (yaw, pitch, -roll)), strict=True)
    return dict(zip(ARKIT_SHAPES, weights, strict=True)) | dict(head)
