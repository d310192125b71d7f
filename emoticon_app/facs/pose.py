"""A face in terms that no particular rig is needed for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from emoticon_app.channels.names import SIDES, UNIT_CHANNELS, UNITS, VISEME_NAMES, Floats
from emoticon_app.errors import suggestion

UNIT_INDEX = {unit: index for index, unit in enumerate(UNITS)}


# The angles, in radians, at which the channels reach 1.
GAZE_RANGE = np.radians([30, 22], dtype=np.float32)
HEAD_RANGE = np.radians([40, 25, 20], dtype=np.float32)
# (gaze axis, look and side), for in, out, up and down. To its left is out for the left eye, and in for the right.
LOOKING = np.array([[-1, 1, 1, -1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, -1, -1]], np.float32)
_VOWELS = [VISEME_NAMES.index(name) for name in ("aa", "i", "u", "e", "o")]


@dataclass(frozen=True, eq=False)
class Pose:
    """One face, or many along leading axes. Angles are positive to the character's left, and up."""

    units: Floats  # (..., unit, side)
    unspoken: Floats  # the same without the visemes' share, for a rig with viseme shapes
    played: Floats  # only what was played as units, blinks and jaw, for a rig with whole-emotion shapes
    visemes: Floats  # (..., viseme)
    emotions: Floats  # (..., emotion), after the circumplex, mute, solo and the master
    sleepy: Floats  # (...)
    gaze: Floats  # (..., 2): the eyes within the head
    head: Floats  # (..., 3): yaw, pitch, roll
    lean: Floats  # (...): the neck tips back under a level head
    signs: Floats  # (..., 3): tears from 0 to 1; blush and shoulders from -1 to 1
    shapes: Floats  # (..., shape): what goes past FACS, straight to the rig
    shape_channels: tuple[str, ...]
    breath: Floats  # (...): from -1, empty, to 1
    # (..., 3): how loose parts lag behind the head, from -1 to 1. It comes from `performance.sway`.
    sway: Floats = field(default_factory=lambda: np.zeros(3, np.float32))

    @property
    def looks(self) -> Floats:
        return np.asarray(self.gaze / GAZE_RANGE, np.float32)

    @property
    def vowels(self) -> Floats:
        return self.visemes[..., _VOWELS]


def among(known: tuple[str, ...]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"nothing here is called {name!r}{suggestion(name, known)}")
        return name

    return AfterValidator(check)


VisemeName = Annotated[str, among(VISEME_NAMES)]
UnitName = Annotated[str, among(UNITS)]
SidedUnitName = Annotated[str, among(UNIT_CHANNELS)]


def sided_units(values: Mapping[str, float]) -> Floats:
    """(unit, side) from names such as `au12` and `au12.left`. A named side overrides the plain name."""
    rows = [[values.get(f"{unit}.{side}", values.get(unit, 0)) for side in SIDES] for unit in UNITS]
    return np.array(rows, np.float32)


def named_units(units: Floats) -> dict[str, float]:
    """The active units by name, with sides only where they differ."""
    named = {}
    for unit, (left, right) in zip(UNITS, units.astype(float).round(4).tolist(), strict=True):
        sides = {unit: left} if left == right else {f"{unit}.left": left, f"{unit}.right": right}
        named.update({name: value for name, value in sides.items() if value})
    return named
