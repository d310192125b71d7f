"""Filters over a row of channels, advanced once a tick."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.ticks import TICK_RATE

Row = NDArray[np.float64]

_SMALL_STEP = 2.5 / 127
_LONGEST_RAMP_TICKS = 30
# Two such poles bring a jump to 90% in 50 ms, which leaves time for MIDI transport and a tick's wait.
_POLE_SHARE = 1 - math.exp(-1 / (TICK_RATE * 0.014))
_SETTLED = 1e-5


class StepRamp:
    """Turns a slow fader's 7-bit stairs into a slope: a small step takes as long as the wait before it."""

    def __init__(self, start: Row) -> None:
        self._value, self._target = start.copy(), start.copy()
        self._speeds: dict[int, float] = {}  # of the few columns that are on their way
        self._changed_at: dict[int, int] = {}
        self._tick = 0

    def advance(self, target: Row) -> Row:
        self._tick += 1
        for column in (target != self._target).nonzero()[0].tolist():
            aim = target.item(column)
            waited = min(self._tick - self._changed_at.get(column, -_LONGEST_RAMP_TICKS), _LONGEST_RAMP_TICKS)
            ticks = waited if abs(aim - self._target.item(column)) <= _SMALL_STEP else 1
            self._speeds[column] = abs(aim - self._value.item(column)) / ticks
            self._changed_at[column], self._target[column] = self._tick, aim
        for column, speed in list(self._speeds.items()):
            if abs(left := target.item(column) - self._value.item(column)) <= speed:
                self._value[column] = target.item(column)
                del self._speeds[column]
            else:
                self._value[column] += math.copysign(speed, left)
        return self._value


class Glide:
    """A critically damped follower: no overshoot, and it comes to an exact stop."""

    def __init__(self, start: Row) -> None:
        self._first = start.copy()
        self._second = start.copy()

    def advance(self, target: Row) -> Row:
        self._first += (target - self._first) * _POLE_SHARE
        self._second += (self._first - self._second) * _POLE_SHARE
        settled = np.abs(target - self._first) + np.abs(target - self._second) < _SETTLED
        self._first[settled] = self._second[settled] = target[settled]
        return self._second


class Ease:
    """Eases each channel from where it is to a target, in a time of its own."""

    def __init__(self, start: Row) -> None:
        self.value = start.copy()
        self.target = start.copy()
        self._start = start.copy()
        self._progress = np.ones_like(start)
        self._rate = np.ones_like(start)
        self.moving = False

    def aim(self, target: Row, seconds: ArrayLike, *, afresh: bool = False) -> None:
        """Unless `afresh`, channels whose target stays the same carry on undisturbed."""
        changed = (target != self.target) | (afresh & (target != self.value))
        self.target = target.copy()
        self._start[changed] = self.value[changed]
        self._progress[changed] = 0
        self.moving = True
        self._rate = np.where(changed, 1 / np.maximum(np.multiply(seconds, TICK_RATE), 1), self._rate)

    def bend(self, target: Row) -> None:
        """Moves the target under an ease that may still be running."""
        self.target, self.moving = target.copy(), True

    def put(self, column: int, value: float) -> None:
        self.value[column] = self.target[column] = self._start[column] = value

    def advance(self) -> Row:
        if not self.moving:
            return self.value
        self._progress = np.minimum(self._progress + self._rate, 1)
        self.moving = bool(self._progress.min() < 1)
        left = 1 - self._progress * self._progress * (3 - 2 * self._progress)
        self.value = self.target + (self._start - self.target) * left
        return self.value
