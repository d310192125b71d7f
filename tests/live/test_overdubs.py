import numpy as np
import pytest

from emoticon_app.channels.events import Action, Arm, Plan, Seek, SetDesk
from emoticon_app.channels.names import INDEX
from emoticon_app.formats.take_file import write_take
from emoticon_app.live.engine import Engine
from emoticon_app.live.entry import Entry
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.recovery import recovered_entries
from emoticon_app.live.setup import Setup
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.mix import mix
from tests.support.engine import load, run
from tests.support.faces import rising_take

JOY, FEAR = INDEX["joy"], INDEX["fear"]


@pytest.fixture
def entry(engine, shelf, recipe):
    shelf.current = Entry("joy", rising_take(recipe, ticks=601))
    shelf.entries.append(shelf.current)
    load(engine, shelf.current.take)
    return shelf.current


def replay(entry):
    return mix(entry.take.audible, np.arange(entry.take.length))


def test_a_second_pass_adds_and_replays_as_it_was_seen(engine, entry):
    seen = run(
        engine, {0: [Action("overdub")], 100: [SetDesk("fear", 0.5), SetDesk("idle", 1)], 650: [Action("stop")]}, 651
    )
    assert replay(entry) == pytest.approx(seen[:650], abs=1e-6)
    assert seen[300, [JOY, FEAR]] == pytest.approx([0.5, 0.5]) and entry.take.layers[1].channels == ("fear",)


@pytest.mark.parametrize("left_up", [0.8, 0.01])
def test_a_fader_left_up_leaves_no_trace_in_an_overdub(engine, entry, left_up):
    script = {0: [SetDesk("joy", left_up)], 60: [Action("overdub")], 100: [SetDesk("fear", 1)], 150: [Action("stop")]}
    run(engine, script, 151)
    assert entry.take.layers[1].channels == ("fear",)


def test_punching_an_armed_channel_replaces_only_the_range_with_a_crossfade(engine, entry):
    before = replay(entry)
    seen = run(engine, {0: [Arm("joy"), Plan((300, 420), punch=True), Action("record")], 5: [SetDesk("joy", 1)]}, 400)
    after = replay(entry)
    assert np.array_equal(after[:300], before[:300]) and np.array_equal(after[421:], before[421:])
    assert (after[312:408, JOY] == 1).all() and np.abs(np.diff(after[:, JOY])).max() < 0.07
    assert seen[:361] == pytest.approx(after[60:421], abs=1e-6) and engine.tick().mode is Mode.PAUSED


def test_a_loop_keeps_every_pass_and_plays_the_last_whole_one(engine, entry):
    script = {0: [Plan((0, 119)), Action("loop"), Action("overdub")], 400: [Action("stop")]}
    run(engine, script | {5 + 120 * turn: [SetDesk("fear", 0.25 * (turn + 1))] for turn in range(4)}, 401)
    assert [(layer.length, layer.muted) for layer in entry.take.layers[1:]] == [
        (120, True),
        (120, True),
        (120, False),
        (40, True),
    ]
    assert replay(entry)[80, FEAR] == 0.75 and entry.history.undo() and len(entry.take.layers) == 1


def test_count_in_and_quarter_speed(engine, entry):
    run(
        engine,
        {0: [Plan(count_in=240, speed=0.25), Action("overdub")], 440: [SetDesk("fear", 1)], 640: [Action("stop")]},
        641,
    )
    fear = entry.take.layers[1].curves["fear"]
    assert len(fear) == 100 and np.argmax(fear > 0.5) == 51


def test_paused_the_hand_or_the_take_leads_whichever_was_touched_last(engine, entry):
    rows = run(engine, {0: [Arm("joy"), Seek(300)], 40: [SetDesk("joy", 0.125)], 100: [Seek(450)]}, 140)
    assert rows[[39, 99, 139], JOY] == pytest.approx([0.5, 0.125, 0.75])


def test_the_last_two_minutes_are_caught_without_record(engine, shelf):
    seen = run(engine, {100: [SetDesk("fear", 1)], 15_000: [SetDesk("joy", 1)]}, 15_100)
    engine.tick([Action("keep")])
    caught = replay(shelf.entries[0])
    assert 14_400 <= len(caught) <= 14_520 and np.array_equal(caught, seen[-len(caught) :])


def test_an_interrupted_overdub_comes_back_on_its_take(recipe, tmp_path):
    write_take(take := rising_take(recipe), tmp_path / "a.emotake")
    with JournalWriter(print) as journals:
        engine = Engine(Setup(recipe), journals, lambda _: None)
        load(engine, take, tmp_path / "a.emotake")
        run(engine, {0: [Seek(60), Action("overdub")], 5: [SetDesk("fear", 1)]}, 100)
    (found,) = recovered_entries()
    assert [(layer.channels, layer.start, layer.length) for layer in found.take.layers] == [
        (("joy",), 0, 241),
        (("fear",), 60, 96),
    ]
