"""The mouth, after an edit of its words."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import PARTNER, VISEMES
from emoticon_app.speech.lips import lips_of_words
from emoticon_app.takes.curves import Sampled
from emoticon_app.takes.ranges import overwritten
from emoticon_app.takes.take import Layer
from emoticon_app.takes.words import Words

_MARGIN_TICKS = 72  # beyond the reach of any phoneme
_BLEND = np.hanning(13) / np.hanning(13).sum()


def reworded(layer: Layer, words: Words, first: int, end: int) -> Layer:
    """With these words, which differ from the layer's in its phonemes from `first` to `end`.

    A shape is made anew only where the edit changes it, and blends into what the layer holds around that.
    """
    if not (before := layer.words) or words is before:
        return layer
    # The lips' rules pass a change on to a neighbour, and to that one's.
    start, stop = before.edges[[max(first - 2, 0), min(end + 2, len(before))]]
    start = 0 if first < 1 else max(int(start) - _MARGIN_TICKS, 0)
    stop = min(words.length if end >= len(before) else int(stop) + _MARGIN_TICKS, words.length, layer.length)
    layer = replace(layer, words=words)
    if stop <= start:
        return layer
    old, new = (lips_of_words(each, start, stop).T for each in (before, words))
    for name, was, now in zip(VISEMES, old, new, strict=True):
        if (was == now).all():
            continue
        if (channel := PARTNER * words.partner + name) not in layer.curves:
            curves = {**layer.curves, channel: Sampled(np.zeros(layer.length, np.float32))}
            layer = replace(
                layer, curves=curves, replaces=layer.replaces | {channel} if layer.replaces else frozenset()
            )
        share = _spread(_spread(was != now) > 0)
        # With a tick that stays on either side, where new keys meet the old curve.
        near = slice(*(np.flatnonzero(share)[[0, -1]] + [-1, 2]).clip(0))
        held = layer.curves[channel].at(np.arange(start, stop, dtype=np.float64))
        values = (now + (held - was) * (1 - share).round(6))[near].clip(0, 1).astype(np.float32)
        layer = overwritten(layer, channel, start + int(near.start), values)
    return layer


def _spread(marks: NDArray[np.bool_]) -> NDArray[np.float64]:
    return np.convolve(np.pad(marks, len(_BLEND) // 2, "edge"), _BLEND, "valid").astype(np.float64)
