import numpy as np
import pytest
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.channels.events import Action, Contribute, FireCue, SetDesk
from emoticon_app.channels.layout import MOST_LIVE_SHAPES
from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.channels.table import LONGEST_SHAPE_NAME
from emoticon_app.formats.native.journal import read_journal
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.recovery.journals import JOURNAL_SUFFIX, JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.performance.cues import Cue
from emoticon_app.takes.chunks import joined
from tests.support.commands import finish, live, wait_for
from tests.support.engine import load
from tests.support.faces import rising_take
from tests.support.network import address_of, free_port, receiver


def after(engine, *events, ticks=40):
    return [engine.tick(events if tick == 0 else []) for tick in range(ticks)][-1]


def test_a_shape_that_is_new_in_mid_recording_reaches_the_journal(recipe, home):
    with JournalWriter(lambda _: None) as journals:
        engine = Engine(Setup(recipe), journals, lambda _: None)
        after(engine, Action("record"), SetDesk("joy", 0.5), ticks=31)
        after(engine, SetDesk("shape.Ear", -0.5), ticks=50)
        engine.stop()
    (file,) = home.rglob(f"*{JOURNAL_SUFFIX}")
    layer = joined(read_journal(file)[1])
    ear = layer.samples("shape.Ear")
    assert (layer.length, ear[:31].any(), ear[-1], layer.samples("joy")[-1]) == (81, False, -0.5, 0.5)


def test_a_cue_and_a_take_play_shapes_onto_the_board(engine, recipe):
    engine.hands.cues.use([Cue(name="Rude", mix={"shape.TONGUEOUT": 0.75}, fade=0), Cue(name="Rest", fade=0)])
    (board := SnapshotBoard()).post(after(engine, FireCue("Rude")))
    assert board.read().value("shape.tongueOut") == 0.75
    assert after(engine, FireCue("Rest")).value("shape.tongueOut") == 0
    load(engine, rising_take(recipe, "partner.shape.Ear"))
    assert after(engine, Action("play"), ticks=121).value("partner.shape.Ear") == pytest.approx(0.5)


def test_shapes_past_the_limit_are_left_out_and_the_rest_plays_on(engine):
    names = [f"shape.{number:\N{GRINNING FACE}>{LONGEST_SHAPE_NAME}}" for number in range(MOST_LIVE_SHAPES + 50)]
    (board := SnapshotBoard()).post(after(engine, *(SetDesk(name, 0.5) for name in names)))
    assert [board.read().value(name) for name in (names[0], names[-1])] == [0.5, 0]
    engine.hands.cues.use([Cue(name="Late", mix={"joy": 1, "shape.late": 1}, fade=0)])
    now = after(engine, FireCue(1), Contribute("pad", {"fear": 0.5, "shape.later": 1}))
    assert (now.value("joy"), now.value("fear"), len(now.layout.shapes)) == (1, 0.5, MOST_LIVE_SHAPES)


def test_a_shape_sent_by_osc_goes_out_over_live_link():
    with receiver() as unreal, live("--osc-in", port := free_port(), "--livelink", address_of(unreal)) as process:

        def tongue():
            return np.frombuffer(unreal.recv(2048)[-61 * 4 :], ">f4")[ARKIT_SHAPES.index("tongueOut")]

        SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/shape/tongueOut", 0.75)
        wait_for(lambda: tongue() == 0.75)
        finish(process)
