"""Room before a take's first frame, for a look or a breath ahead of the line."""

import itertools
from dataclasses import replace

import numpy as np

from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, SAMPLE_RATE, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.audio import samples_of, sound_of
from emoticon_app.takes.ranges import cropped
from emoticon_app.takes.take import Layer, Take, is_voiced

_OPENING_TICKS = 6


def with_lead_in(take: Take, ticks: int) -> Take:
    if take.length + ticks > MOST_TICKS:
        raise EmoticonError(f"the take would be longer than the limit of {MOST_HOURS} hours")
    sound, reference = take.sound, take.reference
    if sound:
        silence = np.zeros((ticks * SAMPLE_RATE // TICK_RATE, 2), np.int16)
        later = sound_of(sound.name, itertools.chain([silence], samples_of(sound)))
        sound = replace(later, length=sound.length + ticks)
    return replace(
        take,
        layers=tuple(_delayed(layer, ticks) for layer in take.layers),
        sound=sound,
        markers=tuple(replace(marker, tick=marker.tick + ticks) for marker in take.markers),
        reference=reference and replace(reference, start=reference.start + ticks),
    )


def _delayed(layer: Layer, ticks: int) -> Layer:
    """It holds its first pose, but a mouth that begins in mid-word waits shut."""
    if is_voiced(layer):
        return replace(layer, start=layer.start + ticks, fade_in=layer.fade_in or _OPENING_TICKS)
    return cropped(layer, -ticks, layer.end - 1) or layer
