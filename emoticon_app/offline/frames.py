"""A take sampled at a frame rate, a block at a time, through the same functions as the live view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE, frame_ticks
from emoticon_app.facs.pose import Pose
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.retarget import retarget
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take

_BLOCK_FRAMES = 1024
Seconds = NDArray[np.float64]


@dataclass(frozen=True)
class Frames:
    take: Take
    rate: Fraction
    # Told the share done after each block. It may raise, to cancel.
    progress: Callable[[float], None] = lambda _: None

    def channels(self) -> Iterator[tuple[Seconds, Floats]]:
        ticks = frame_ticks(self.take.length, self.rate)
        for start in range(0, len(ticks), _BLOCK_FRAMES):
            block = ticks[start : start + _BLOCK_FRAMES]
            yield block / TICK_RATE, mix(self.take.layers, block)
            self.progress((start + len(block)) / len(ticks))

    def poses(self) -> Iterator[tuple[Seconds, Pose]]:
        for seconds, channels in self.channels():
            yield seconds, evaluate(channels, self.take.recipe)

    def weights(self, mapping: RigMapping) -> Iterator[tuple[Seconds, Floats]]:
        for seconds, pose in self.poses():
            yield seconds, retarget(pose, mapping)
