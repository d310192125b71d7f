"""Binds a rig's shapes to action units, by name, from the table in `assets/shapes.toml`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from emoticon_app.channels.names import SIDES, UNITS, Floats
from emoticon_app.facs.pose import UNIT_INDEX, UnitName
from emoticon_app.files import asset
from emoticon_app.rig.helper_shapes import Corrective, InBetween, find_helper_shapes
from emoticon_app.tables import Share, Table, Versioned, read_table


class Way(Table):
    """One way to make a unit. `*` in a name stands for Left and Right."""

    shapes: dict[str, Annotated[float, Field(ge=0, le=10)]] = Field(min_length=1)
    likeness: Share = 1.0


class ShapeTable(Versioned):
    units: dict[UnitName, tuple[Way, ...]]


@dataclass(frozen=True, eq=False)
class RigMapping:
    names: tuple[str, ...]
    gains: Floats  # (unit, side, shape)
    likeness: Floats  # (unit): 1 for a true shape, less for a substitute, 0 for none
    resting: Floats  # (shape): the file's own weight, for shapes that no unit drives
    in_betweens: tuple[InBetween, ...]
    correctives: tuple[Corrective, ...]


def load_shape_table() -> ShapeTable:
    return read_table(ShapeTable, asset("shapes.toml"))


def plain_name(name: str) -> str:
    """`blendShape1.mouthSmile_L` and `MouthSmileLeft` both become `mouthsmileleft`."""
    name = re.sub(r"[._ -]([lr])$", lambda side: "left" if side[1] == "l" else "right", name.lower())
    return re.sub(r"[\W_]", "", name.rpartition(".")[2])


def map_shapes(names: Sequence[str], table: ShapeTable, resting: Sequence[float] | None = None) -> RigMapping:
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(plain_name(name), []).append(place)
    gains = np.zeros((len(UNITS), len(SIDES), len(names)), np.float32)
    likeness = np.zeros(len(UNITS), np.float32)
    for unit, ways in table.units.items():
        for way in ways:
            if (bound := _bind(way, places, len(names))) is not None:
                gains[UNIT_INDEX[unit]], likeness[UNIT_INDEX[unit]] = bound, way.likeness
                break
    undriven = np.where(gains.any(axis=(0, 1)), 0, resting or 0).astype(np.float32)
    return RigMapping(tuple(names), gains, likeness, undriven, *find_helper_shapes(names))


def _bind(way: Way, places: Mapping[str, list[int]], shape_count: int) -> Floats | None:
    gains = np.zeros((len(SIDES), shape_count), np.float32)
    for pattern, gain in way.shapes.items():
        for row, side in enumerate(SIDES):
            name = plain_name(pattern.replace("*", side))
            if name not in places:
                return None
            gains[row, places[name]] += gain if "*" in pattern else gain / 2
    return gains
