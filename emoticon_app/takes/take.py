"""A take is channel curves, never shape weights, so it plays on any rig. Takes are immutable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import CHANNELS, INDEX, REST, Floats
from emoticon_app.facs.recipe import Recipe


@dataclass(frozen=True, eq=False)
class Layer:
    channels: tuple[str, ...]
    values: Floats  # (tick, channel)

    @property
    def length(self) -> int:
        return len(self.values)

    @property
    def columns(self) -> list[int]:
        return [INDEX[channel] for channel in self.channels]


@dataclass(frozen=True, eq=False)
class Take:
    layers: tuple[Layer, ...]
    recipe: Recipe

    @property
    def length(self) -> int:
        return max(layer.length for layer in self.layers)

    @property
    def channels(self) -> tuple[str, ...]:
        return _in_order(self.layers)


def _in_order(layers: Sequence[Layer]) -> tuple[str, ...]:
    used = {channel for layer in layers for channel in layer.channels}
    return tuple(channel for channel in CHANNELS if channel in used)


def layer_of_curves(curves: Mapping[str, Floats]) -> Layer:
    return Layer(tuple(curves), np.stack(list(curves.values()), axis=1).astype(np.float32, copy=False))


def layer_of_rows(rows: Floats) -> Layer:
    """Keeps only the channels that leave their rest."""
    moved = np.flatnonzero((rows != REST).any(axis=0))
    return Layer(tuple(CHANNELS[column] for column in moved), rows[:, moved])


def joined(stretches: Sequence[Layer]) -> Layer:
    """One layer from stretches that follow each other in time."""
    channels = _in_order(stretches)
    place = {channel: column for column, channel in enumerate(channels)}
    values = np.tile(REST[[INDEX[name] for name in channels]], (sum(each.length for each in stretches), 1))
    start = 0
    for stretch in stretches:
        values[start : start + stretch.length, [place[name] for name in stretch.channels]] = stretch.values
        start += stretch.length
    return Layer(channels, values)
