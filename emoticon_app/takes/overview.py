"""Takes reduced to what a screen can show, at a cost that does not grow with what is out of view."""

import math
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.takes.curves import TICK, VALUE, Curve, Keyed, Sampled
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Clip, Layer, Take, channels_of

_PATH_POINTS = 600
_TILE, _MOST_TILES = 256, 64  # cells, and tiles for each curve
_TILES: WeakKeyDictionary[Curve, dict[tuple[int, int], Floats]] = WeakKeyDictionary()
CIRCUMPLEX_CHANNELS = (*EMOTIONS, "valence", "arousal")


def curve_outline(curve: Curve, length: int, first: float, last: float, columns: int) -> tuple[NDArray[Any], Floats]:
    """Ticks and values to draw. Where ticks outnumber the columns, each column keeps its least and its most."""
    first, last, pace = max(first - 1, 0), min(last + 1, length - 1), (last - first) / max(columns, 1)
    if first > last:
        return np.zeros(0), np.zeros(0, np.float32)
    if pace >= 2:
        # On a fixed grid, so that the outline does not shimmer as it scrolls, and is worked out once.
        step = 1 << round(math.log2(pace))
        cells = range(int(first) // step, int(last) // step + 1)
        tiles = [_tile(curve, step, tile) for tile in range(cells[0] // _TILE, cells[-1] // _TILE + 1)]
        extremes = np.concatenate(tiles)[cells[0] % _TILE :][: len(cells)]
        return np.minimum((np.arange(2 * len(cells)) / 2 + cells[0] + 0.25) * step, length - 1), extremes.ravel()
    at = np.arange(math.floor(first), math.ceil(last) + 1, dtype=np.float64)
    if isinstance(curve, Keyed):
        # Just before each key too, so that a step is drawn upright.
        keys = curve.between(first, last)[:, TICK]
        at = np.unique(np.concatenate([at, keys, np.maximum(keys - 0.01, 0)]))
    return at, curve.at(at)


def _tile(curve: Curve, step: int, tile: int) -> Floats:
    """(cell, 2): the two extremes of each cell, in the order in which the curve passes them."""
    known = _TILES.setdefault(curve, {})
    if (step, tile) not in known:
        edges = (tile * _TILE + np.arange(_TILE + 1, dtype=np.float64)) * step
        bounds = curve.at(edges)
        least, most = np.sort(np.stack([curve.at(edges[:-1] + step * share) for share in (0.25, 0.75)]), axis=0)
        if isinstance(curve, Keyed):
            # A curve's peaks are at its keys.
            keys = curve.between(edges[0], edges[-1] - 1e-6)
            starts, peaks = np.searchsorted(keys[:, TICK], edges), keys[:, VALUE].astype(np.float32)
        else:
            peaks = curve.values[int(edges[0]) : int(edges[-1])]
            starts = np.minimum(np.arange(_TILE + 1) * step, len(peaks))
        if len(filled := np.flatnonzero(np.diff(starts))):
            least[filled] = np.minimum(least[filled], np.minimum.reduceat(peaks, starts[filled]))
            most[filled] = np.maximum(most[filled], np.maximum.reduceat(peaks, starts[filled]))
        if len(known) >= _MOST_TILES:
            known.clear()
        known[step, tile] = np.where(np.diff(bounds) >= 0, [least, most], [most, least]).T.copy()
    return known[step, tile]


def clip_motion(clip: Clip) -> Layer:
    """What the clip adds, from its own start."""
    return _motion_of(clip.layers, clip.length, clip.gain, clip.speed)


@lru_cache(1)
def _motion_of(layers: tuple[Layer, ...], length: int, gain: float, speed: float) -> Layer:
    clip, channels = Clip(layers, length, "", 0, gain, speed), channels_of(layers)
    values = sample([Layer({}, clip.duration, clips=(clip,))], np.arange(clip.duration), channels)
    return Layer(dict(zip(channels, map(Sampled, values.T), strict=True)), clip.duration)


def circumplex_path(take: Take, first: float, last: float, prefix: str = "") -> Floats:
    """(point, 2): valence and arousal, with each emotion pulling towards its own anchor."""
    ticks = np.linspace(max(first, 0), min(last, take.length - 1), _PATH_POINTS)
    rows = sample(take.audible, ticks, [prefix + name for name in CIRCUMPLEX_CHANNELS])
    return circumplex_place(rows, [take.recipe.circumplex.anchors[feeling] for feeling in FEELINGS[:-1]])


def circumplex_place(rows: Floats, anchors: list[float]) -> Floats:
    """From the values of `CIRCUMPLEX_CHANNELS`."""
    angles = np.radians(anchors)
    place = rows[..., 8:10] + rows[..., :8] @ np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(place / np.maximum(np.linalg.norm(place, axis=-1, keepdims=True), 1), np.float32)
