from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.channels.names import VISEME_NAMES, VISEMES
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.formats.media.audio import read_sound, sound_of
from emoticon_app.offline.lip_sync import speech_layer, viseme_layer
from emoticon_app.speech.articulation import Spoken, articulated
from emoticon_app.speech.lips import lips_of
from emoticon_app.speech.phonemes import SPEECH_RATE, Phone
from emoticon_app.speech.recording import Recording
from emoticon_app.takes.mix import sample
from tools.espeak import speak
from tools.lip_checks import fastest_shape, layer_by, overheard
from tools.real_lips import Ruler, clips_in

FASTEST_REAL_SHAPE = 8.2
LINE = "Maybe Bobby moved two wet puppies, so we see a happy family soon"


def hum(*levels):
    """A tenth of a second at each level in decibels, or None for silence."""
    sizes = np.repeat([0 if level is None else 32767 * 10 ** (level / 20) for level in levels], SPEECH_RATE // 10)
    return Recording((sizes * np.sin(np.arange(len(sizes)) * 0.3)).astype(np.int16), len(levels) * TICK_RATE // 10)


def shown(mouths, viseme, seconds):
    return mouths[round(seconds * TICK_RATE), VISEME_NAMES.index(viseme)]


@pytest.mark.parametrize(("method", "least"), [("text", 0.8), ("sound_alone", 0.58)])
def test_the_lips_follow_real_ones_at_their_size(shared, scanned, method, least):
    ruler, clips = Ruler(scanned), list(clips_in(shared / "data/video"))
    layers = [(layer_by(method, clip.sound, clip.sentence), clip) for clip in clips]
    assert np.mean([ruler.score(layer, clip) for layer, clip in layers]) >= least
    peaks = [ruler.gaps(layer, clip.ticks).max() / clip.gaps.max() for layer, clip in layers]
    assert np.mean(peaks) == pytest.approx(1, abs=0.15)


def test_w_oo_and_f_nearly_shut_the_lips_between_open_vowels(scanned):
    ruler = Ruler(scanned)
    for name, most in {"W": 3, "UW": 3.5, "F": 2, "P": 0.5}.items():
        phones = [Phone("AA", 0.1, 0.3), Phone(name, 0.3, 0.44), Phone("AA", 0.44, 0.7)]
        layer = viseme_layer(lips_of(phones, hum(None, *[-10] * 6, None)))
        assert ruler.gaps(layer, np.arange(36, 54)).min() < most and ruler.gaps(layer, np.array([24, 70])).min() > 13


@pytest.mark.parametrize("method", ["text", "sound_alone", "microphone"])
def test_no_shape_moves_faster_than_a_real_one(espeak, tmp_path, head, scanned, method):
    layer = layer_by(method, read_sound(speak(LINE, tmp_path / "a.wav", speed=220)), LINE)
    assert all(3 < fastest_shape(layer, rig)[1] <= FASTEST_REAL_SHAPE for rig in (head, scanned))


def test_nor_does_it_under_the_quickest_cues_and_every_closure_is_whole(head):
    names = np.random.default_rng(0).choice(VISEME_NAMES, 400).tolist()
    mouths = articulated([Spoken(name, 0.04 * n, 0.04 * (n + 1)) for n, name in enumerate(names, 5)], 2000)
    assert fastest_shape(viseme_layer(mouths), head)[1] <= FASTEST_REAL_SHAPE
    assert {shown(mouths, "pp", 0.04 * n + 0.02) for n, name in enumerate(names, 5) if name == "pp"} == {1}


def test_a_microphones_mouth_starts_at_once_and_is_half_open_within_35_ms():
    beep = (9000 * np.sin(np.arange(SAMPLE_RATE // 2) * 0.1)).astype(np.int16)
    layer = overheard(sound_of("beep", [np.pad(beep, (SAMPLE_RATE // 2, 0))[:, None]]))
    opening = sample([layer], np.arange(60, 100), VISEMES).sum(axis=1)
    assert opening[1] > 0.05 and opening[4] > 0.5 * opening.max()


def test_the_lips_close_for_b_while_the_tongue_makes_the_t_before_it():
    def closed(before):
        phones = [Phone("AA", 0.1, 0.3), Phone(before, 0.3, 0.4), Phone("B", 0.4, 0.5), Phone("AA", 0.5, 0.7)]
        return shown(lips_of(phones, hum(None, *[-10] * 6, None)), "pp", 0.375)

    assert closed("T") > 0.8 > 0.45 > closed("S")


@pytest.mark.parametrize("last", ["AA", "M"])
def test_the_last_phone_is_not_stretched_into_the_echo(last):
    mouths = lips_of([Phone("IY", 0.1, 0.3), Phone(last, 0.3, 1.2)], hum(None, *[-10] * 4, *[-42] * 6, None))
    assert mouths[round(0.42 * TICK_RATE)].sum() > 0.7 and not mouths[round(0.65 * TICK_RATE) :].any()


def test_a_sound_cut_off_in_a_vowel_does_not_leave_the_mouth_open(espeak, tmp_path):
    sound = read_sound(speak("ah ah ah", tmp_path / "a.wav"))
    layer = speech_layer(replace(sound, length=30), language="de")
    assert sample([layer], [15, 29, 500], VISEMES).any(axis=1).tolist() == [True, False, False]
