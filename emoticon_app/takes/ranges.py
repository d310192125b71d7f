"""Edits to a range of time. A range is (first tick, last tick) in the take's time. Each returns a new layer or take."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import INDEX, LOWEST, REST, Floats
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.takes.keys import KEY_TOLERANCE, fitted, with_keys
from emoticon_app.takes.layering import crossfades
from emoticon_app.takes.mix import edge_share
from emoticon_app.takes.take import Layer, Marker, Take

Span = tuple[int, int]
Warp = Callable[[NDArray[np.float64]], NDArray[np.float64]]


def smoothed(layer: Layer, channels: Collection[str], span: Span, seconds: float) -> Layer:
    from scipy.ndimage import gaussian_filter1d  # slow to import

    width = max(seconds * TICK_RATE / 2, 0.1)
    return _within(layer, channels, span, lambda _, values: gaussian_filter1d(values, width, mode="nearest"))


def scaled(layer: Layer, channels: Collection[str], span: Span, factor: float) -> Layer:
    return _within(layer, channels, span, lambda rest, values: rest + (values - rest) * factor)


def raised(layer: Layer, channels: Collection[str], span: Span, amount: float) -> Layer:
    return _within(layer, channels, span, lambda _, values: values + amount)


def shifted(layer: Layer, channels: Collection[str], span: Span, by: int) -> Layer:
    """Moves the range in time. What lies just before and after it stretches to make room, so nothing jumps."""
    room = abs(by) + TICK_RATE // 4
    first, last = span[0] - layer.start, span[1] - layer.start
    old = np.array([-MOST_TICKS, first - room, first, last + 0.5, last + room, 2 * MOST_TICKS])
    new = old + np.array([0, 0, by, by, 0, 0])
    for channel in layer.curves.keys() & set(channels):
        values = _sampled(layer.curves[channel], np.interp(np.arange(layer.length), new, old))
        layer = _with_curve(layer, channel, values, lambda ticks: np.interp(ticks, old, new))
    return layer


def retimed(take: Take, span: Span, ticks: int) -> Take:
    """Gives the range a new duration, in every layer. All that follows moves along; the sound stays as it is."""
    grown = ticks - (span[1] - span[0])
    if ticks < 1 or span[1] <= span[0] or take.length + grown > MOST_TICKS:
        raise EmoticonError(f"the range must keep some length, and the take must stay within {MOST_HOURS} hours")
    old = np.array([-1, *span, 2 * MOST_TICKS], np.float64)
    new = old + np.array([0, 0, grown, grown])

    def warped(before: Layer) -> Layer:
        start, last = np.interp([before.start, before.end - 1], old, new).round().astype(int).tolist()
        source = np.interp(np.arange(start, last + 1), new, old) - before.start
        curves = {channel: _sampled(values, source) for channel, values in before.curves.items()}
        layer = replace(before, curves=curves, start=start, length=last + 1 - start)
        for channel in before.keys:
            layer = _with_curve(
                layer, channel, curves[channel], lambda at: np.interp(at + before.start, old, new) - start
            )
        return layer

    markers = tuple(Marker(round(float(np.interp(each.tick, old, new))), each.text) for each in take.markers)
    return replace(take, layers=tuple(map(warped, take.layers)), markers=markers)


def trimmed(take: Take, span: Span) -> Take:
    """Keeps only the range, with its sound and its markers."""
    first, last = span[0], min(span[1], take.length - 1)
    if first >= last:
        raise EmoticonError("the range holds nothing of the take")
    cropped = (_cropped(layer, first, last) for layer in take.layers)
    sound = take.sound
    if sound:
        heard = min(sound.length, last + 1) - first
        sound = replace(sound, skip=sound.skip + first, length=heard) if heard > 0 else None
    markers = tuple(Marker(each.tick - first, each.text) for each in take.markers if first <= each.tick <= last)
    return replace(take, layers=tuple(filter(None, cropped)), sound=sound, markers=markers)


def _cropped(before: Layer, first: int, last: int) -> Layer | None:
    """A cut that falls within a crossfade moves that crossfade to the cut, or drops it."""
    start = max(before.start, first) if before.fade_in else first
    end = min(before.end, last + 1) if before.fade_out else last + 1
    if start >= end:
        return None
    source = np.clip(np.arange(start, end) - before.start, 0, before.length - 1)
    curves = {channel: values[source] for channel, values in before.curves.items()}
    fades = {"fade_in": before.fade_in * (start == before.start), "fade_out": before.fade_out * (end == before.end)}
    layer = replace(before, curves=curves, start=start - first, length=end - start, **fades)  # type: ignore[arg-type]
    for channel in before.keys:
        layer = _with_curve(layer, channel, curves[channel], lambda ticks: ticks + before.start - start)
    return layer


def _within(
    layer: Layer, channels: Collection[str], span: Span, change: Callable[[float, Floats], NDArray[np.floating]]
) -> Layer:
    """The change fades in and out inside the range, and nothing outside it moves."""
    first, end = max(span[0] - layer.start, 0), min(span[1] + 1 - layer.start, layer.length)
    if first >= end:
        return layer
    share = edge_share(np.arange(end - first, dtype=np.float64), end - first, *crossfades(first, end, layer.length))
    for channel in layer.curves.keys() & set(channels):
        values = layer.curves[channel].copy()
        changed = np.clip(change(float(REST[INDEX[channel]]), values[first:end]), LOWEST[INDEX[channel]], 1)
        values[first:end] = np.clip(values[first:end] * (1 - share) + changed * share, LOWEST[INDEX[channel]], 1)
        layer = _with_curve(layer, channel, values, lambda ticks: ticks)
    return layer


def _with_curve(layer: Layer, channel: str, values: Floats, moved: Warp) -> Layer:
    """A curve that has keys keeps them, and gains what more it needs."""
    if channel in layer.keys:
        return with_keys(layer, channel, fitted(values, KEY_TOLERANCE / 2, moved(layer.keys[channel][:, 0])))
    return replace(layer, curves={**layer.curves, channel: values})


def _sampled(values: Floats, ticks: NDArray[np.float64]) -> Floats:
    return np.interp(ticks, np.arange(len(values)), values).astype(np.float32)
