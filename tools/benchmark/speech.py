"""Lip sync and accents, on a minute of eSpeak NG."""

import tempfile
import time
from pathlib import Path

import numpy as np

from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.formats.media.audio import read_sound, samples_of
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.lip_sync import accent_layer
from emoticon_app.speech.accenting import LiveAccents
from emoticon_app.speech.listening import Listener
from emoticon_app.takes.take import Sound
from tools.espeak import speak
from tools.lip_checks import METHODS, closures, fastest_shape, layer_by, timing_errors

_TEXT = "My brother bought a map of the moon, and we looked at it all evening while the rain kept falling. " * 11


def speech(rig: str | None) -> dict[str, float]:
    figures, character = {}, open_character(rig)
    with tempfile.TemporaryDirectory() as name:
        sound = read_sound(speak(_TEXT, (folder := Path(name)) / "a.wav"))
        for method in METHODS:
            began = time.perf_counter()
            layer = layer_by(method, sound, _TEXT)
            if method != "microphone":
                accent_layer(sound)
                figures[f"{method}_s_a_minute"] = (time.perf_counter() - began) * 60 * TICK_RATE / sound.length
            figures[f"{method}_worst_timing_ms"] = 1000 * np.abs(timing_errors(folder, method)).max()
            figures[f"{method}_fastest_shape"] = fastest_shape(layer, character)[1]
        figures |= {f"lips_meet_at_joy_{joy}": float(np.mean(closures(folder, character, joy))) for joy in (0, 1)}
    return figures | _live_costs(sound)


def _live_costs(sound: Sound) -> dict[str, float]:
    listener, accents = Listener(SAMPLE_RATE), LiveAccents(SAMPLE_RATE, 0)
    samples, times = np.concatenate(list(samples_of(sound, channels=1)))[:, 0], []
    for end in range(accents.size, len(samples), SAMPLE_RATE // TICK_RATE):
        recent, began = samples[end - accents.size : end], time.thread_time()
        listener.hear(recent, -45)
        between = time.thread_time()
        accents.hear(recent, listener, -45, 1)
        times.append((between - began, time.thread_time() - between))
    return dict(zip(("live_lips_us", "live_accents_us"), 1e6 * np.mean(times, axis=0), strict=True))
