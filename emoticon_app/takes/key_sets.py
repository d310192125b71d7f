"""Edits to many keys at once, across a layer's channels. Times are the layer's own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from emoticon_app.channels.sides import mirrored
from emoticon_app.channels.table import channel_of
from emoticon_app.takes.curves import (
    INTERPOLATION,
    SLOPE_IN,
    SLOPE_OUT,
    TICK,
    VALUE,
    Interpolation,
    Keyed,
    Keys,
    Ticks,
    keys_through,
    with_smooth_slopes,
)
from emoticon_app.takes.fitting import fitted
from emoticon_app.takes.keys import with_curve
from emoticon_app.takes.take import Layer

KeySet: TypeAlias = Mapping[str, Ticks]  # for each channel, the sorted ticks of some of its keys
Edited: TypeAlias = tuple[Layer, KeySet]  # and where the keys are now
_SAME_TICK = 0.2
_SLOPES = [SLOPE_IN, SLOPE_OUT]


@dataclass(frozen=True)
class Transform:
    """Scales about the `pivot` tick and each channel's rest, and then moves."""

    ticks: float = 0.0
    value: float = 0.0
    time_scale: float = 1.0  # below 0 reverses
    value_scale: float = 1.0
    pivot: float = 0.0
    frame: float = 0.0  # in ticks; with one, keys that are on frames stay on frames


def keys_between(
    layer: Layer, channels: Iterable[str], ticks: tuple[float, float], values: tuple[float, float] = (-np.inf, np.inf)
) -> KeySet:
    keyed = layer.keyed
    inside = {name: keyed[name].between(*ticks) for name in channels if name in keyed}
    found = {
        name: keys[(keys[:, VALUE] >= values[0]) & (keys[:, VALUE] <= values[1]), TICK] for name, keys in inside.items()
    }
    return {name: each for name, each in found.items() if len(each)}


def rows_of(layer: Layer, chosen: KeySet) -> dict[str, Keys]:
    """Copies of those that exist."""
    keyed = layer.keyed
    near = {name: keyed[name].between(ticks[0], ticks[-1]) for name, ticks in chosen.items() if name in keyed}
    rows = {name: keys[np.isin(keys[:, TICK], chosen[name])] for name, keys in near.items()}
    return {name: keys for name, keys in rows.items() if len(keys)}


def combined(one: KeySet, other: KeySet, how: Callable[[Ticks, Ticks], Ticks] = np.union1d) -> KeySet:
    both = {name: how(one.get(name, np.zeros(0)), other.get(name, np.zeros(0))) for name in {**one, **other}}
    return {name: ticks for name, ticks in both.items() if len(ticks)}


def extent(chosen: KeySet) -> tuple[float, float]:
    return float(min(ticks[0] for ticks in chosen.values())), float(max(ticks[-1] for ticks in chosen.values()))


def transformed(layer: Layer, chosen: KeySet, how: Transform) -> Edited:
    """Keys pass their neighbours, and take the place of one that they land on. They stop at the layer's start."""
    rows, (first, last) = rows_of(layer, chosen), extent(chosen)
    earliest = how.pivot + min((first - how.pivot) * how.time_scale, (last - how.pivot) * how.time_scale)
    ticks = max(how.ticks, min(first, 0) - earliest)
    for name, keys in rows.items():
        on_frames = how.frame and np.abs(_snapped(layer, keys[:, TICK], how.frame) - keys[:, TICK]) < 1e-3
        keys[:, TICK] = how.pivot + (keys[:, TICK] - how.pivot) * how.time_scale + ticks
        if how.frame:
            keys[:, TICK] = np.where(on_frames, _snapped(layer, keys[:, TICK], how.frame), keys[:, TICK])
        if how.value or how.value_scale != 1:
            rest = channel_of(name).rest
            keys[:, VALUE] = (rest + (keys[:, VALUE] - rest) * how.value_scale + how.value).clip(layer.lowest(name), 1)
        keys[:, _SLOPES] *= how.value_scale / how.time_scale
        rows[name] = _reversed(keys) if how.time_scale < 0 else keys
    return _swapped(layer, chosen, rows)


def snapped(layer: Layer, chosen: KeySet, frame: float) -> Edited:
    return _changed(layer, chosen, TICK, lambda _, ticks: _snapped(layer, ticks, frame))


def with_value(layer: Layer, chosen: KeySet, value: float) -> Edited:
    return _changed(layer, chosen, VALUE, lambda name, _: min(max(value, layer.lowest(name)), 1))


def with_interpolation(layer: Layer, chosen: KeySet, interpolation: Interpolation) -> Edited:
    return _changed(layer, chosen, INTERPOLATION, lambda *_: interpolation)


