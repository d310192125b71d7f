import numpy as np
import pytest

from emoticon_app.channels.events import Action, Contribute, FireCue, RefusedGo, SetDesk, StandBy
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.hands import Hands
from tests.support.rows import at

GO = Action("go")


def cue(name, **fields):
    return Cue(name=name, id=name, **fields)


@pytest.fixture
def hands(recipe):
    return Hands(recipe.table, seed=0)


def starts(hands, script, ticks=600):
    """The tick on which each cue starts."""
    fired = []
    for tick in range(ticks):
        hands.step(script.get(tick, []))
        fired += [(each.name, tick) for each in hands.fired]
    return fired


def test_a_second_go_is_refused_but_the_released_next_is_not(hands):
    hands.cues.use([cue(name) for name in "abcde"])
    script = {0: [GO], 20: [GO], 60: [GO], 61: [Action("cue.next"), Action("cue.next")]}
    assert starts(hands, script) == [("a", 0), ("b", 60), ("c", 61), ("d", 61)] and hands.cues.refusals == 1


def test_one_go_plays_a_chain_and_the_cue_after_it_stands_by(hands):
    chain = [cue("a", wait=0.5, fade=1, follow="end"), cue("b", wait=0.25, follow="start"), cue("c"), cue("d")]
    hands.cues.use(chain)
    assert starts(hands, {0: [GO]}) == [("a", 60), ("b", 210), ("c", 210)]
    assert (hands.cues.current_id, hands.cues.standby_id, hands.settled) == ("c", "d", True)
    assert starts(hands, {0: [FireCue("a")], 100: [Action("panic")]}) == [("a", 60)]


def test_standing_by_fires_nothing_and_stays_with_its_cue_through_an_edit(hands):
    hands.cues.use(cues := [cue(name) for name in "abcd"])
    assert not starts(hands, {0: [StandBy("d"), Action("standby.next"), Action("standby.previous")]}, 5)
    hands.cues.use(cues[::-1])
    assert starts(hands, {0: [GO]}, 5) == [("c", 0)]


def test_a_number_is_a_label_and_not_a_position(hands):
    hands.cues.use([cue("a", number="2"), cue("b", number="1.5"), cue("c")])
    script = {0: [FireCue(2)], 1: [FireCue("1.5")], 2: [FireCue(3)], 3: [FireCue(1)]}
    assert starts(hands, script, 5) == [("a", 0), ("b", 1), ("c", 2)]
    assert starts(hands, {0: [FireCue(2.7)], 1: [FireCue(1.5)]}, 5) == [("b", 1)]
    hands.cues.use([cue("a"), cue("b")])
    assert starts(hands, {0: [FireCue(2.7)]}, 5) == [("b", 0)]


@pytest.mark.parametrize(("sets", "left"), [("all", [0, 0, 0]), ("face", [0, 0.5, 0.25]), ("named", [1, 0.5, 0.25])])
def test_what_a_cue_leaves_alone(hands, sets, left):
    hands.cues.use([cue("a", sets=sets, mix={"fear": 1}, fade=0)])
    hands.step([SetDesk("joy", 1), SetDesk("jaw", 0.5), Contribute("pad", {"head.yaw": 0.25}, parked=True)])
    starts(hands, {0: [GO]}, 60)
    assert hands.step([])[at("fear", "joy", "jaw", "head.yaw")].tolist() == [1, *left]


def test_a_cue_for_some_channels_leaves_a_long_fade_running(hands):
    hands.cues.use([cue("a", mix={"joy": 1}, fade=4), cue("b", sets="named", mix={"gaze.x": 1}, fade=0)])
    joy = np.array([hands.step([GO] * (tick in (0, 100)))[at("joy")] for tick in range(500)])
    assert joy[243] == pytest.approx(0.5, abs=0.01) and np.abs(np.diff(joy)).max() < 0.004


def test_back_brings_the_face_that_was_on_past_cues_that_left_it_alone(hands):
    faces = [cue("a", mix={"joy": 1}), cue("b", sets="named", mix={"gaze.x": 0.5}), cue("c", sets="named")]
    hands.cues.use([*faces, cue("d", mix={"fear": 1})])
    starts(hands, {0: [FireCue("d")], 100: [Action("cue.previous")]}, 500)
    assert hands.step([])[at("joy", "gaze.x", "fear")].tolist() == [1, 0.5, 0]


def test_the_top_of_the_show_is_as_it_opened(hands):
    hands.cues.use([cue("a", mix={"joy": 1}, follow="end", fade=2), cue("b")])
    hands.cues.opening = {"light": "noir"}
    hands.step([GO, RefusedGo()])
    hands.step([Action("cue.top")])
    assert [(each.light, each.character, each.stops) for each in hands.fired] == [("noir", "start", True)]
    assert not starts(hands, {}) and not hands.step([])[at("joy")]
    assert (hands.cues.current_id, hands.cues.standby_id, hands.cues.refusals) == ("", "a", 1)
