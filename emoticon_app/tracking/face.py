"""One frame of any tracker: ARKit's 52 weights, then the head's yaw, pitch and roll in radians, signed as ours."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES, Floats
from emoticon_app.channels.tracked import FACE_PARTS
from emoticon_app.easing import clamped
from emoticon_app.facs.tracked_face import TRACKED_HEAD_RANGE

PLACE = {part: place for place, part in enumerate(FACE_PARTS)}
WEIGHTS, ANGLES = slice(0, len(ARKIT_SHAPES)), slice(len(ARKIT_SHAPES), None)
HIGHEST = np.concatenate([np.ones(len(ARKIT_SHAPES), np.float32), TRACKED_HEAD_RANGE])
LOWEST = np.concatenate([np.zeros(len(ARKIT_SHAPES), np.float32), -TRACKED_HEAD_RANGE])
SPELLINGS = {
    spelt.lower(): PLACE[name]
    for name in ARKIT_SHAPES
    for spelt in (name, name.replace("Left", "_L").replace("Right", "_R"))
}
OTHER_SIDE = np.array(
    [PLACE[part.replace("Left", "Right") if "Left" in part else part.replace("Right", "Left")] for part in FACE_PARTS]
)
_MIRRORING = np.array([-1 if part in ("head.yaw", "head.roll") else 1 for part in FACE_PARTS], np.float32)


def face_of(weights: Iterable[float], angles: Iterable[float]) -> Floats:
    """Raises ValueError for what is no number."""
    face = np.array([*weights, *(math.remainder(angle, math.tau) for angle in angles)])
    if face.shape != HIGHEST.shape or not np.isfinite(face).all():
        raise ValueError
    return within_range(face)


def weights_named(weights: Iterable[tuple[str, float]]) -> list[float]:
    """Unknown names are skipped. Raises ValueError if all are."""
    known = {place: value for name, value in weights if (place := SPELLINGS.get(name.lower())) is not None}
    if not known:
        raise ValueError
    return [float(known.get(place, 0)) for place in range(len(ARKIT_SHAPES))]


def angles_of(turn: Sequence[Sequence[float]]) -> tuple[float, float, float]:
    """Yaw, pitch and roll of a rotation matrix whose axes are the face's left, up and forward."""
    pitch = math.asin(min(max(turn[1][2], -1), 1))
    return math.atan2(turn[0][2], turn[2][2]), pitch, -math.atan2(turn[1][0], turn[1][1])


def within_range(face: np.ndarray) -> Floats:
    return np.asarray(clamped(face, LOWEST, HIGHEST), np.float32)


def mirrored(face: Floats) -> Floats:
    return face.take(OTHER_SIDE, axis=-1) * _MIRRORING


def per_part(values: dict[str, float], otherwise: float) -> Floats:
    """Each part gets the value of the first key that its name starts with."""
    each = (next((value for start, value in values.items() if part.startswith(start)), otherwise) for part in PLACE)
    return np.fromiter(each, np.float32)
