"""`mix`: from layers and ticks to the value of every channel. It has no memory."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from emoticon_app.channels.names import INDEX, REST, Floats, clamp
from emoticon_app.takes.take import Layer, Take

_BLOCK_TICKS = 8192


def mix(layers: Sequence[Layer], ticks: ArrayLike) -> Floats:
    """(tick, channel). Ticks may be fractional; past its end a layer holds its last values."""
    at = np.atleast_1d(np.asarray(ticks, np.float64))
    rows = np.tile(REST, (len(at), 1))
    for layer in layers:
        inside = np.clip(at, 0, layer.length - 1)
        before = inside.astype(int)
        along = (inside - before).astype(np.float32)[:, None]
        start, end = layer.values[before], layer.values[np.minimum(before + 1, layer.length - 1)]
        sampled = np.tile(REST, (len(at), 1))
        sampled[:, layer.columns] = start + (end - start) * along
        rows = add_over(rows, sampled)
    return rows


def add_over(below: Floats, above: Floats) -> Floats:
    """Layers add their distances from rest."""
    return clamp((below - REST) + above)


def flattened(take: Take) -> Layer:
    """The whole take as one layer."""
    if len(take.layers) == 1:
        return take.layers[0]
    columns = [INDEX[channel] for channel in take.channels]
    starts = range(0, take.length, _BLOCK_TICKS)
    blocks = [mix(take.layers, np.arange(at, min(at + _BLOCK_TICKS, take.length)))[:, columns] for at in starts]
    return Layer(take.channels, np.concatenate(blocks))
