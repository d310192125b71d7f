"""Timecode, for the clock and for the timeline's ruler."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import pyqtgraph as pg

from emoticon_app.channels.ticks import TICK_RATE, timecode

_SECONDS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600)
_LABEL_PIXELS = 100


class TimeAxis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("bottom")
        self.rate = Fraction(30)

    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, float]]:
        least, frames = (maxVal - minVal) * _LABEL_PIXELS / max(size, 1), round(self.rate)
        counts = [*(count for count in range(1, frames) if frames % count == 0), *(frames * each for each in _SECONDS)]
        return [(float(next((count for count in counts if count / self.rate >= least), counts[-1]) / self.rate), 0)]

    def tickStrings(self, values: Sequence[float], *_: Any) -> list[str]:
        return [timecode(seconds * TICK_RATE, self.rate) for seconds in values]
