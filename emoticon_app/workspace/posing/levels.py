"""A control's level is its channel's value. An action unit's is what the face does, whether a feeling asks or a key."""

from collections.abc import Mapping

import numpy as np

from emoticon_app.channels.layout import Layout
from emoticon_app.channels.names import SIDES, UNITS, Floats
from emoticon_app.channels.regions import is_unit, sides_of
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import unit_pulls

SIDED_UNITS = tuple(f"{unit}.{side}" for unit in UNITS for side in SIDES)


class Levels:
    """Of one character at one time. Names are its own, without `partner.`."""

    def __init__(self, row: Floats, layout: Layout, recipe: Recipe) -> None:
        self.channels: dict[str, float] = dict(zip(layout.names, row.tolist(), strict=True))
        self.pulls: dict[str, float] = dict(zip(SIDED_UNITS, unit_pulls(row, recipe).ravel().tolist(), strict=True))

    def __getitem__(self, name: str) -> float:
        if not is_unit(name):
            return self.channels.get(name, 0.0)
        return float(np.mean([min(max(self.pulls[side], 0), 1) for side in sides_of(name)]))

    def channels_for(self, levels: Mapping[str, float]) -> dict[str, float]:
        """The values that give these levels. Two sides that move alike share one channel, and so one curve."""
        values = {name: level for name, level in levels.items() if not is_unit(name)}
        moves = {
            side: level - self.pulls[side] for name, level in levels.items() if is_unit(name) for side in sides_of(name)
        }
        for unit in UNITS:
            left, right = sides = sides_of(unit)
            alike = left in moves and right in moves and abs(moves[left] - moves[right]) < 1e-3
            if alike and not any(self.channels[side] for side in sides):
                moves[unit], _ = moves.pop(left), moves.pop(right)
        return values | {name: self.channels[name] + move for name, move in moves.items()}
