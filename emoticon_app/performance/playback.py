"""Layers played tick by tick."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.layout import STANDARD, Layout
from emoticon_app.channels.names import Floats
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Layer

_BLOCK_TICKS = 64


class Playback:
    """Mixed a block at a time, which costs little more than one tick does."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers, self._layout = layers, STANDARD
        self._block_start, self._block = 0, np.zeros((0, *STANDARD.rest.shape), np.float32)

    def row_at(self, position: float, layout: Layout) -> Floats:
        tick, along = divmod(position, 1)
        if layout is not self._layout or not 0 <= tick - self._block_start < len(self._block) - 1:
            self._layout, self._block_start = layout, int(tick)
            self._block = mix(self._layers, tick + np.arange(_BLOCK_TICKS), layout)
        before, after = self._block[int(tick) - self._block_start :][:2]
        row: Floats = before + (after - before) * np.float32(along) if along else before
        return row