def with_tangents(layer: Layer, chosen: KeySet, slope_in: float | None, slope_out: float | None) -> Edited:
    """They no longer follow the neighbours. None leaves that side as it is."""
    for keys in (rows := rows_of(layer, chosen)).values():
        for column, slope in ((SLOPE_IN, slope_in), (SLOPE_OUT, slope_out)):
            keys[:, column] = keys[:, column] if slope is None else slope
        keys[:, INTERPOLATION] = np.maximum(keys[:, INTERPOLATION], Interpolation.BEZIER)
    return _swapped(layer, chosen, rows)


def without_keys(layer: Layer, chosen: KeySet) -> Edited:
    return _swapped(layer, chosen, {})


def with_sides_swapped(layer: Layer, chosen: KeySet) -> Edited:
    """Left for right. The head and the eyes turn the other way."""
    rows = {}
    for name, keys in rows_of(layer, chosen).items():
        other, sign = mirrored(name)
        keys[:, VALUE : SLOPE_OUT + 1] *= sign
        rows[other] = keys
    replaces = layer.replaces | {mirrored(name)[0] for name in layer.replaces & chosen.keys()}
    swapped, now = _swapped(layer, chosen, rows, clearing=True, resting=True)
    return replace(swapped, replaces=replaces & swapped.curves.keys()), now


def pasted(layer: Layer, rows: Mapping[str, Keys], tick: float) -> Edited:
    """With the earliest at this tick, in place of the keys that each channel has during its new ones."""
    placed, by = {name: keys.copy() for name, keys in rows.items()}, tick - min(keys[0, TICK] for keys in rows.values())
    for name, keys in placed.items():
        keys[:, TICK] += by
        keys[:, VALUE] = keys[:, VALUE].clip(layer.lowest(name), 1)
    return _swapped(layer, {}, placed, clearing=True)


def _snapped(layer: Layer, ticks: Ticks, frame: float) -> Ticks:
    return np.round((ticks + layer.start) / frame) * frame - layer.start


def _reversed(keys: Keys) -> Keys:
    keys = keys[::-1].copy()
    keys[:, _SLOPES] = keys[:, _SLOPES[::-1]]
    # Linear and stepped belong to the stretch after a key, but turned tangents to the key itself.
    own, after = keys[:, INTERPOLATION], np.roll(keys[:, INTERPOLATION], -1)
    keys[:, INTERPOLATION] = np.where(after > Interpolation.BEZIER, after, own * (own == Interpolation.BEZIER))
    return keys


def _changed(layer: Layer, chosen: KeySet, column: int, change: Callable[[str, Ticks], Ticks | float]) -> Edited:
    for name, keys in (rows := rows_of(layer, chosen)).items():
        keys[:, column] = change(name, keys[:, column])
    return _swapped(layer, chosen, rows)


def _swapped(
    layer: Layer, going: KeySet, coming: Mapping[str, Keys], *, clearing: bool = False, resting: bool = False
) -> Edited:
    """`clearing` also removes the keys between the coming ones. With `resting`, a new curve rests outside them."""
    now, before = {}, layer
    for name in {**going, **coming}:
        gone, new = going.get(name, np.zeros(0)), coming.get(name, np.zeros((0, 5)))
        new[:, TICK] = new[:, TICK].round(6)
        # A key gives way to any later one that lands on or before it: one that stays on frames may pass several.
        following = np.minimum.accumulate(np.append(new[:, TICK], np.inf)[:0:-1])[::-1]
        new = new[following - new[:, TICK] > _SAME_TICK]
        if len(new):
            now[name] = new[:, TICK].copy()
        if name not in layer.curves:
            around = _resting_around(before, name, new) if resting else new
            layer = with_curve(layer, name, Keyed.of(with_smooth_slopes(around)))
            continue
        curve = layer.keyed.get(name) or fitted(layer.samples(name))
        ends = np.concatenate([gone, new[:, TICK]])
        kept = curve.between(first := ends.min() - _SAME_TICK, last := ends.max() + _SAME_TICK)
        kept = kept[~np.isin(kept[:, TICK], gone)]
        if len(new):
            after = np.searchsorted(new[:, TICK], kept[:, TICK] - _SAME_TICK)
            hit = np.abs(new[np.minimum(after, len(new) - 1), TICK] - kept[:, TICK]) <= _SAME_TICK
            kept = kept[~(hit | (clearing & (after > 0) & (after < len(new))))]
        both = np.concatenate([kept, new])
        layer = with_curve(layer, name, curve.spliced(first, last, both[np.argsort(both[:, TICK])]))
    return layer, now


def _resting_around(layer: Layer, channel: str, keys: Keys) -> Keys:
    """With a key at rest where the other side has its neighbours, or the new curve would hold its ends for ever."""
    other = layer.keyed[mirrored(channel)[0]]
    ticks = other.neighbours(keys[0, TICK] - _SAME_TICK)[0], other.neighbours(keys[-1, TICK] + _SAME_TICK)[1]
    both = np.concatenate([keys_through([(tick, 0) for tick in ticks if np.isfinite(tick)]), keys])
    return both[np.argsort(both[:, TICK])]
