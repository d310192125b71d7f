import zipfile

import numpy as np
import pytest

from emoticon_app.channels.names import VISEMES
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.audio import read_sound
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.offline.importing import import_take
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.speech.lips import lips_of_words
from emoticon_app.speech.plain_terms import TITLES
from emoticon_app.speech.rewording import reworded
from emoticon_app.takes import ranges
from emoticon_app.takes import words as edits
from emoticon_app.takes.fitting import fitted
from emoticon_app.takes.keys import with_curve
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Take
from emoticon_app.takes.words import PHONEMES, grip_of
from tests.support.words import spans, spoken_layer
from tools.espeak import speak


def mouth(layer):
    return sample([layer], np.arange(layer.length), VISEMES)


def changed(layer, place, name):
    return reworded(layer, edits.changed(layer.words, place, name), place, place + 1)


def dragged(layer, first, last, by, whole_words=False):
    grip = grip_of(layer.words, first, last, whole_words=whole_words)
    return reworded(layer, edits.moved(layer.words, grip, by), grip.before, grip.after)


def test_every_phoneme_has_a_plain_name():
    assert TITLES.keys() == set(PHONEMES) and TITLES["P"] == "p as in pop"


def test_after_any_edits_the_mouth_is_what_a_whole_lip_sync_of_the_words_makes():
    layer, random = spoken_layer(3), np.random.default_rng(0)
    for turn in range(120):
        words = layer.words
        place, edge = int(random.integers(len(words))), int(random.choice(words.word_edges))
        if turn % 5 == 0:
            layer = changed(layer, place, random.choice(PHONEMES))
        elif turn % 5 == 1:
            layer = dragged(layer, place, place + int(random.integers(2)), random.normal(0, 30))
        elif turn % 5 == 2:
            layer = dragged(layer, edge, edge, random.normal(0, 60), whole_words=True)
        elif turn % 5 == 3 and np.diff(words.edges)[place] >= 4:
            layer = reworded(layer, edits.split(words, place, words.edges[place] + 7), place, place + 1)
        elif turn % 10 == 4:
            layer = reworded(layer, edits.removed(words, place), place - 1, place + 2)
        assert (np.diff(layer.words.edges) > 0).all()
        assert np.abs(mouth(layer) - lips_of_words(layer.words, 0, layer.length)).max() < 1e-5, turn


@pytest.mark.parametrize("keyed", [False, True])
def test_hand_edits_away_from_the_phoneme_stay(keyed):
    layer = ranges.scaled(spoken_layer(2), VISEMES, (0, 999), 0.5)
    for name in layer.curves if keyed else ():
        layer = with_curve(layer, name, fitted(layer.samples(name)))
    after = changed(layer, 8, "B")  # from tick 160 to 180
    differs = np.flatnonzero(np.abs(mouth(after) - mouth(layer)).max(axis=1) > 1e-6)
    assert 125 < differs[0] < differs[-1] < 215 and after.samples("viseme.pp")[170] > 0.98
    assert after.keyed.keys() == layer.keyed.keys() and np.abs(np.diff(mouth(after), axis=0)).max() < 0.13


def test_a_word_stretches_whole_and_is_spoken_even_in_silence():
    layer = dragged(spoken_layer(), 1, 1, -15, whole_words=True)
    assert layer.words.edges[:6].tolist() == [0, 5, 30, 55, 80, 100] and layer.samples("viseme.pp")[12] == 1
    assert spans(dragged(layer, 1, 4, 999, whole_words=True))[:2] == [("map", 41, 116), ("of", 116, 120)]
    assert changed(spoken_layer(), 6, "OW").samples("viseme.o")[128] > 0.5


def test_a_new_shape_goes_to_the_layers_own_character():
    layer = changed(spoken_layer(partner=True), 2, "SH")
    assert "partner.viseme.ch" in layer.replaces and all(name.startswith("partner.") for name in layer.curves)


def test_words_follow_trim_retime_and_shift_and_are_kept_in_the_file(recipe, tmp_path):
    take = ranges.retimed(Take((spoken_layer(),), recipe), (20, 80), 120)
    assert spans(take.layers[0])[:2] == [("map", 20, 140), ("of", 140, 180)]
    write_take(ranges.trimmed(take, (150, 259)), tmp_path / "a.emotake")
    (layer,) = read_take(tmp_path / "a.emotake").layers
    assert spans(layer) == [("of", 0, 30), ("the", 50, 90), ("moon", 90, 110)] and len(layer.words.texts) == 3
    assert changed(layer, 3, "P").samples("viseme.pp")[58] > 0.99
    assert spans(ranges.shifted(layer, VISEMES, (50, 90), -4))[1] == ("the", 46, 86)
    assert ranges.shifted(layer, ["viseme.pp"], (50, 90), -4).words is layer.words


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"\xff" * len(data), lambda data: data * 2])
def test_damaged_words_are_refused(recipe, tmp_path, damage):
    write_take(Take((spoken_layer(),), recipe), tmp_path / "a.emotake")
    with zipfile.ZipFile(tmp_path / "a.emotake") as good, zipfile.ZipFile(tmp_path / "b.emotake", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, damage(good.read(name)) if name.endswith(".words") else good.read(name))
    with pytest.raises(EmoticonError, match=r"b\.emotake: damaged"):
        read_take(tmp_path / "b.emotake")


@pytest.mark.parametrize(
    ("language", "text", "texts"),
    [
        ("en", "The map's mine!", ["the", "map's", "mine"]),
        ("de", "Es ist um 21 Uhr, Oma.", ["Es", "ist", "um", "21", "Uhr", "Oma"]),
        ("ru", "Мама в доме", ["Мама", "в", "доме"]),
        ("en", "", []),
    ],
)
def test_a_lip_sync_keeps_the_words_as_they_are_written(espeak, tmp_path, language, text, texts):
    layer = speech_layer(read_sound(speak(text or "my map", tmp_path / "a.wav", language)), text, language=language)
    assert [text for text, *_ in spans(layer)] == texts and len(layer.words) > 3
    assert (mouth(layer) == lips_of_words(layer.words, 0, layer.length)).all()


def test_rhubarbs_shapes_can_be_changed(recipe, tmp_path):
    (path := tmp_path / "a.tsv").write_text("0.0\tX\n0.2\tD\n0.5\tA\n0.7\tC\n1.0\tX\n")
    (layer,) = import_take(path, recipe).layers
    assert [*map(layer.words.name, range(5))] == ["SIL", "AA", "M", "EH", "SIL"]
    assert [each.samples("viseme.pp")[72] for each in (layer, changed(layer, 2, "F"))] == [1, 0]
