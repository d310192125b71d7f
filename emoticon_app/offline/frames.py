"""A take sampled at a frame rate, a block at a time, through the same functions as the live view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import CHARACTERS, Layout
from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE, frame_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.performance.evaluate import evaluate_character
from emoticon_app.performance.sway.of_take import TakeSway
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take

_BLOCK_FRAMES = _SWAY_TICKS = 1024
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

    @property
    def numbers(self) -> range:
        """As on the ruler: from the take's own first frame, wherever the span starts."""
        first = self.take.first_frame + round(self.ticks[0] * float(self.rate) / TICK_RATE)
        return range(first, first + len(self.ticks))

    @cached_property
    def layout(self) -> Layout:
        return self.take.layout

    def channels(self, block_frames: int = _BLOCK_FRAMES) -> Iterator[tuple[Seconds, Floats]]:
        for start in range(0, len(self.ticks), block_frames):
            block = self.ticks[start : start + block_frames]
            yield (block - self.ticks[0]) / TICK_RATE, mix(self.take.audible, block, self.layout)
            self.progress((start + len(block)) / len(self.ticks))

    def sway(self, roles: Sequence[int], block_frames: int = _BLOCK_FRAMES) -> Iterator[Floats]:
        """(frame, character, 3) for each block of `channels`. It is worked out only for these roles."""
        sway = TakeSway(self.take.audible, self.take.recipe, roles, _SWAY_TICKS)
        for start in range(0, len(self.ticks), block_frames):
            block = self.ticks[start : start + block_frames]
            yield sway.at(block) if roles else np.zeros((len(block), CHARACTERS, 3), np.float32)

    def poses(self, *, swaying: bool = False) -> Iterator[tuple[Seconds, Pose]]:
        role = int(self.partner)
        for (seconds, channels), sway in zip(self.channels(), self.sway([role] * swaying), strict=True):
            pose = evaluate_character(channels, self.take.recipe, role, self.layout)
            yield seconds, self.staging(replace(pose, sway=sway[:, role]))
