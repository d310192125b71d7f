"""A layer of visemes from a take's sound."""

import logging

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import PARTNER, VISEME_NAMES, VISEMES, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.errors import missing_extra
from emoticon_app.formats.audio import samples_of
from emoticon_app.offline.frames import Progress
from emoticon_app.speech.articulation import articulated
from emoticon_app.speech.listening import Listener
from emoticon_app.speech.phonemes import SPEECH_RATE, recognise
from emoticon_app.takes.take import Layer, Sound

log = logging.getLogger(__name__)

_GATE_BELOW_SPEECH, _GATE_ABOVE_NOISE = 38, 8  # decibels
_CLOSED_LIPS = VISEME_NAMES.index("pp")
# A stop is silent, so a short gap in the sound is still speech.
_BRIDGED_TICKS, _LEAD_TICKS = 19, 7


def speech_layer(
    sound: Sound,
    text: str | None = None,
    *,
    english: bool = True,
    partner: bool = False,
    progress: Progress = lambda _: None,
) -> Layer:
    samples = np.concatenate(list(samples_of(sound, rate=SPEECH_RATE, channels=1)))[:, 0]
    decibels = _decibels(samples, sound.length)
    noise, speech = np.quantile(decibels, [0.03, 0.97])
    gate = float(max(speech - _GATE_BELOW_SPEECH, min(noise + _GATE_ABOVE_NOISE, speech - 15), -70))
    if english:
        try:
            mouths = articulated(recognise(samples, text, progress), sound.length)
            return viseme_layer(_only_while_heard(mouths, decibels > gate), partner=partner)
        except ImportError:
            log.warning("%s. The mouth follows the sound alone", missing_extra("Finding phonemes", "speech"))
    return viseme_layer(_listened(samples, sound.length, gate, progress), partner=partner)


def viseme_layer(mouths: Floats, *, partner: bool = False) -> Layer:
    curves = {
        PARTNER * partner + name: curve.copy() for name, curve in zip(VISEMES, mouths.T, strict=True) if curve.any()
    }
    # All of them, so that a second pass takes the place of the first.
    return Layer(curves, len(mouths), "Speech", replaces=frozenset(curves))


def _decibels(samples: NDArray[np.int16], length: int) -> NDArray[np.float64]:
    starts = np.minimum(np.arange(length) * SPEECH_RATE // TICK_RATE, len(samples) - 1)
    power = np.add.reduceat(np.square(samples / np.float32(32768)), starts) * TICK_RATE / SPEECH_RATE
    return np.asarray(10 * np.log10(power + 1e-12), np.float64)


def _only_while_heard(mouths: Floats, loud: NDArray[np.bool_]) -> Floats:
    """A recogniser stretches phonemes into pauses, and finds some in noise."""
    from scipy.ndimage import binary_closing, maximum_filter1d, uniform_filter1d  # slow to import

    speaking = binary_closing(np.pad(loud, _BRIDGED_TICKS), np.ones(_BRIDGED_TICKS))[_BRIDGED_TICKS:-_BRIDGED_TICKS]
    share = uniform_filter1d(maximum_filter1d(speaking.astype(np.float32), _LEAD_TICKS), _LEAD_TICKS).clip(0, 1)
    gated: Floats = mouths * share[:, None]
    # The lips meet before a word's first sound.
    early = uniform_filter1d(maximum_filter1d(speaking.astype(np.float32), 2 * _LEAD_TICKS - 1), 5).clip(0, 1)
    gated[:, _CLOSED_LIPS] = mouths[:, _CLOSED_LIPS] * early
    return np.where(gated > 0.004, gated, np.float32(0))


def _listened(samples: NDArray[np.int16], length: int, gate: float, progress: Progress) -> Floats:
    listener = Listener(SPEECH_RATE, TICK_RATE)
    # Unlike a microphone, a file lets the mouth hear a little ahead.
    padded, mouths = np.pad(samples, (0, 2 * listener.size)), np.empty((length, len(VISEMES)), np.float32)
    for tick in range(length):
        mouths[tick] = listener.hear(padded[tick * SPEECH_RATE // TICK_RATE :][: listener.size], gate)
        if tick % 1200 == 0:
            progress(tick / length)
    return mouths
