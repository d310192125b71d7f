"""The part of the take that is in view. Every track of the timeline shares it."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE

Number = TypeVar("Number", float, NDArray[np.float64])
LEFT = 28  # pixels, for the values' labels and for a key on the first frame
_LEAST_TICKS, _EMPTY_TICKS, _ROOM_TICKS = TICK_RATE / 4, 20 * TICK_RATE, 60 * TICK_RATE


class TimeView:
    moved = Signal()

    def __init__(self) -> None:
        self.first, self.last, self.width = 0.0, float(_EMPTY_TICKS), 600
        self.length = 0

    @property
    def scale(self) -> float:
        """Pixels to a tick."""
        return max(self.width - LEFT, 1) / (self.last - self.first)

    def x_of(self, tick: Number) -> Number:
        return LEFT + (tick - self.first) * self.scale

    def tick_at(self, x: float) -> float:
        return self.first + (x - LEFT) / self.scale

    def show(self, first: float, last: float) -> None:
        end = min(self.length + _ROOM_TICKS, MOST_TICKS)
        size = min(max(last - first, _LEAST_TICKS), end)
        first = min(max(first, 0), end - size)
        if (first, first + size) != (self.first, self.last):
            self.first, self.last = first, first + size
            self.moved.emit()

    def fit(self) -> None:
        self.show(0, self.length * 1.02 if self.length > TICK_RATE / 2 else _EMPTY_TICKS)

    def pan(self, pixels: float) -> None:
        self.show(self.first - pixels / self.scale, self.last - pixels / self.scale)

    def zoom(self, factor: float, about: float) -> None:
        factor = min(factor, (self.last - self.first) / _LEAST_TICKS)
        self.show(about + (self.first - about) / factor, about + (self.last - about) / factor)

    def follow(self, tick: float) -> None:
        if not self.first <= tick <= self.last:
            size = self.last - self.first
            self.show(tick - 0.1 * size, tick + 0.9 * size)
