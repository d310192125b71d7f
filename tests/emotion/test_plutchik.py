import math

import numpy as np
import pytest

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.emotion.plutchik import DYADS, INTENSITY_NAMES, WORDS, flower_mix, name_mix


def strengths(mix):
    return [mix.get(emotion, 0.0) for emotion in EMOTIONS]


def at(radius, degrees):
    return flower_mix(radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)))


def test_every_word_names_its_own_mix():
    assert len(WORDS) == 1 + 24 + 24 + 4
    assert all(name_mix(strengths(mix)) == word for word, mix in WORDS.items())


@pytest.mark.parametrize(
    ("word", "pair"),
    [("love", "joy trust"), ("pride", "anger joy"), ("shame", "fear disgust"), ("optimism", "anticipation joy")],
)
def test_dyads_are_plutchiks(word, pair):
    assert DYADS[word] == tuple(pair.split())


def test_petals_pass_through_their_rings_with_dyads_between():
    for number, emotion in enumerate(EMOTIONS):
        degrees = 90 - 45 * number
        assert tuple(name_mix(strengths(at(radius, degrees))) for radius in (0.3, 0.6, 0.9)) == INTENSITY_NAMES[emotion]
        assert at(1, degrees) == {emotion: 1, "fuse": 1}
        assert DYADS[name_mix(strengths(at(0.7, degrees - 22.5)))] == (emotion, EMOTIONS[(number + 1) % 8])


def test_the_flower_brings_fuse_in_without_a_jump():
    fuses = [at(radius, 67.5).get("fuse", 0) for radius in np.linspace(0, 1, 201)]
    assert fuses[0] == 0 and set(fuses[50:]) == {1} and np.diff(fuses).max() < 0.05


def test_the_flower_is_continuous_through_the_centre_and_round_the_rim():
    across = [strengths(at(radius, 31)) for radius in np.linspace(-1, 1, 1001)]
    around = [strengths(at(1, degrees)) for degrees in np.linspace(0, 360, 3601)]
    assert flower_mix(0, 0) == {}
    assert max(np.abs(np.diff(path, axis=0)).max() for path in (across, around)) < 0.01
