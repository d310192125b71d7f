import sys

import numpy as np
import pytest

from emoticon_app.channels.layout import STANDARD, columns_of
from emoticon_app.channels.names import VISEMES
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import UNIT_INDEX
from emoticon_app.formats.media.audio import read_sound
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.performance.evaluate import evaluate
from tools.espeak import speak
from tools.lip_checks import METHODS, closures, timing_errors


@pytest.mark.parametrize("method", [*METHODS, "without the extra"])
def test_the_mouth_rests_in_silence_and_moves_in_speech(espeak, tmp_path, monkeypatch, method):
    if method == "without the extra":
        monkeypatch.setitem(sys.modules, "pocketsphinx", None)
    assert np.abs(timing_errors(tmp_path, method)).max() <= 0.08


@pytest.mark.parametrize("joy", [0, 1])
def test_the_lips_meet_on_m_b_and_p(espeak, tmp_path, head, joy):
    assert np.mean(closures(tmp_path, head, joy)) >= 0.9


def test_speech_leaves_brows_and_eyes_alone_and_never_over_opens_the_jaw(recipe, head):
    upper = [UNIT_INDEX[unit] for unit in ("au1", "au2", "au4", "au5", "au6", "au7", "au9", "au43")]
    for emotion in ("surprise", "fear", "joy", "disgust"):
        rows = np.tile(STANDARD.row({emotion: 1})[0], (len(VISEMES), 1))
        rows[:, columns_of(VISEMES)] = np.eye(len(VISEMES))
        units = evaluate(rows, recipe).units
        assert (units[:, upper] == units[0, upper]).all()
        assert (0.45 * units[:, UNIT_INDEX["au26"]] + units[:, UNIT_INDEX["au27"]]).max() < 0.6


def test_names_are_sounded_out_and_a_text_that_cannot_fit_says_so(espeak, tmp_path):
    sound = read_sound(speak("Zorblatt met 2 wugs", tmp_path / "a.wav"))
    assert speech_layer(sound, "Zorblatt met 2 wugs!").samples("viseme.pp").max() == 1
    with pytest.raises(EmoticonError, match="text"):
        speech_layer(sound, "word " * 500)
