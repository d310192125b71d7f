"""A take's follow-through, from its own earlier ticks. Before its start, the head is where it starts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import CHARACTERS
from emoticon_app.channels.names import Floats
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import evaluate_character
from emoticon_app.performance.sway.spring import SPAN, head_angles, lag_of, sway_of
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Layer

_AHEAD_TICKS = 24


class TakeSway:
    """It keeps the angles that it has just worked out, which saves time and changes no result."""

    def __init__(
        self, layers: Sequence[Layer], recipe: Recipe, roles: Sequence[int], ahead: int = _AHEAD_TICKS
    ) -> None:
        self._layers, self._recipe, self._roles, self._ahead = layers, recipe, roles, ahead
        self._first, self._angles = 0, np.zeros((CHARACTERS, 0, 3), np.float32)

    def head_and_lag(self, position: float) -> tuple[Floats, Floats]:
        """Each is (character, 3), and 0 for one that is not among the roles."""
        tick, along = divmod(position, 1)
        path = self._path(int(tick) - SPAN, int(tick) + 2)
        path = path[:, :-1] + np.diff(path, axis=1) * np.float32(along) if along else path[:, :-1]
        return path[:, -1], lag_of(path)

    def at(self, ticks: NDArray[np.float64]) -> Floats:
        """(tick, character, 3)"""
        return sway_of(np.stack([self.head_and_lag(tick)[1] for tick in ticks.tolist()]))

    def _path(self, first: int, end: int) -> Floats:
        if first < self._first or end > self._first + self._angles.shape[1]:
            kept = self._angles[:, first - self._first :] if first >= self._first else self._angles[:, :0]
            rows = mix(self._layers, np.arange(first + kept.shape[1], end + self._ahead).clip(0))
            fresh = np.zeros((CHARACTERS, len(rows), 3), np.float32)
            for role in self._roles:
                fresh[role] = head_angles(evaluate_character(rows, self._recipe, role))
            self._first, self._angles = first, np.concatenate([kept, fresh], axis=1)
        return self._angles[:, first - self._first : end - self._first]
