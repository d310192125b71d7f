import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emoticon_app.channels.events import Action, Contribute, MoveFader, SetDesk
from emoticon_app.channels.layout import STANDARD
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.performance.hands import Hands
from tests.support.rows import at


def play(hands, events, ticks=240):
    return np.stack([hands.step(events if tick == 0 else []) for tick in range(ticks)])


@given(st.lists(st.dictionaries(st.sampled_from(EMOTIONS), st.floats(0, 1)), min_size=2, max_size=5), st.randoms())
def test_the_order_of_sources_changes_nothing(recipe, sources, random):
    events = [Contribute(str(number), values, eased=number == 1) for number, values in enumerate(sources)]
    events.append(SetDesk("joy", 0.3))
    shuffled = random.sample(events, len(events))
    assert np.array_equal(play(Hands(recipe.table), events, 20), play(Hands(recipe.table), shuffled, 20))


def test_sources_add_and_leave_without_disturbing_each_other(recipe):
    hands = Hands(recipe.table)
    together = [
        MoveFader("a", "joy", 0.25),
        Contribute("flower", {"joy": 0.25}),
        Contribute("keys", {"joy": 0.25}, True),
    ]
    assert play(hands, together)[-1][at("joy")] == 0.75
    assert play(hands, [Contribute("flower", {"joy": 1})])[-1][at("joy")] == 1
    assert play(hands, [Contribute("flower", {}), Contribute("keys", {}, True)])[-1][at("joy")] == 0.25


def test_a_jump_is_90_percent_there_in_eight_ticks_without_overshoot(recipe):
    curve = play(Hands(recipe.table), [MoveFader("a", "joy", 0.8)])[at("joy")]
    assert curve[0] < 0.25 and curve[7] > 0.72 and curve.max() == np.float32(0.8)


@pytest.mark.parametrize("ticks_a_step", [2, 6, 24])
def test_a_slow_fader_shows_no_steps(recipe, ticks_a_step):
    hands = Hands(recipe.table)
    curve = np.concatenate([play(hands, [MoveFader("a", "joy", step / 127)], ticks_a_step) for step in range(60)])
    slope = np.diff(curve[len(curve) // 2 :][at("joy")]) * 127 * ticks_a_step
    assert 0.8 < slope.min() <= slope.max() < 1.2


def test_keys_arrive_at_each_emotions_own_pace(recipe):
    curves = play(Hands(recipe.table), [Contribute("keys", {"surprise": 1, "sadness": 1}, eased=True)])
    for emotion in ("surprise", "sadness"):
        halfway = np.argmax(curves[at(emotion)] > 0.5) / 120
        assert halfway == pytest.approx(recipe.table.feelings[emotion].onset / 2, abs=0.04)


def test_panic_fades_everything_to_rest(recipe):
    hands = Hands(recipe.table)
    play(
        hands,
        [
            SetDesk("master", 0.2),
            SetDesk("joy", 1),
            Contribute("pad", {"valence": -1}),
            Contribute("k", {"fear": 1}, True),
        ],
    )
    curves = play(hands, [Action("panic")])
    assert np.abs(np.diff(curves, axis=0)).max() < 0.05
    assert np.array_equal(curves[-1], STANDARD.rest)
