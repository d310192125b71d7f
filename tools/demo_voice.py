"""The demo's voice: Piper, with a model trained on the public-domain LJ Speech recordings."""

from collections.abc import Iterable

import numpy as np
from scipy.signal import resample_poly

from emoticon_app.channels.ticks import SAMPLE_RATE
from emoticon_app.formats.media.audio import sound_of
from emoticon_app.takes.take import Sound

_MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
Line = tuple[float, str, float, float]  # when it starts, its words, how slowly, and how loudly


def voiced(name: str, lines: Iterable[Line], seconds: float) -> Sound:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", _MODEL + ending) for ending in ("", ".json")))
    track = np.zeros(round(seconds * SAMPLE_RATE))
    for start, words, slowness, loudness in lines:
        # Without chance in its timing, so that the keys still fit when it is spoken again.
        parts = voice.synthesize(words, SynthesisConfig(length_scale=slowness, noise_w_scale=0))
        spoken = np.concatenate([part.audio_float_array for part in parts])
        spoken = resample_poly(spoken, SAMPLE_RATE, voice.config.sample_rate)
        track[round(start * SAMPLE_RATE) :][: len(spoken)] += loudness * spoken
    return sound_of(name, [(26000 * track).astype(np.int16)[:, None]])
