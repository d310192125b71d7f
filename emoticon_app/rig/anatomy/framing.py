"""How much of a character its portrait shows."""

from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import Face
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.corrections import Corrections
from emoticon_app.rig.structure.model import Rig
from emoticon_app.rig.structure.skeleton import NECK_SHARE, rotation

_MOST_FOR_A_HAT, _MOST_FOR_A_TURN = 2.2, 1.8
_TURNS = np.radians([[40, 0, 10], [40, 0, -10], [-40, 0, 10], [-40, 0, -10], [0, -20, 0]], dtype=np.float32)


def find_portrait(rig: Rig, face: Face, pieces: Pieces) -> tuple[Floats, float, Floats]:
    """Its middle and height, and the middle of the face."""
    middle, height = _portrait(rig, face, pieces)
    if (balls := pieces.balls).any() and face.eyes is not None:
        # A mascot's face is a small part of its head.
        low, high = (face.middle + face.scale * each for each in (pieces.low[balls].min(0), pieces.high[balls].max(0)))
        if (needed := 1.3 * float(max(high[:2] - low[:2]))) > 1.1 * height:
            middle, height = np.append((low + high)[:2] / 2, middle[2]), needed
    if face.eyes is not None:
        middle, height = _with_headgear(rig, middle, height)
        height = _with_room_to_turn(rig, face, middle, height)
    # A model that was moved or scaled in another program may still state its old portrait.
    if (stated := rig.stated_portrait) is not None and np.abs(stated - [*middle, height]).max() < 0.3 * height:
        middle, height = stated[:3], float(stated[3])
    return middle, height, np.append((face.low + face.high)[:2] / 2, middle[2])


def reframed(rig: Rig, said: Corrections) -> Rig:
    """With a zoom and lift, which need no fresh look at the geometry. From a zoom of 2, the face is in the middle."""
    assert rig.found_framing
    middle, height, face = rig.found_framing
    middle, height = middle + (face - middle) * min(max(2 - 2 / said.zoom, 0), 1), height / said.zoom
    return replace(rig, framing=(middle + np.array([0, said.lift * height, 0], np.float32), height))


def _with_headgear(rig: Rig, middle: Floats, height: float) -> tuple[Floats, float]:
    """Grows upwards for a hat, horns or ears. Past a point the face would be too small, and they stay cropped."""
    on_head = rig.skeleton.weights[:, 1:].sum(axis=1) > 0.5
    bottom = middle[1] - height / 2
    needed = 1.08 * float(rig.positions[on_head, 1].max(initial=bottom) - bottom)
    if not 1.06 * height < needed < _MOST_FOR_A_HAT * height:
        return middle, height
    return middle + np.array([0, (needed - height) / 2, 0], np.float32), needed


def _with_room_to_turn(rig: Rig, face: Face, middle: Floats, height: float) -> float:
    """A snout, or the face on a deep head, swings a long way."""
    if "head" not in rig.skeleton.joints:
        return height
    neck, head = rig.skeleton.pivots[:2]
    points, reach = rig.positions[face.moving & (rig.skeleton.weights[:, 1:].sum(axis=1) > 0.5)], 0.0
    for angles in _TURNS:
        at_neck, at_head = rotation(*(NECK_SHARE * angles)), rotation(*((1 - NECK_SHARE) * angles))
        turned = ((points - head) @ at_head.T + head - neck) @ at_neck.T + neck
        reach = max(reach, float(np.abs(turned - middle)[:, :2].max(initial=0)))
    return float(np.clip(2.1 * reach, height, _MOST_FOR_A_TURN * height))


def _portrait(rig: Rig, face: Face, pieces: Pieces) -> tuple[Floats, float]:
    size = face.size
    middle, height = (face.low + face.high) / 2 + np.array([0, 0.13 * size, 0], np.float32), 1.85 * size
    if not (on_head := rig.skeleton.weights[:, 1:].sum(axis=1) > 0.5).any():
        if np.ptp(rig.positions[:, 1]) > 4 * size:
            return middle, height
        low, high = rig.positions.min(axis=0), rig.positions.max(axis=0)
        return (low + high) / 2, 1.15 * float(max(high[:2] - low[:2])) or height
    # A stylised head is much larger than its face. Long hair must not shrink the face, though.
    head = np.clip(rig.positions[on_head], face.low - size, face.high + size)
    low, high = head.min(axis=0), head.max(axis=0)
    if face.eyes is not None:
        skin = (pieces.any(face.moving) | pieces.balls)[pieces.of_vertex] & on_head
        x, y, z = face.local.T
        chin = rig.positions[on_head & (np.abs(x) < 0.03) & (y > -0.14) & (z > -0.09), 1].min(initial=face.middle[1])
        low[1] = min(max(low[1], 2 * face.middle[1] - high[1]), chin)
        width = float(np.ptp(rig.positions[skin, 0])) if skin.any() else 0
    else:
        middle[0], width = (low[0] + high[0]) / 2, 1.25 * (high[0] - low[0])
    if "head" not in rig.skeleton.nodes and high[1] < middle[1] + 0.5 * height and width < 0.8 * height:
        return middle, height
    middle[1] = (low[1] + high[1]) / 2 - 0.05 * (high[1] - low[1])
    return middle, 1.4 * float(max(high[1] - low[1], 0.72 * width)) or height
