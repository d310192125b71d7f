"""`mix`: from layers and ticks to the value of every channel. It has no memory."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from emoticon_app.channels.layout import STANDARD, Layout
from emoticon_app.channels.names import Floats
from emoticon_app.channels.table import channel_of
from emoticon_app.easing import smoothstep
from emoticon_app.takes.curves import Ticks
from emoticon_app.takes.take import Clip, Layer, channels_of


def mix(layers: Sequence[Layer], ticks: ArrayLike, layout: Layout = STANDARD) -> Floats:
    """(tick, character, column). Ticks may be fractional."""
    played = [name for name in channels_of(layers) if name in layout]
    values = sample(layers, ticks, played)
    rows = np.tile(layout.rest, (len(values), 1, 1))
    if played:
        rows[:, *np.transpose([layout[name] for name in played])] = values
    return rows


def sample(layers: Sequence[Layer], ticks: ArrayLike, channels: Sequence[str]) -> Floats:
    """(tick, channel), for these channels alone."""
    at, wanted = np.atleast_1d(np.asarray(ticks, np.float64)), {name: place for place, name in enumerate(channels)}
    table = [channel_of(name) for name in channels]
    rest, lowest, floor = (
        np.array([getattr(row, each) for row in table], np.float32) for each in ("rest", "lowest", "floor")
    )
    rows = np.tile(rest, (len(at), 1))
    for layer in layers if len(at) else ():
        share = edge_share(own := at - layer.start, layer.length, layer.fade_in, layer.fade_out)[:, None]
        if not share.any():
            continue
        gain = share * np.float32(layer.gain)
        if names := [name for name in layer.curves if name in wanted]:
            inside, places = np.clip(own, 0, layer.length - 1), [wanted[name] for name in names]
            values = np.stack([layer.curves[name].at(inside) for name in names], axis=1)
            replacing = np.array([name in layer.replaces for name in names], np.float32)
            mixed = over(rows[:, places], values, rest[places], gain, share * replacing)
            # What a note has taken away stays so under later layers.
            least = floor[places] if layer.relative else np.minimum(rows[:, places], lowest[places])
            rows[:, places] = np.clip(mixed, least, 1)
        for clip in layer.clips_during(own.min(), own.max()) if layer.clips else ():
            _add_clip(rows, clip, own - clip.start, gain, wanted, rest, lowest)
    return rows


def over(below: Floats, above: Floats, rest: Floats, adding: Floats, replacing: Floats) -> Floats:
    """Layers add their distances from rest; one that replaces takes away what is below as it comes in."""
    return rest + (below - rest) * (1 - replacing) + (above - rest) * adding


def edge_share(ticks: Ticks, length: int, fade_in: int, fade_out: int) -> Floats:
    """How much of a layer is there, at ticks counted from its start."""
    share = np.ones(len(ticks))
    for distance, fade in ((ticks, fade_in), (length - 1 - ticks, fade_out)):
        if fade:
            along = np.clip(distance / fade, 0, 1)
            share = np.minimum(share, smoothstep(along))
    return share.astype(np.float32)


def _add_clip(
    rows: Floats, clip: Clip, ticks: Ticks, gain: Floats, wanted: Mapping[str, int], rest: Floats, lowest: Floats
) -> None:
    during = np.flatnonzero((ticks >= 0) & (ticks < clip.duration))
    if len(during) and (names := [name for name in channels_of(clip.layers) if name in wanted]):
        places = [wanted[name] for name in names]
        share = edge_share(ticks[during], clip.duration, clip.fade, clip.fade)[:, None] * np.float32(clip.gain)
        values, cells = sample(clip.layers, ticks[during] * clip.speed, names), (during[:, None], places)
        least = np.where(values < lowest[places], -1, np.minimum(rows[cells], lowest[places]))
        rows[cells] = np.clip(over(rows[cells], values, rest[places], gain[during] * share, 0 * share), least, 1)
