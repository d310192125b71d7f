import numpy as np
import pytest

from emoticon_app.channels.events import Action, Plan, Seek, SetDesk
from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.names import LIFE
from emoticon_app.offline.generating import generated
from emoticon_app.performance.cues import mix_of
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.workspace.takes.open_take import OpenTake
from tests.support.engine import load, run
from tests.support.rows import at

HEAD = at("life.head.yaw", "life.head.pitch", "life.head.roll")


@pytest.fixture
def frames(engine, recipe, takes):
    """Of a take that lives for its first six seconds."""
    layer = layer_of_curves({"joy": np.full(960, 0.6), "idle": np.repeat([0.5, 0], [720, 240])})
    take = generated(Take((layer,), recipe), "Idle life", seed=5)
    takes.current = OpenTake("joy", take)
    takes.entries.append(takes.current)
    load(engine, take)
    return mix(take.audible, np.arange(960))


def test_life_comes_in_after_a_rest_and_hands_back_without_a_pop(engine, frames):
    rows = run(engine, {0: [Seek(300)], 700: [Action("play")]}, 800)
    assert (rows[20:85] == frames[300]).all() and np.array_equal(rows[765:], frames[365:400])
    assert np.ptp(rows[200:700][HEAD], axis=0).min() > 0.03 and np.ptp(rows[200:700][at("life.lower")]) > 0.1
    assert np.abs(np.diff(rows[20:][HEAD], axis=0)).max() < 0.025
    assert {*engine.tick().layout.named(np.ptp(rows[20:700], axis=0) > 0)} <= {*LIFE, *HOLD}


def test_scrubbing_and_stepping_show_the_exact_frame(engine, frames):
    run(engine, {0: [Seek(300)]}, 300)
    for tick in (304, 308, 100):
        assert (run(engine, {0: [Seek(tick)]}, 60) == frames[tick]).all()


def test_where_the_take_has_no_idle_the_engine_comes_to_rest(engine, frames):
    rows = run(engine, {0: [SetDesk("idle", 0.5)], 200: [Seek(900)]}, 500)
    assert (rows[220:] == frames[900]).all() and engine.at_rest


def test_nothing_of_it_is_kept(engine, frames, takes):
    run(engine, {0: [Seek(300)]}, 400)
    snapshot = engine.tick()
    assert set(mix_of(snapshot.posed, snapshot.layout)) == {"joy"}
    run(engine, {0: [Action("overdub"), SetDesk("fear", 0.5)], 5: [SetDesk("fear", 0.6)], 40: [Action("stop")]}, 41)
    assert takes.current.take.layers[-1].channels == ("fear",)
    engine.tick([Action("keep")])
    assert (mix(takes.entries[-1].take.audible, np.arange(20, 400)) == frames[300]).all()


def test_the_curve_editor_keeps_a_pause_on_its_exact_frame(engine, frames):
    assert (run(engine, {0: [Plan(exact_pause=True), Seek(300)]}, 400)[20:] == frames[300]).all()
