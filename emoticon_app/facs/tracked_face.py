"""A tracked face as action units, with played feelings over it. Takes record it, so its meaning must not change."""

from typing import NamedTuple, Self

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES, SHAPE, UNITS, Floats
from emoticon_app.easing import clamped
from emoticon_app.facs.expressions import Expressions
from emoticon_app.facs.pose import LOOKING, UNIT_INDEX
from emoticon_app.facs.speech import room_for_lips

# The angles, in radians, at which the tracked head's channels reach 1.
TRACKED_HEAD_RANGE = np.radians([70, 50, 45], dtype=np.float32)

# `*` is the side.
_SHAPES_OF_UNITS: dict[str, dict[str, float]] = {
    "au1": {"browInnerUp": 1},
    "au2": {"browOuterUp*": 1},
    "au4": {"browDown*": 1},
    "au5": {"eyeWide*": 1},
    "au6": {"cheekSquint*": 1},
    "au7": {"eyeSquint*": 1},
    "au9": {"noseSneer*": 1},
    "au10": {"mouthUpperUp*": 1},
    "au12": {"mouthSmile*": 1},
    "au14": {"mouthDimple*": 1},
    "au15": {"mouthFrown*": 1},
    "au16": {"mouthLowerDown*": 1},
    "au17": {"mouthShrugLower": 1},
    "au18": {"mouthPucker": 1},
    "au20": {"mouthStretch*": 1},
    "au22": {"mouthFunnel": 1},
    "au24": {"mouthPress*": 1},
    "au27": {"jawOpen": 1, "mouthClose": -1},
    "au28": {"mouthRollUpper": 0.5, "mouthRollLower": 0.5},
    "au43": {"eyeBlink*": 1},
}
# Each shape that its units do not give back whole, and what they do give of it.
_MADE_BY: dict[str, dict[str, float]] = {
    "jawOpen": {"au27": 1},
    "mouthRollUpper": {"au28": 1},
    "mouthRollLower": {"au28": 1},
    "mouthShrugUpper": {"au17": 0.4},
    **{name: {} for name in ("mouthClose", "jawForward", "jawLeft", "jawRight", "mouthLeft", "mouthRight")},
    **{name: {} for name in ("cheekPuff", "tongueOut")},
}
_SIDES = ("Left", "Right")
_LOOK_SHAPES = tuple(f"eyeLook{way}{side}" for way in ("In", "Out", "Up", "Down") for side in _SIDES)
REMAINDER_CHANNELS = tuple(SHAPE + name for name in (*_MADE_BY, *_LOOK_SHAPES))


def _reading(shapes: dict[str, float], side: str) -> list[float]:
    sided = {name.replace("*", side): gain for name, gain in shapes.items()}
    return [sided.get(name, 0) for name in ARKIT_SHAPES]


_TO_UNITS = np.array([_reading(_SHAPES_OF_UNITS.get(unit, {}), side) for unit in UNITS for side in _SIDES], "f").T
_TO_SHAPES = np.array([[made.get(unit, 0) for made in _MADE_BY.values()] for unit in UNITS], np.float32)
_LEFT_OVER, _LOOKS = ([ARKIT_SHAPES.index(name) for name in names] for names in (_MADE_BY, _LOOK_SHAPES))
_LID_RAISER, _EYES_CLOSED, _PUCKER = (UNIT_INDEX[unit] for unit in ("au5", "au43", "au18"))
_PARTING = np.array([{"au27": 0.5, "au10": 0.1, "au16": 0.1}.get(unit, 0) for unit in UNITS for _ in _SIDES], "f")
# The lips count as shut up to the first gap, and as open from the second.
_SHUT, _OPEN = 0.04, 0.14


def units_of_shapes(weights: Floats) -> Floats:
    """(..., shape) to (..., unit, side)"""
    units: Floats = np.maximum(weights @ _TO_UNITS, 0)
    return units.reshape(*weights.shape[:-1], len(UNITS), 2)


def lip_gap(units: Floats) -> Floats:
    """In terms of `jawOpen`."""
    gap: Floats = units.reshape(*units.shape[:-2], -1) @ _PARTING
    return gap


class TrackedFace(NamedTuple):
    units: Floats  # (..., unit, side)
    gaze: Floats  # (..., 2), as the channels have it
    remainder: Floats  # (..., remainder channel): with it, an ARKit face gets the very weights that came
    talking: Floats  # (...)

    @classmethod
    def of(cls, weights: Floats, talking: Floats) -> Self:
        units, looks = units_of_shapes(weights), weights.take(_LOOKS, axis=-1)
        gaze = looks @ LOOKING.T / 2
        made = np.maximum(gaze @ LOOKING, 0).reshape(*gaze.shape[:-1], -1, 2)
        made[..., 2:, :] *= 1 - units[..., _EYES_CLOSED, None, :] ** 2
        left_over = weights.take(_LEFT_OVER, axis=-1) - units[..., 0] @ _TO_SHAPES
        return cls(units, gaze, np.concatenate([left_over, looks - made.reshape(looks.shape)], axis=-1), talking)

    def under(self, units: Floats, played: Floats, taken: Floats, expressions: Expressions) -> tuple[Floats, Floats]:
        """A pose's `units` and `played`, in the room that this face leaves them. Notes have `taken` some of it away."""
        own, units = np.maximum(self.units - taken, 0), units.copy()
        own[..., _LID_RAISER, :] *= 1 - units[..., _EYES_CLOSED, :]
        units[..., _LID_RAISER, :] *= 1 - own[..., _EYES_CLOSED, :]
        if np.count_nonzero(self.talking):
            parted = clamped((lip_gap(own) - _SHUT) / (_OPEN - _SHUT), 0, 1)
            units *= room_for_lips(self.talking, parted, own[..., _PUCKER, 0])
        return own + expressions.limited_beside(units * (1 - own), own), own + played * (1 - own)
