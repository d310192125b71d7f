import numpy as np
import pytest

from tools.hold_figures import HOLDS, burstiness, exported_hold, figures, quickness, wander


@pytest.fixture(scope="module")
def holds(tmp_path_factory):
    folder, moods = tmp_path_factory.mktemp("holds"), {"joy": 150, "fear": 60, "sadness": 60, "anger": 60}
    return {mood: figures(exported_hold(HOLDS[mood], 0.5, seconds, 1, folder)) for mood, seconds in moods.items()}


def test_the_measures_give_what_is_known_of_plain_signals():
    sine = 0.1 * np.sin(np.arange(6000) / 60 * 2 * np.pi)
    noise = np.random.default_rng(0).normal(size=6000)
    assert (quickness(sine), wander(sine)) == pytest.approx((1, 0.19), rel=0.03)
    assert (burstiness(noise), quickness(noise)) == pytest.approx((0.26, 11), rel=0.08)


def test_held_joy_moves_about_as_the_captures_do(holds):
    near = {
        "head °/s": (7, 13), "median": (3, 6), "stillest": (0.3, 3), "brow": (0.08, 0.23), "mouth": (0.14, 0.22),
        "burst %": (37, 56), "head Hz": (2, 7), "brow Hz": (3, 7), "mouth Hz": (3, 7), "smile %": (2, 9),
        "blinks": (15, 26), "down ms": (65, 95), "up ms": (125, 185), "depth": (0.6, 0.95), "in 1 s %": (7, 35),
    }  # fmt: skip
    assert not {name: holds["joy"][name] for name, (low, high) in near.items() if not low < holds["joy"][name] < high}


def test_fear_darts_and_trembles_sadness_is_slow_and_anger_stares(holds):
    fear, sadness, anger = (holds[mood] for mood in ("fear", "sadness", "anger"))
    assert fear["head °/s"] > 1.4 * max(sadness["head °/s"], anger["head °/s"])
    assert fear["mouth Hz"] > 5 and sadness["head Hz"] < 0.7 * anger["head Hz"]
    assert anger["blinks"] < 0.7 * fear["blinks"] and sadness["up ms"] > 1.3 * fear["up ms"]
