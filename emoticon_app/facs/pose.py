"""A face in terms that no particular rig is needed for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from emoticon_app.channels.names import SIDES, UNIT_CHANNELS, UNITS, Floats
from emoticon_app.errors import suggestion

UNIT_INDEX = {unit: index for index, unit in enumerate(UNITS)}


@dataclass(frozen=True)
class Pose:
    """One face, or many along leading axes."""

    units: Floats  # (..., unit, side)
    emotions: Floats  # (..., emotion), after the circumplex and the master
    sleepy: Floats  # (...)


def _among(known: tuple[str, ...]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in known:
            raise ValueError(f"no action unit is called {name!r}{suggestion(name, known)}")
        return name

    return AfterValidator(check)


UnitName = Annotated[str, _among(UNITS)]
SidedUnitName = Annotated[str, _among(UNIT_CHANNELS)]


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
