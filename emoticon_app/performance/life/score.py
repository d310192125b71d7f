"""The movements that have been decided on, laid out ahead in time. Playing them costs the same however many overlap."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.easing import smoothstep

HELD_PARTS = tuple(name.removeprefix("life.") for name in HOLD)
# The first five are in degrees. The eyes' are where they look, whatever the head does.
PARTS = ("gaze.x", "gaze.y", "yaw", "pitch", "roll", "breath", *HELD_PARTS)
PLACE = {part: place for place, part in enumerate(PARTS)}
_SPARE_TICKS = 10 * TICK_RATE
Stroke: TypeAlias = NDArray[np.float64]  # how far it goes on each tick


def flick(seconds: float) -> Stroke:
    """From 0 to 1 as a muscle pulls: off at once, and a long settle."""
    return _stroke(max(to_ticks(seconds), 2), sudden=True)


def ease(seconds: float) -> Stroke:
    """From 0 to 1, as gently off as in."""
    return _stroke(max(to_ticks(seconds), 2), sudden=False)


def there_and_back(rise: float, stay: float, fall: float) -> Stroke:
    return np.concatenate((flick(rise), np.zeros(to_ticks(stay)), -ease(fall)))


@lru_cache(1024)
def _stroke(ticks: int, *, sudden: bool) -> Stroke:
    along = np.linspace(0, 1, ticks + 1)
    return np.diff(1 - (1 - along) ** 4 * (1 + 4 * along) if sudden else smoothstep(along))


class Score:
    def __init__(self) -> None:
        self._ahead, self._tick = np.zeros((len(PARTS), 0)), 0
        self._now = np.zeros((len(PARTS), 1))

    def now(self, part: str) -> float:
        return self._now.item(PLACE[part])

    def add(self, part: str, size: float, stroke: Stroke, delay: float = 0.0) -> None:
        wait = to_ticks(delay)
        self._reach(wait + len(stroke))
        self._ahead[PLACE[part], self._tick + wait : self._tick + wait + len(stroke)] += size * stroke

    def play(self, ticks: int) -> NDArray[np.float64]:
        """(tick, part)"""
        self._reach(ticks)
        played: NDArray[np.float64] = self._now + self._ahead[:, self._tick : self._tick + ticks].cumsum(axis=1)
        self._now, self._tick = played[:, -1:], self._tick + ticks
        return played.T

    def _reach(self, ticks: int) -> None:
        if self._tick + ticks > self._ahead.shape[1]:
            left, self._tick = self._ahead[:, self._tick :], 0
            self._ahead = np.zeros((len(PARTS), ticks + _SPARE_TICKS))
            self._ahead[:, : left.shape[1]] = left
