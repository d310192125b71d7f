"""Edits to keys. Times are the take's, and each edit returns a new layer or take."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS
from emoticon_app.errors import EmoticonError
from emoticon_app.takes.curves import (
    TICK,
    VALUE,
    Curve,
    Interpolation,
    Keyed,
    Keys,
    Ticks,
    keys_through,
    with_smooth_slopes,
)
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.mix import edge_share
from emoticon_app.takes.take import CROSSFADE_TICKS, Layer, Take

KEY_LAYER = "Keys"
# A key is found by its time, which has been through a subtraction.
_SAME_TICK = 1e-6


def with_curve(layer: Layer, channel: str, curve: Curve | None) -> Layer:
    """A key past the end lengthens the layer."""
    if curve is None:
        others = {name: each for name, each in layer.curves.items() if name != channel}
        return replace(layer, curves=others, replaces=layer.replaces - {channel})
    length = max(layer.length, math.ceil(curve.last_tick - _SAME_TICK) + 1 if isinstance(curve, Keyed) else 0)
    if layer.start + length > MOST_TICKS:
        raise EmoticonError(f"a key lies past the limit of {MOST_HOURS} hours")
    return replace(layer, curves={**layer.curves, channel: curve}, length=length)


def with_keys(
    layer: Layer, channel: str, points: ArrayLike, interpolation: Interpolation = Interpolation.SMOOTH
) -> Layer:
    """Adds (tick, value) to the channel's keys, in place of any on the same tick."""
    keys = _placed(layer, channel, keys_through(points, interpolation))
    if (curve := layer.keyed.get(channel)) is None:
        return with_curve(layer, channel, Keyed.of(with_smooth_slopes(keys)))
    first, last = keys[0, TICK] - _SAME_TICK, keys[-1, TICK] + _SAME_TICK
    known = curve.between(first, last)
    nearest = keys[np.minimum(np.searchsorted(keys[:, TICK], known[:, TICK] - _SAME_TICK), len(keys) - 1), TICK]
    both = np.concatenate([known[np.abs(nearest - known[:, TICK]) > _SAME_TICK], keys])
    return with_curve(layer, channel, curve.spliced(first, last, both[np.argsort(both[:, TICK])]))


def key_of(layer: Layer, channel: str, tick: float) -> Keys | None:
    curve, own = layer.keyed.get(channel), tick - layer.start
    found = curve.between(own - _SAME_TICK, own + _SAME_TICK) if curve else ()
    return found[:1] if len(found) else None  # type: ignore[return-value]


def with_channel_keys(take: Take, channel: str, points: ArrayLike, interpolation: Interpolation) -> Take:
    """The keys join those that the channel has. Over a played channel, they replace it from the first to the last."""
    ticks, players = keys_through(points)[:, TICK], [each for each in take.audible if channel in each.curves]
    if not players:
        whole = (each for each in take.audible if each.name == KEY_LAYER and _plays_as_keyed(each, ticks))
        layer = next((each for each in whole if not each.replaces), Layer({}, 1, KEY_LAYER))
    elif (
        channel in (top := players[-1]).keyed
        and _plays_as_keyed(top, ticks)
        and (len(players) == 1 or channel in top.replaces)
    ):
        layer = top
    else:
        start, end = max(math.floor(ticks[0]) - CROSSFADE_TICKS, 0), math.ceil(ticks[-1]) + CROSSFADE_TICKS + 1
        fade_in, fade_out = math.floor(ticks[0]) - start, CROSSFADE_TICKS * (end <= take.length)
        length = (end if fade_out else math.ceil(ticks[-1]) + 1) - start
        layer = Layer({}, length, KEY_LAYER, start, fade_in, fade_out, frozenset([channel]))
    return with_layer(take, with_keys(layer, channel, points, interpolation))


def _plays_as_keyed(layer: Layer, ticks: Ticks) -> bool:
    share = edge_share(ticks - layer.start, layer.length, layer.fade_in, layer.fade_out)
    return bool(layer.gain == 1 and ticks[0] >= layer.start and (share == 1).all())


def _placed(layer: Layer, channel: str, keys: Keys) -> Keys:
    """Into the layer's time and the channel's range, in place."""
    keys[:, TICK] = np.maximum(keys[:, TICK] - layer.start, 0)
    keys[:, VALUE] = np.clip(keys[:, VALUE], layer.lowest(channel), 1)
    return keys
