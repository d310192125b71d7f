"""Edits to a range of the take's time. Each returns a new layer or take."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import DEFAULT_RATE, MOST_HOURS, MOST_TICKS, TICK_RATE, on_frame
from emoticon_app.easing import smoothstep
from emoticon_app.errors import EmoticonError
from emoticon_app.takes import words
from emoticon_app.takes.curves import (
    INTERPOLATION,
    SLOPE_IN,
    SLOPE_OUT,
    TICK,
    Curve,
    Keyed,
    Sampled,
    Ticks,
)
from emoticon_app.takes.fitting import KEY_TOLERANCE, fitted
from emoticon_app.takes.keys import with_curve
from emoticon_app.takes.layering import crossfades
from emoticon_app.takes.mix import edge_share
from emoticon_app.takes.take import Layer, Marker, Span, Take


def smoothed(layer: Layer, channels: Collection[str], span: Span, seconds: float) -> Layer:
    from scipy.ndimage import gaussian_filter1d  # slow to import

    width = max(seconds * TICK_RATE / 2, 0.1)
    return _within(layer, channels, span, lambda _, values: gaussian_filter1d(values, width, mode="nearest"))


def scaled(layer: Layer, channels: Collection[str], span: Span, factor: float) -> Layer:
    return _within(layer, channels, span, lambda rest, values: rest + (values - rest) * factor)


def raised(layer: Layer, channels: Collection[str], span: Span, amount: float) -> Layer:
    return _within(layer, channels, span, lambda _, values: values + amount)


def shifted(layer: Layer, channels: Collection[str], span: Span, by: float) -> Layer:
    """Moves the range in time. What lies around it gives way gradually, so that no curve gains a key or a corner."""
    first, last, room = span[0] - layer.start, span[1] - layer.start, 2 * abs(by) + TICK_RATE / 4

    def moved(ticks: Ticks) -> Ticks:
        near = np.clip(1 - np.maximum(first - ticks, ticks - last) / room, 0, 1)
        return ticks + by * smoothstep(near)

    for channel in layer.curves.keys() & set(channels):
        if isinstance(curve := layer.curves[channel], Sampled):
            reach = math.ceil(abs(by))
            old = np.arange(-reach, layer.length + reach, dtype=np.float64)
            layer = with_curve(layer, channel, Sampled(curve.at(np.interp(np.arange(layer.length), moved(old), old))))
        elif len(curve.between(first, last)):
            keys = curve.between(first - room, last + room)
            ticks, ahead = keys[:, TICK], np.sign(by) * (keys[:, TICK] - (last if by > 0 else first)) > 0
            inside = (ticks >= first) & (ticks <= last)
            # The keys outside stay where they are, unless the range would run into them.
            crowded = (np.diff(ticks + by * inside) < np.minimum(np.diff(ticks), 2) - 1e-6).any()
            keys[:, TICK] = np.where(inside | (ahead & crowded), moved(ticks), ticks).round(6)
            layer = with_curve(layer, channel, curve.spliced(first - room, last + room, keys))
    if layer.words and layer.curves.keys() <= set(channels):
        layer = replace(layer, words=words.warped(layer.words, moved, layer.length))
    return layer


def retimed(take: Take, span: Span, ticks: int) -> Take:
    """Gives the range a new duration, in every layer. All that follows moves along; the sound and the video stay."""
    grown = ticks - (span[1] - span[0])
    if ticks < 1 or span[1] <= span[0] or take.length + grown > MOST_TICKS:
        raise EmoticonError(f"the range must keep some length, and the take must stay within {MOST_HOURS} hours")
    old = np.array([-2 * MOST_TICKS, *span, 2 * MOST_TICKS], np.float64)
    new = old + np.array([0, 0, grown, grown])

    def moved(tick: int) -> int:
        return round(float(np.interp(tick, old, new)))

    def warped(layer: Layer) -> Layer:
        start = moved(layer.start)
        clips = tuple(replace(clip, start=moved(layer.start + clip.start) - start) for clip in layer.clips)
        length = max([moved(layer.end - 1) + 1 - start, *(clip.end for clip in clips)])
        curves = {name: _warped(curve, old - layer.start, new - start, length) for name, curve in layer.curves.items()}
        said = words.warped(layer.words, lambda ticks: np.interp(ticks + layer.start, old, new) - start, length)
        return replace(layer, curves=curves, clips=clips, start=start, length=length, words=said)

    markers = tuple(Marker(moved(each.tick), each.text) for each in take.markers)
    return replace(take, layers=tuple(map(warped, take.layers)), markers=markers)


def trimmed(take: Take, span: Span) -> Take:
    """Keeps only the range, with its sound, its video and its markers."""
    first, last = span[0], min(span[1], take.length - 1)
    if first >= last:
        raise EmoticonError("the range holds nothing of the take")
    kept = (cropped(layer, first, last) for layer in take.layers)
    sound = take.sound
    if sound:
        heard = min(sound.length, last + 1) - first
        sound = replace(sound, skip=sound.skip + first, length=heard) if heard > 0 else None
    markers = tuple(Marker(each.tick - first, each.text) for each in take.markers if first <= each.tick <= last)
    if reference := take.reference:
        start = reference.start - on_frame(first, take.rate or DEFAULT_RATE)
        reference = replace(reference, start=max(start, -MOST_TICKS))
    return replace(take, layers=tuple(filter(None, kept)), sound=sound, markers=markers, reference=reference)


def reaching(layer: Layer, span: Span, take_length: int) -> Layer:
    """Where a range runs into what the layer holds beyond its ends, with that as its own, so that it can be edited."""
    before = not layer.fade_in and span[0] <= layer.start > 0
    after = not layer.fade_out and span[1] + 1 >= layer.end < take_length
    return (cropped(layer, 0, take_length - 1) or layer) if before or after else layer


def cropped(layer: Layer, first: int, last: int) -> Layer | None:
    """A cut that falls within a crossfade moves that crossfade to the cut, or drops it."""
    start = max(layer.start, first) if layer.fade_in else first
    end = min(layer.end, last + 1) if layer.fade_out else last + 1
    if start >= end:
        return None
    own_first, own_end = start - layer.start, end - layer.start
    return replace(
        layer,
        curves={name: _cut(curve, own_first, own_end - 1) for name, curve in layer.curves.items()},
        clips=tuple(
            replace(clip, start=clip.start - own_first)
            for clip in layer.clips
            if clip.end > own_first and clip.start < own_end
        ),
        words=words.warped(layer.words, lambda ticks: ticks - own_first, end - start),
        start=start - first,
        length=end - start,
        fade_in=layer.fade_in * (start == layer.start),
        fade_out=layer.fade_out * (end == layer.end),
    )


def _cut(curve: Curve, first: float, last: float) -> Curve:
    """With `first` as its tick 0."""
    if isinstance(curve, Sampled):
        return Sampled(curve.at(np.arange(first, last + 1, dtype=np.float64)))
    keys = _pinned(curve, first, last).between(first, last)
    keys = keys if len(keys) else curve.key_at(first)
    keys[:, TICK] -= first
    return Keyed.of(keys)


def _pinned(curve: Keyed, *ticks: float) -> Keyed:
    """The same shape, with a key at each tick that lies between two keys."""
    for tick in ticks:
        if np.isfinite(curve.neighbours(tick)).all():
            curve = curve.spliced(tick, tick, curve.key_at(tick), smoothing=False) or curve
    return curve


def _warped(curve: Curve, old: Ticks, new: Ticks, length: int) -> Curve:
    if isinstance(curve, Sampled):
        return Sampled(curve.at(np.interp(np.arange(length), new, old)))
    keys, paces = _pinned(curve, *old[1:-1]).keys, np.diff(old) / np.diff(new)
    keys[:, SLOPE_IN] *= paces[np.searchsorted(old, keys[:, TICK], "left") - 1]
    keys[:, SLOPE_OUT] *= paces[np.searchsorted(old, keys[:, TICK], "right") - 1]
    keys[:, TICK] = np.interp(keys[:, TICK], old, new).round(6)
    keys = keys[np.diff(keys[:, TICK], append=np.inf) > 0]  # of keys squeezed onto one time, the last stays
    # The layer's start is rounded to a tick, which may leave a key just outside it.
    return _cut(Keyed.of(keys), 0, length - 1)


def _within(
    layer: Layer, channels: Collection[str], span: Span, change: Callable[[float, Floats], NDArray[np.floating]]
) -> Layer:
    """The change fades in and out inside the range, and nothing outside it moves."""
    first, end = max(span[0] - layer.start, 0), min(span[1] + 1 - layer.start, layer.length)
    if end - first < 2:
        return layer
    ticks = np.arange(first, end, dtype=np.float64)
    share = edge_share(ticks - first, end - first, *crossfades(first, end, layer.length))
    for channel in layer.curves.keys() & set(channels):
        before, lowest = layer.curves[channel].at(ticks), layer.lowest(channel)
        changed = np.clip(change(channel_of(channel).rest, before), lowest, 1)
        values = np.clip(before * (1 - share) + changed * share, lowest, 1).astype(np.float32)
        layer = overwritten(layer, channel, first, values)
    return layer


def overwritten(layer: Layer, channel: str, first: int, values: Floats) -> Layer:
    """From this tick of the layer's own."""
    if isinstance(curve := layer.curves[channel], Keyed):
        return with_curve(layer, channel, _refitted(curve, first, values))
    samples = curve.values.copy() if len(curve.values) == layer.length else layer.samples(channel)
    samples[first : first + len(values)] = values
    return with_curve(layer, channel, Sampled(samples))


def _refitted(curve: Keyed, first: int, values: Floats) -> Keyed | None:
    """New keys for the range, which meet the old curve at both ends."""
    last = first + len(values) - 1
    (start,), (end,) = curve.key_at(first), curve.key_at(last)
    keys = fitted(values, KEY_TOLERANCE / 2, (start[SLOPE_IN], end[SLOPE_OUT])).keys
    keys[:, TICK] += first
    keys[-1, INTERPOLATION] = end[INTERPOLATION]
    # Beyond its outermost key a curve is level, whatever that key's tangent, and must stay so up to the new keys.
    if curve.last_tick < first:
        curve = _levelled(curve, curve.last_tick, SLOPE_OUT)
    elif curve.first_tick > last:
        curve = _levelled(curve, curve.first_tick, SLOPE_IN)
    return curve.spliced(first, last, keys, smoothing=False)


def _levelled(curve: Keyed, tick: float, slope: int) -> Keyed:
    (key := curve.key_at(tick))[0, slope] = 0
    return curve.spliced(tick, tick, key, smoothing=False) or curve
