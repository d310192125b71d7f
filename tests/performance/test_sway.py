"""Follow-through is the same live, in replay, after a seek and in an export."""

from contextlib import closing
from fractions import Fraction

import numpy as np
import pytest

from emoticon_app.channels.events import Action, Contribute, PlayGesture, Seek, SetDesk
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import PUPPET
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.performance.evaluate import evaluate_cast
from emoticon_app.performance.sway.spring import SPAN
from emoticon_app.rig.naming.motion_shapes import find_motion_shapes
from emoticon_app.rig.retarget import retarget
from emoticon_app.workspace.workspace import Workspace
from tests.support.commands import wait_for
from tests.support.engine import load

# The head moves by hand, by a feeling's posture, by a gesture and by idle life.
SCRIPT = {
    0: [Action("record")],
    10: [SetDesk("head.yaw", 0.6)],
    60: [Contribute("keys", {"sadness": 1}, eased=True), SetDesk("idle", 1)],
    100: [PlayGesture("nod")],
    190: [SetDesk("head.roll", -0.7)],
}


@pytest.fixture
def swaying(recipe, takes):
    with JournalWriter(takes.hear) as journals:
        yield Engine(Setup(recipe, seed=1, swaying=frozenset({""})), journals, takes.hear)


def played(engine, script, ticks):
    return [engine.tick(script.get(tick, [])) for tick in range(ticks)]


def test_live_equals_replay_equals_seek_equals_export(swaying, takes, recipe):
    puppet, board = open_character(PUPPET), SnapshotBoard()
    shapes = np.char.startswith(puppet.mapping.names, "sway")

    def seen(snapshot):
        board.post(snapshot)
        now = board.read()
        return retarget(evaluate_cast(now.channels, recipe, 1, now.layout, now.sway)[0], puppet.mapping)[shapes]

    swaying.tick()
    live = np.stack([*map(seen, played(swaying, SCRIPT, 260))])
    swaying.tick([Action("stop")])
    take = takes.entries[0].take
    assert (live.max(axis=0) > 0.1).all() and len(live.T) == 6

    for rate in (120, 30):
        ((_, exported),) = ExportJob(Frames(take, Fraction(rate)), lambda: puppet, None).weights()
        assert exported[: 260 * rate // 120, shapes] == pytest.approx(live[:: 120 // rate], abs=1e-3)
    ((_, part),) = ExportJob(Frames(take, Fraction(120), span=(200, 259)), lambda: puppet, None).weights()
    assert part[:, shapes] == pytest.approx(live[200:], abs=1e-3)

    load(swaying, take)
    played(swaying, {0: [Seek(0)], 60: [Seek(1)], 61: [Seek(0)], 120: [Seek(1)]}, 140)
    for tick in (210, 25, 259, 130, 0):
        assert seen(swaying.tick([Seek(tick)])) == pytest.approx(live[tick], abs=1e-3)
    assert np.stack([*map(seen, played(swaying, {0: [Action("play")]}, 250))]) == pytest.approx(live[:250], abs=1e-3)


def test_it_lags_overshoots_and_stops_dead_before_the_engine_dozes(swaying):
    yaw = np.array([each.sway[0, 0] for each in played(swaying, {5: [SetDesk("head.yaw", 0.5)]}, 330)])
    assert yaw.min() < -0.5 and yaw.max() > 0.15 and yaw.argmin() < yaw.argmax() < 5 + SPAN
    assert swaying.at_rest and not yaw[-20:].any()


def test_nothing_is_worked_out_for_a_cast_that_has_none(engine):
    assert not any(each.sway.any() for each in played(engine, SCRIPT, 40))


def test_the_engine_is_told_when_the_puppet_comes_and_goes(recipe):
    with closing(Workspace(Setup(recipe))) as workspace:
        workspace.cast.use([open_actor(PUPPET)])
        turns = iter(np.tile(np.repeat([0.8, -0.8], 10), 1000).tolist())
        wait_for(
            lambda: workspace.engine.snapshot().sway.any(),
            lambda: workspace.engine.send(SetDesk("head.yaw", next(turns))),
        )
        workspace.cast.use([open_actor()])
        assert not workspace.engine.setup.swaying


def test_a_users_rig_has_it_by_the_ends_of_its_shapes_names():
    names = ["Ears_Sway_L", "tailSwayLeft", "hair.swayTiltRight", "Breathe In", "swayDown", "AwayLeft", "breath"]
    shapes = find_motion_shapes(names, taken={4})
    assert shapes.weights(np.array([0.5, -1, -0.25]), np.array(0.75)).tolist() == [0.5, 0.5, 0.25, 0.75, 0, 0, 0]
    assert shapes.sways and not find_motion_shapes(["breathIn"], ()).sways and not find_motion_shapes(["jawLeft"], ())
