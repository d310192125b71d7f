"""`mix`: from layers and ticks to the value of every channel. It has no memory."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.names import CHANNELS, INDEX, LOWEST, REST, Floats
from emoticon_app.takes.take import Layer


def mix(layers: Sequence[Layer], ticks: ArrayLike, channels: Sequence[str] = CHANNELS) -> Floats:
    """(tick, channel). Ticks may be fractional."""
    at = np.atleast_1d(np.asarray(ticks, np.float64))
    wanted = INDEX if channels is CHANNELS else {name: place for place, name in enumerate(channels)}
    rows = np.tile(REST if channels is CHANNELS else REST[[INDEX[name] for name in channels]], (len(at), 1))
    for layer in layers:
        share = edge_share(at - layer.start, layer.length, layer.fade_in, layer.fade_out)
        if not (names := [name for name in layer.curves if name in wanted]) or not share.any():
            continue
        inside = np.clip(at - layer.start, 0, layer.length - 1)
        before = inside.astype(int)
        values = np.stack([layer.curves[name][before] for name in names], axis=1)
        if (along := (inside - before).astype(np.float32)[:, None]).any():
            after = np.minimum(before + 1, layer.length - 1)
            values += (np.stack([layer.curves[name][after] for name in names], axis=1) - values) * along
        columns, places = [INDEX[name] for name in names], [wanted[name] for name in names]
        replacing = np.array([name in layer.replaces for name in names], np.float32)
        gain = np.float32(layer.gain)
        mixed = over(rows[:, places], values, REST[columns], share[:, None] * gain, share[:, None] * replacing)
        rows[:, places] = np.clip(mixed, LOWEST[columns], 1)
    return rows


def over(below: Floats, above: Floats, rest: Floats, adding: Floats, replacing: Floats) -> Floats:
    """Layers add their distances from rest; one that replaces takes away what is below as it comes in."""
    return rest + (below - rest) * (1 - replacing) + (above - rest) * adding


def edge_share(ticks: NDArray[np.float64], length: int, fade_in: int, fade_out: int) -> Floats:
    """How much of a layer is there, at ticks counted from its start."""
    share = np.ones(len(ticks))
    for distance, fade in ((ticks, fade_in), (length - 1 - ticks, fade_out)):
        if fade:
            along = np.clip(distance / fade, 0, 1)
            share = np.minimum(share, along * along * (3 - 2 * along))
    return share.astype(np.float32)
