"""Filters over a row of channels, advanced once a tick."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.layout import Layout, Place
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.easing import smoothstep

Row = NDArray[np.float64]

_SMALL_STEP = 2.5 / 127
_LONGEST_RAMP_TICKS = 30
_SETTLED = 1e-5


class StepRamp:
    """Turns a slow fader's 7-bit stairs into a slope: a small step takes as long as the wait before it."""

    def __init__(self, start: Row) -> None:
        self._value, self._target = start.copy(), start.copy()
        self._speeds: dict[Place, float] = {}  # of the few channels that are on their way
        self._changed_at: dict[Place, int] = {}
        self._tick = 0

    def widen(self, layout: Layout) -> None:
        self._value, self._target = layout.widen(self._value), layout.widen(self._target)

    def advance(self, target: Row) -> Row:
        self._tick += 1
        for cell in (target != self._target).ravel().nonzero()[0].tolist():
            aim = target.item(place := divmod(cell, target.shape[1]))
            waited = min(self._tick - self._changed_at.get(place, -_LONGEST_RAMP_TICKS), _LONGEST_RAMP_TICKS)
            ticks = waited if abs(aim - self._target.item(place)) <= _SMALL_STEP else 1
            self._speeds[place] = abs(aim - self._value.item(place)) / ticks
            self._changed_at[place], self._target[place] = self._tick, aim
        for place, speed in list(self._speeds.items()):
            if abs(left := target.item(place) - self._value.item(place)) <= speed:
                self._value[place] = target.item(place)
                del self._speeds[place]
            else:
                self._value[place] += math.copysign(speed, left)
        return self._value


class Glide:
    """A critically damped follower: no overshoot, and it comes to an exact stop."""

    def __init__(self, start: Row, layout: Layout) -> None:
        self._first, self._second = start.copy(), start.copy()
        self.widen(layout)

    def widen(self, layout: Layout) -> None:
        self._first, self._second = layout.widen(self._first), layout.widen(self._second)
        self._share = 1 - np.exp(-1 / np.maximum(TICK_RATE * layout.smoothing, 1e-3))

    def advance(self, target: Row) -> Row:
        self._first += (target - self._first) * self._share
        self._second += (self._first - self._second) * self._share
        settled = np.abs(target - self._first) + np.abs(target - self._second) < _SETTLED
        np.copyto(self._first, target, where=settled)
        np.copyto(self._second, target, where=settled)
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

    def widen(self, layout: Layout) -> None:
        self.value, self.target, self._start = map(layout.widen, (self.value, self.target, self._start))
        self._progress, self._rate = layout.widen(self._progress, 1), layout.widen(self._rate, 1)

    def aim(self, target: Row, seconds: ArrayLike, *, afresh: NDArray[np.bool_] | bool = False) -> None:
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

    def put(self, place: Place, value: float) -> None:
        self.value[place] = self.target[place] = self._start[place] = value

    def advance(self) -> Row:
        if not self.moving:
            return self.value
        self._progress = np.minimum(self._progress + self._rate, 1)
        self.moving = bool(self._progress.min() < 1)
        left = 1 - smoothstep(self._progress)
        self.value = self.target + (self._start - self.target) * left
        return self.value
