"""Layers of visemes and of accents from a take's sound."""

import logging
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import ACCENTS, PARTNER, VISEMES, Floats
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.extras import missing_extra
from emoticon_app.formats.media.audio import samples_of
from emoticon_app.offline.frames import Progress
from emoticon_app.speech.accenting import accents_of
from emoticon_app.speech.articulation import Spoken, articulated, glided
from emoticon_app.speech.languages import ENGLISH, is_english, pronounced, spelled
from emoticon_app.speech.lips import lips_of_words, words_heard, words_of_shapes
from emoticon_app.speech.listening import Listener
from emoticon_app.speech.phonemes import SPEECH_RATE, Phone, align, recognise
from emoticon_app.speech.recording import Recording
from emoticon_app.takes.curves import Sampled
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Layer, Sound, Take
from emoticon_app.takes.words import MOST_PHONEMES, Words

log = logging.getLogger(__name__)

SPEECH_LAYER, ACCENT_LAYER = "Speech", "Accents"


def recording_of(sound: Sound) -> Recording:
    return Recording(np.concatenate(list(samples_of(sound, rate=SPEECH_RATE, channels=1)))[:, 0], sound.length)


def speech_layer(
    sound: Sound,
    text: str | None = None,
    *,
    language: str = ENGLISH,
    partner: bool = False,
    progress: Progress = lambda _: None,
    warn: Callable[[str], object] = log.warning,
) -> Layer:
    recording = recording_of(sound)
    phones = _phones(recording, text, language, progress, warn)
    if phones is None:
        return viseme_layer(_listened(recording, progress), partner=partner)
    words = replace(words_heard(phones, recording), partner=partner)
    return _saying(viseme_layer(lips_of_words(words, 0, words.length), partner=partner), words)


def cue_layer(cues: Sequence[Spoken]) -> Layer:
    length = to_ticks(max(cue.end for cue in cues)) + 1
    return _saying(viseme_layer(articulated(cues, length)), words_of_shapes(cues, length))


def viseme_layer(mouths: Floats, *, partner: bool = False) -> Layer:
    curves = {name: curve for name, curve in zip(VISEMES, mouths.T, strict=True) if curve.any()}
    return _replacing(SPEECH_LAYER, curves, len(mouths), partner)


def accent_layer(
    sound: Sound, *, partner: bool = False, seed: int | None = 0, progress: Progress = lambda _: None
) -> Layer:
    recording = recording_of(sound)
    # With the sound in the seed, a scene's lines do not all begin with the same nod.
    accents = accents_of(recording, None if seed is None else (seed, zlib.crc32(recording.samples.tobytes())), progress)
    return _replacing(ACCENT_LAYER, dict(zip(ACCENTS, accents.T, strict=True)), sound.length, partner)


def with_lip_sync(take: Take, layers: Sequence[Layer], *, partner: bool = False) -> Take:
    """In place of the character's earlier lip sync and accents, whose gains are kept."""
    own = {
        kind: {PARTNER * partner + name for name in names}
        for kind, names in ((SPEECH_LAYER, VISEMES), (ACCENT_LAYER, ACCENTS))
    }
    earlier = [
        layer
        for layer in take.layers
        if layer.name in own and own[layer.name].issuperset(layer.curves) and not layer.clips
    ]
    gains = {layer.name: layer.gain for layer in earlier}
    take = replace(take, layers=tuple(layer for layer in take.layers if layer not in earlier))
    for layer in layers:
        # A shape that a microphone recorded below must not show through.
        rest = Sampled(np.zeros(layer.length, np.float32))
        curves = dict.fromkeys(own[layer.name].intersection(take.channels), rest) | dict(layer.curves)
        take = with_layer(
            take, replace(layer, curves=curves, replaces=frozenset(curves), gain=gains.get(layer.name, 1.0))
        )
    return take


def _saying(layer: Layer, words: Words) -> Layer:
    return replace(layer, words=words) if len(words) <= MOST_PHONEMES else layer


def _replacing(name: str, curves: Mapping[str, Floats], length: int, partner: bool) -> Layer:
    sampled = {PARTNER * partner + channel: Sampled(curve.copy()) for channel, curve in curves.items()}
    return Layer(sampled, length, name, replaces=frozenset(sampled))


def _phones(
    recording: Recording, text: str | None, language: str, progress: Progress, warn: Callable[[str], object]
) -> list[Phone] | None:
    """None where the sound alone must do."""
    try:
        if is_english(language):
            return recognise(recording.samples, text, progress)
        return spelled(align(recording.samples, pronounced(text, language), progress), text, language) if text else None
    except ImportError:
        reason = missing_extra("Finding phonemes", "speech")
    except EmoticonError as error:
        if is_english(language):
            raise
        reason = error
    warn(f"{reason}. The mouth follows the sound alone")
    return None


def _listened(recording: Recording, progress: Progress) -> Floats:
    listener, mouths = Listener(SPEECH_RATE), np.empty((recording.length, len(VISEMES)), np.float32)
    # Unlike a microphone, a file lets the mouth hear a little ahead.
    for tick, samples in enumerate(recording.windows(listener.size, 0)):
        mouths[tick] = listener.aim(samples, recording.gate)
        if tick % 1200 == 0:
            progress(tick / recording.length)
    return glided(mouths)
