import numpy as np
import pytest

from emoticon_app.channels.events import Action, Contribute, FireCue, SetDesk
from emoticon_app.channels.layout import STANDARD
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.performance.hands import Hands
from tests.support.rows import at

CUES = [Cue(name="Calm", mix={"trust": 0.5}, fade=1), Cue(name="Storm", mix={"anger": 1}, fade=0.5)]


@pytest.fixture
def play(recipe):
    hands = Hands(recipe.table, seed=0)
    hands.cues.use(CUES)
    return lambda *events: np.stack([hands.step(events if tick == 0 else []) for tick in range(240)])


def test_a_cue_takes_its_time_and_replaces_the_mix_but_not_the_master(play):
    play(
        SetDesk("joy", 1), SetDesk("master", 0.5), SetDesk("idle", 0.25), Contribute("flower", {"fear": 1}, parked=True)
    )
    rows = play(FireCue("calm"))
    assert rows[62][at("joy", "fear", "trust")] == pytest.approx([0.5, 0.5, 0.25], abs=0.03)
    assert np.array_equal(rows[-1], STANDARD.row({"trust": 0.5, "master": 0.5, "idle": 0.25}))


def test_stepping_stops_at_both_ends(play):
    steps = ["cue.previous", "cue.next", "cue.next", "cue.next", "cue.previous"]
    assert [play(Action(step))[-1][at("anger")] for step in steps] == [0, 0, 1, 1, 0]


def test_surprise_me_fades_to_a_new_mix_each_time(play):
    fades = [play(Action("random"))[:, 0, :8] for _ in range(12)]
    assert np.abs(np.diff(np.concatenate(fades), axis=0)).max() < 0.06
    assert all(rows[-1].max() > 0.5 and rows[-1].argmax() != rows[0].argmax() for rows in fades[1:])


def test_mute_and_solo_also_reach_the_circumplex(recipe):
    def felt(**more):
        values = {"fear": 1, "anger": 0.5, "valence": 0.98, "arousal": 0.17} | {
            name.replace("_", "."): 1 for name in more
        }
        return np.flatnonzero(pose_of(values, recipe).emotions).tolist()

    assert (felt(), felt(mute_joy=1), felt(solo_joy=1, solo_anger=1)) == ([0, 2, 6], [2, 6], [0, 6])
