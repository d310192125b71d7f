"""A recording travels in short stretches, which join into a layer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import CHANNELS, INDEX, REST, Floats
from emoticon_app.takes.take import Layer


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


def merged(stretches: Sequence[Stretch], also: Iterable[str] = ()) -> Stretch:
    """With the channels in `also`, even if they never moved."""
    kept = np.zeros(len(CHANNELS), bool)
    kept[[INDEX[name] for name in also]] = True
    for stretch in stretches:
        kept[stretch.columns] = True
    place, start = np.cumsum(kept) - 1, 0
    values = np.repeat(REST[kept, None], sum(len(stretch.values) for stretch in stretches), axis=1)
    for stretch in stretches:
        values[place[stretch.columns], start : (start := start + len(stretch.values))] = stretch.values.T
    return Stretch(np.flatnonzero(kept).astype(np.int16), values.T)


def joined(stretches: Sequence[Stretch], also: Iterable[str] = ()) -> Layer:
    whole = merged(stretches, also)
    return Layer(dict(zip(whole.channels, whole.values.T, strict=True)), len(whole.values))
