"""Blinks, found in the curves that close the lids, so that each can be moved or deleted like a clip."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from emoticon_app.channels.names import PARTNER, Floats, own_name
from emoticon_app.channels.tracked import FOUND, TRACKER
from emoticon_app.takes.curves import Curve, Keyed, Sampled
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.mix import sample
from emoticon_app.takes.ranges import overwritten
from emoticon_app.takes.take import CROSSFADE_TICKS, Clip, Layer, Take

BLINK_LAYER = "Blinks"
SHUT_AT = CROSSFADE_TICKS + 10
_LIDS = (
    "blink",
    "life.blink",
    "accent.blink",
    "au43",
    "au43.left",
    "au43.right",
    "tracked.eyeBlinkLeft",
    "tracked.eyeBlinkRight",
)
_LONGEST_TICKS = 91  # lids that stay down for longer are a pose
_LEAST_DEPTH, _BEGUN = 0.25, 0.01
_BLOCK_TICKS, _MARGIN = 2400, 3 * _LONGEST_TICKS


@dataclass(frozen=True)
class Blink:
    layer_id: int
    channels: tuple[str, ...]
    start: int  # in the take
    peak: int
    end: int


def blinks_in(take: Take, first: float, last: float) -> list[Blink]:
    """Those that reach the face, and that no higher layer replaces."""
    found = []
    for layer in take.audible:
        for prefix in ("", PARTNER):
            if not (channels := tuple(prefix + name for name in _LIDS if prefix + name in layer.curves)):
                continue
            curves, own = tuple(layer.curves[name] for name in channels), np.array([first, last]) - layer.start
            earliest, latest = (own.clip(0, layer.length) // _BLOCK_TICKS).astype(int).tolist()
            runs = [run for block in range(earliest, latest + 1) for run in _runs(curves, layer.length, block)]
            blinks = [Blink(layer.id, channels, *(layer.start + tick for tick in run)) for run in runs]
            shut = _shut_by(take, [each.peak for each in blinks], channels, prefix) if blinks else np.zeros((0, 1))
            found += [each for each, seen in zip(blinks, shut.max(axis=1) > _LEAST_DEPTH / 2, strict=True) if seen]
    return [each for each in found if each.end >= first and each.start <= last]


def _shut_by(take: Take, ticks: list[int], channels: tuple[str, ...], prefix: str) -> Floats:
    """(tick, channel). A tracked face and the character's own life share the lids."""
    master, lids, found = sample(take.audible, ticks, [prefix + name for name in (TRACKER, "tracker.lids", FOUND)]).T
    shares = {"tracked": master * lids} | dict.fromkeys(("life", "accent"), 1 - master * lids * found)
    shut = sample(take.audible, ticks, channels)
    for place, name in enumerate(channels):
        shut[:, place] *= shares.get(own_name(name).partition(".")[0], 1)
    return shut


def new_blink(prefix: str = "") -> Clip:
    """Shut on `SHUT_AT`. It is as quick as a real one, and has room at both ends for a clip's fades."""
    curve = Keyed.through([(SHUT_AT - 10, 0), (SHUT_AT, 1), (SHUT_AT + 2, 1), (SHUT_AT + 20, 0)])
    length = SHUT_AT + 20 + CROSSFADE_TICKS
    return Clip((Layer({prefix + "blink": curve}, length, "Blink"),), length, "Blink")


def lifted(take: Take, blink: Blink) -> tuple[Take, Clip]:
    """The take without it, and the blink as a clip, whose start is in the take's time."""
    layer, curves = take.layer(blink.layer_id), dict[str, Floats]()
    first, end = blink.start - layer.start, blink.end - layer.start
    for name in blink.channels:
        values, level = _above_level(layer.curves[name], first, end)
        if (values - level).max() > _BEGUN:
            layer = overwritten(layer, name, first, level)
            home = (
                name if own_name(name).startswith(("au", "tracked.")) else PARTNER * name.startswith(PARTNER) + "blink"
            )
            depth = np.pad((values - level) * np.float32(layer.gain), CROSSFADE_TICKS).clip(0, 1)
            curves[home] = np.maximum(curves.get(home, 0), depth)
    length = end - first + 2 * CROSSFADE_TICKS
    motion = Layer({name: Sampled(values) for name, values in curves.items()}, length, "Blink")
    return with_layer(take, layer), Clip((motion,), length, "Blink", blink.start - CROSSFADE_TICKS)


def _above_level(curve: Curve, first: int, end: int) -> tuple[Floats, Floats]:
    """The curve, and the level at which the lids would have stayed without their quick dips."""
    values = curve.at(np.arange(first - _LONGEST_TICKS + 1, end + _LONGEST_TICKS - 1, dtype=np.float64))
    lows = sliding_window_view(values, _LONGEST_TICKS).min(axis=1)
    return values[_LONGEST_TICKS - 1 : 1 - _LONGEST_TICKS], sliding_window_view(lows, _LONGEST_TICKS).max(axis=1)


@lru_cache(64)
def _runs(curves: tuple[Curve, ...], length: int, block: int) -> list[tuple[int, int, int]]:
    """The start, the peak and the end of those that peak in one block of the layer's time."""
    first, end = max(block * _BLOCK_TICKS - _MARGIN, 0), min((block + 1) * _BLOCK_TICKS + _MARGIN, length)
    if first >= end:
        return []
    depth = np.max([np.subtract(*_above_level(curve, first, end)) for curve in curves], axis=0)
    edges = np.flatnonzero(np.diff(depth > _BEGUN, prepend=False, append=False)).reshape(-1, 2).tolist()
    peaks = [(start, start + int(depth[start:stop].argmax()), stop) for start, stop in edges]
    return [
        (max(first + start - 1, 0), first + peak, min(first + stop + 1, length))
        for start, peak, stop in peaks
        if depth[peak] > _LEAST_DEPTH and (first + peak) // _BLOCK_TICKS == block
    ]
