import numpy as np
import pytest

from emoticon_app import Take
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.speech import languages
from emoticon_app.speech.languages import pronounced
from tools.espeak import speak
from tools.lip_checks import spoken_apart


@pytest.mark.parametrize(
    ("language", "text", "phones"),
    [
        ("de", "Mütze durch", ["M UW T S AH", "D UH HH"]),
        ("German", "2", ["T S V AY"]),
        ("fr_FR", "bonjour", ["B AO ZH UW HH"]),
        ("es-MX", "mapa", ["M AA P AA"]),
        ("ru", "мама", ["M AA M AA"]),
    ],
)
def test_a_text_becomes_the_nearest_english_phones(espeak, language, text, phones):
    assert pronounced(text, language) == phones


def test_a_text_is_only_ever_read_aloud(espeak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert pronounced("-w out.wav", "de") and not list(tmp_path.iterdir())
    assert pronounced("[[Mama]]\0Papa", "de") == pronounced("Mama Papa", "de")


def test_the_lips_close_in_the_words_that_need_it_and_in_no_others(espeak, tmp_path):
    language, words = "de", "Oma Katze Lippe Tag"
    sound, spans = spoken_apart(words.split(), tmp_path, 0.3, language)
    closed = speech_layer(sound, words, language=language).samples("viseme.pp")
    assert [closed[slice(*np.int32(np.multiply(span, 120)))].max() for span in spans] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [("de", "Oma", "install the espeak-ng"), ("xx", "Oma", "no language 'xx'"), ("de", "Oma " * 500, "far more")],
)
def test_what_is_missing_is_said_and_the_sound_alone_is_used(
    espeak, tmp_path, monkeypatch, caplog, language, text, cause
):
    path = speak("Oma", tmp_path / "a.wav", "de")
    if "install" in cause:
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(languages, "_USUAL_FOLDERS", ())
    alone, times = Take.open(path, language="de"), np.linspace(0, 1, 50)
    assert not caplog.messages
    take = Take.open(path, text=text, language=language)
    (line,) = caplog.messages
    assert cause in line and "sound alone" in line and take.channels == alone.channels != ()
    assert all((take.sample(name, times) == alone.sample(name, times)).all() for name in take.channels)
