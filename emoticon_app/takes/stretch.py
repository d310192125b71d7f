"""A recording travels in short stretches, which join into a layer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import CHANNELS, INDEX, REST, Floats
from emoticon_app.takes.take import Layer, in_order


@dataclass(frozen=True, eq=False)
class Stretch:
    columns: NDArray[np.int16]  # names would arrive from the engine as fresh copies, and outweigh the values
    values: Floats  # (tick, column)

    @property
    def channels(self) -> list[str]:
        return [CHANNELS[column] for column in self.columns.tolist()]


def stretch_of_channels(channels: Iterable[str], values: Floats) -> Stretch:
    return Stretch(np.array([INDEX[name] for name in channels], np.int16), values)


def stretch_of_rows(rows: Floats) -> Stretch:
    """Keeps only the channels that leave their rest."""
    moved = np.flatnonzero((rows != REST).any(axis=0))
    return Stretch(moved.astype(np.int16), rows[:, moved])


def joined(stretches: Sequence[Stretch], also: Iterable[str] = ()) -> Layer:
    """With the channels in `also`, even if they never moved."""
    moved = np.zeros(len(CHANNELS), bool)
    for stretch in stretches:
        moved[stretch.columns] = True
    channels = in_order({*also, *compress(CHANNELS, moved)})
    columns, place = [INDEX[name] for name in channels], np.zeros(len(CHANNELS), np.intp)
    place[columns] = np.arange(len(columns))
    length = sum(len(stretch.values) for stretch in stretches)
    values = np.repeat(REST[columns, None], length, axis=1)
    start = 0
    for stretch in stretches:
        values[place[stretch.columns], start : (start := start + len(stretch.values))] = stretch.values.T
    return Layer(dict(zip(channels, values, strict=True)), length)
