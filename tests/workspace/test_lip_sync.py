import numpy as np

from emoticon_app.formats.media.audio import read_sound
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Take, layer_of_curves
from tools.espeak import speak


def lip_synced(animator):
    animator.workspace.speech.lip_sync()
    animator.finish_jobs()
    assert not animator.failures
    return animator.editor.take


def test_a_second_lip_sync_takes_the_place_of_the_first_and_keeps_its_gain(animator, espeak, recipe, tmp_path):
    sound = read_sound(speak("what a lovely day", tmp_path / "a.wav"))
    recorded = layer_of_curves({"joy": np.ones(sound.length), "viseme.ch": np.ones(sound.length)})
    animator.add(Take((recorded,), recipe, sound))
    animator.workspace.speech.language = "de"
    first, ticks = lip_synced(animator), np.arange(sound.length)
    animator.editor.change_layer(first.layers[-1].id, gain=0.5)
    second = lip_synced(animator)
    assert [layer.name for layer in second.layers] == ["Performance", "Speech", "Accents"]
    whole, half = (sample(take.audible, ticks, ["accent.pitch", "viseme.ch"]) for take in (first, second))
    assert whole[:, 0].any() and np.allclose(half, whole / 2) and not whole[:, 1].any()
    animator.workspace.speech.accents = False
    assert [layer.name for layer in lip_synced(animator).layers] == ["Performance", "Speech"]


def test_an_imported_sound_has_accents_and_a_language_that_fails_says_why(animator, espeak, tmp_path):
    speech = animator.workspace.speech
    speech.look_for_languages()
    assert speech.languages["de"] == "German"
    speech.language = "de"
    animator.do("import", speak("Oma", tmp_path / "a.wav", "de"))
    assert [layer.name for layer in animator.editor.take.layers] == ["Speech", "Accents"]
    speech.set_transcript("Oma")
    assert "viseme.pp" in lip_synced(animator).channels and not speech.note
    speech.set_transcript("Oma " * 500)
    assert "viseme.pp" not in lip_synced(animator).channels and "sound alone" in speech.note
