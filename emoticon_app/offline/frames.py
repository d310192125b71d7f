"""A take sampled at a frame rate, a block at a time, through the same functions as the live view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE, frame_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.performance.evaluate import evaluate, evaluate_partner
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take

_BLOCK_FRAMES = 1024
Seconds = NDArray[np.float64]
Progress = Callable[[float], None]  # told the share done; it may raise, to cancel


@dataclass(frozen=True)
class Frames:
    take: Take
    rate: Fraction
    progress: Progress = lambda _: None
    span: tuple[int, int] | None = None  # its first and last tick; time counts from the first
    partner: bool = False
    staging: Callable[[Pose], Pose] = lambda pose: pose

    @cached_property
    def ticks(self) -> NDArray[np.float64]:
        first, last = self.span or (0, self.take.length)
        if not 0 <= first <= (last := min(last, self.take.length - 1)):
            raise EmoticonError(
                f"the range holds nothing of the take, which ends at {self.take.length / TICK_RATE:.2f} s"
            )
        return first + frame_ticks(last + 1 - first, self.rate)

    def channels(self, block_frames: int = _BLOCK_FRAMES) -> Iterator[tuple[Seconds, Floats]]:
        for start in range(0, len(self.ticks), block_frames):
            block = self.ticks[start : start + block_frames]
            yield (block - self.ticks[0]) / TICK_RATE, mix(self.take.audible, block)
            self.progress((start + len(block)) / len(self.ticks))

    def poses(self) -> Iterator[tuple[Seconds, Pose]]:
        for seconds, channels in self.channels():
            yield seconds, self.staging((evaluate_partner if self.partner else evaluate)(channels, self.take.recipe))
