from pathlib import Path

import pytest

from emoticon_app import Take
from emoticon_app.channels.names import ACCENTS
from emoticon_app.cli.arguments import parse
from emoticon_app.cli.main import main
from emoticon_app.cli.performance import show_of
from emoticon_app.live.show import Show, working_path, write_show
from tools.espeak import speak

V1, V2 = (str(Path(__file__).parents[1] / "samples" / version / "show.emoshow") for version in ("v1", "v2"))


def test_an_import_has_accents_only_when_asked(espeak, tmp_path):
    line, take = str(speak("what a lovely day", tmp_path / "a.wav")), str(tmp_path / "a.emotake")
    assert main(["import", line, "--language", "de", "-o", take]) == 0
    plain = Take.open(take)
    assert main(["import", line, "--language", "de", "--accents", "-o", take]) == 0
    accented = Take.open(take)
    assert set(accented.channels) - set(plain.channels) == set(ACCENTS) and accented.duration == plain.duration
    assert Take.open(line, language="de", accents=True).channels == accented.channels


def test_cues_get_accents_from_their_sound_and_without_a_voice_it_is_said(espeak, tmp_path, capsys):
    (cues := tmp_path / "a.tsv").write_text("0\tX\n0.1\tD\n0.5\tX\n")
    words = ["import", str(cues), "--accents", "-o", str(take := tmp_path / "a.emotake")]
    assert main(words) and "a.tsv: accents come from a voice" in capsys.readouterr().err and not take.exists()
    assert main([*words, "--sound", str(speak("ah", tmp_path / "a.wav"))]) == 0
    assert "accent.pitch" in Take.open(take).channels
    assert main(["live", "--accents"]) and "add --microphone" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "kept", "gain"),
    [
        ([], None, 1),
        ([], 0.5, 0.5),
        ([], 0, 0),
        (["--no-accents"], 0.5, 0),
        (["--show", V1], 0.5, 0),
        (["live"], 0.5, 0),
        (["live", "--accents"], 0, 1),
        (["live", "--show", V1], 0.5, 0),
        (["live", "--show", V1, "--accents"], None, 1),
        (["live", "--show", V2], None, 0.8),
    ],
)
def test_the_window_has_accents_and_released_scripts_and_shows_have_none(words, kept, gain):
    write_show(Show(voice={"accents": kept}), working_path())
    arguments = parse([*words, "--microphone"])
    assert (show_of(arguments, accented=arguments.module == "window").voice.accents or 0) == gain
