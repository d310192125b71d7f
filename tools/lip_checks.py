"""Lip sync checked against speech whose timing is known, because each word is synthesised by itself."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import LEAD, column_of, columns_of
from emoticon_app.channels.names import ACCENTS, VISEMES
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.media.audio import read_sound, samples_of, sound_of
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.retarget import retarget
from emoticon_app.speech.accenting import LiveAccents
from emoticon_app.speech.listening import Listener
from emoticon_app.takes.mix import mix, sample
from emoticon_app.takes.take import Layer, Sound, layer_of_curves
from emoticon_app.variety.smile import Mouth
from tools.espeak import speak

PHRASES = ("I can hardly hear you", "all right then", "she said nothing at all", "oh what a lovely day")
# Each has one m, b or p, inside it.
CLOSING_WORDS = (
    "apple", "hammer", "rabbit", "happy", "summer", "table", "upon", "about", "lemon", "open",
    "robber", "common", "super", "lobby", "army", "copy", "hobby", "llama", "supper", "ruby",
)  # fmt: skip
_MET = 0.012  # of the pupil distance: under a millimetre


METHODS = ("text", "phonemes", "sound_alone", "microphone")


def overheard(sound: Sound, gate: float = -45) -> Layer:
    """The visemes and accents of a microphone that hears this sound, with no delay in the sound card."""
    listener, accents = Listener(SAMPLE_RATE), LiveAccents(SAMPLE_RATE, 0)
    samples = np.pad(np.concatenate(list(samples_of(sound, channels=1)))[:, 0], (accents.size, 0))
    windows = (samples[tick * SAMPLE_RATE // TICK_RATE :][: accents.size] for tick in range(sound.length))
    rows = np.array([[*listener.hear(each, gate), *accents.hear(each, listener, gate, 1)] for each in windows])
    return layer_of_curves(dict(zip((*VISEMES, *ACCENTS), rows.T, strict=True)))


def layer_by(method: str, sound: Sound, text: str) -> Layer:
    if method == "microphone":
        return overheard(sound)
    return speech_layer(sound, text if method == "text" else None, language="und" if method == "sound_alone" else "en")


def fastest_shape(layer: Layer, character: Character) -> tuple[str, float]:
    """The mouth's shape with the highest 99th percentile of speed at 60 frames a second, in weight a second."""
    rows = mix([layer], np.arange(0, layer.length, 2))[:, LEAD]
    rows[:, columns_of(ACCENTS)] = 0
    weights = retarget(evaluate(rows, default_recipe()), character.mapping)
    speeds = 60 * np.quantile(np.abs(np.diff(weights, axis=0)), 0.99, axis=0)
    speeds[[each.shape for each in character.mapping.in_betweens]] = 0  # they only bend their parents' paths
    return character.rig.shape_names[int(speeds.argmax())], float(speeds.max())


def spoken_apart(
    parts: Sequence[str], folder: Path, pause: float, voice: str = "en-us"
) -> tuple[Sound, list[tuple[float, float]]]:
    """The sound, and when each part begins and ends."""
    silence = np.zeros((round(pause * SAMPLE_RATE), 1), np.int16)
    blocks, spans = [silence], []
    for part in parts:
        samples = np.concatenate(list(samples_of(read_sound(speak(part, folder / "part.wav", voice)), channels=1)))
        first, *_, last = np.flatnonzero(np.abs(samples) > 300)
        start = sum(map(len, blocks))
        spans.append((start / SAMPLE_RATE, int(start + last - first) / SAMPLE_RATE))
        blocks += [samples[first:last], silence]
    return sound_of("speech", blocks), spans


def timing_errors(folder: Path, method: str) -> NDArray[np.float64]:
    """In seconds: when the mouth starts and stops moving, against when the sound does."""
    sound, spans = spoken_apart(PHRASES, folder, 1.0)
    layer = layer_by(method, sound, " ".join(PHRASES))
    moving = np.flatnonzero(sample([layer], np.arange(layer.length), VISEMES).sum(axis=1) > 0.1) / TICK_RATE
    nearest = np.abs(moving[:, None] - np.mean(spans, axis=1)).argmin(axis=1)
    return np.array([moving[nearest == number][[0, -1]] - span for number, span in enumerate(spans)])


def closures(folder: Path, character: Character, joy: float) -> list[bool]:
    """For each word: on the mesh, at 30 frames a second, do the lips part, meet, and part again?"""
    sound, spans = spoken_apart(CLOSING_WORDS, folder, 0.15)
    recipe, layer = default_recipe(), speech_layer(sound, " ".join(CLOSING_WORDS))
    rows = mix([layer], ticks := np.arange(0, layer.length, 4))[:, LEAD]
    rows[:, column_of("joy")] = joy
    mouth = Mouth(character.rig, character.mapping, recipe.expressions)
    gaps = np.array([mouth.measure(weights)[2] for weights in retarget(evaluate(rows, recipe), character.mapping)])
    met = []
    for start, end in spans:
        within = gaps[(ticks >= start * TICK_RATE) & (ticks <= end * TICK_RATE)]
        open_before, open_after = (np.maximum.accumulate(within[::step])[::step] > 3 * _MET for step in (1, -1))
        met.append(bool(((within < _MET) & open_before & open_after).any()))
    return met
