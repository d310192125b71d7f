import pytest

from emoticon_app.channels.durations import parse_seconds, seconds_in_words
from emoticon_app.errors import EmoticonError
from emoticon_app.live.show import read_show
from emoticon_app.performance.cue_numbers import number_at
from emoticon_app.performance.cue_words import mix_in_words, parse_mix
from emoticon_app.performance.cues import Cue

TIMES = {"1s": 1, "1,5": 1.5, "0:02": 2, "500ms": 0.5, " 2 Sec ": 2, ".5": 0.5, "1:02,5": 62.5, "1m 30s": 90}


def test_times_are_typed_as_people_type_them():
    assert {text: parse_seconds(text) for text in TIMES} == TIMES and parse_seconds("-80 ms") == -0.08
    assert [parse_seconds(seconds_in_words(each)) for each in (*TIMES.values(), -0.08)] == [*TIMES.values(), -0.08]


@pytest.mark.parametrize("text", ["", "soon", "1:75", "1,500ms", "1.2.3", "nan", "2 frames", "1:"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(ValueError, match=r"not a time|two ways"):
        parse_seconds(text)


def test_a_show_file_takes_them_too(tmp_path):
    cues = 'cues = [{name = "a", number = 1.5, fade = "1,5", wait = 00:00:02}, {name = "b", fade = "natural"}]'
    (path := tmp_path / "a.emoshow").write_text(f'version = 2\ngo_guard = "250ms"\n{cues}')
    first, second = (show := read_show(path)).cues
    assert (show.go_guard, first.number, first.fade, first.wait, second.fade) == (0.25, "1.5", 1.5, 2, None)
    path.write_text('cues = [{name = "a", wait = "soon"}]')
    with pytest.raises(EmoticonError, match=r"a.emoshow: cues.0.wait: 'soon' is not a time"):
        read_show(path)


@pytest.mark.parametrize(
    ("numbers", "place", "fresh"),
    [
        ("", 0, "1"),
        ("1 2", 1, "1.5"),
        ("1 1.5 2", 1, "1.1"),
        ("1 1.5 2", 2, "1.6"),
        ("1 2", 0, "0.5"),
        ("9 A", 2, "10"),
        ("2 1 3", 2, "1.5"),
    ],
)
def test_a_new_cue_gets_a_fresh_number(numbers, place, fresh):
    assert number_at([Cue(name="", number=each) for each in numbers.split()], place) == fresh


def test_levels_are_typed():
    mix = parse_mix("Joy 80%, gaze.x = -0,3; shape.Big grin 2 100 %")
    assert mix == {"joy": 0.8, "gaze.x": -0.3, "shape.Big grin 2": 1} == parse_mix(mix_in_words(mix))
    with pytest.raises(EmoticonError, match="needs a channel and its level"):
        parse_mix("joy")
    with pytest.raises(EmoticonError, match="did you mean surprise 80%"):
        parse_mix("surprise 80")
    assert parse_mix("Grief 60%, joy 10%") == {"sadness": 0.6, "fuse": 1, "joy": 0.1}
