"""A recording travels in short stretches, which join into a layer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import CHANNELS, INDEX, REST, Floats
from emoticon_app.takes.take import Layer, in_order


@dataclass(frozen=True, eq=False)
class Stretch:
    channels: tuple[str, ...]
    values: Floats  # (tick, channel)


def stretch_of_rows(rows: Floats) -> Stretch:
    """Keeps only the channels that leave their rest."""
    moved = np.flatnonzero((rows != REST).any(axis=0))
    return Stretch(tuple(CHANNELS[column] for column in moved), rows[:, moved])


def joined(stretches: Sequence[Stretch], also: Iterable[str] = ()) -> Layer:
    """With the channels in `also`, even if they never moved."""
    channels = in_order(set(also).union(*{stretch.channels for stretch in stretches}))
    place = {channel: row for row, channel in enumerate(channels)}
    length = sum(len(stretch.values) for stretch in stretches)
    values = np.repeat(REST[[INDEX[name] for name in channels], None], length, axis=1)
    start = 0
    for stretch in stretches:
        values[[place[name] for name in stretch.channels], start : (start := start + len(stretch.values))] = (
            stretch.values.T
        )
    return Layer(dict(zip(channels, values, strict=True)), length)
