import numpy as np
import pytest

from emoticon_app.channels.events import Action, Arm, Plan, Seek, SetDesk
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.mix import mix
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.takes.recovery import recovered_takes
from tests.support.engine import load, run
from tests.support.faces import rising_take
from tests.support.rows import assert_same_rows, at


@pytest.fixture
def entry(engine, takes, recipe):
    takes.current = OpenTake("joy", rising_take(recipe, ticks=601))
    takes.entries.append(takes.current)
    load(engine, takes.current.take)
    return takes.current


def replay(entry):
    return mix(entry.take.audible, np.arange(entry.take.length))


def test_a_second_pass_adds_and_replays_as_it_was_seen(engine, entry):
    seen = run(engine, {0: [Action("overdub")], 100: [SetDesk("fear", 0.5)], 650: [Action("stop")]}, 651)
    assert_same_rows(replay(entry), seen[:650])
    assert seen[300][at("joy", "fear")] == pytest.approx([0.5, 0.5]) and entry.take.layers[1].channels == ("fear",)


def test_the_first_whole_pass_brings_the_idle_life_that_a_take_lacks(engine, entry):
    def overdub(start):
        seen = run(engine, {0: [SetDesk("idle", 1), Seek(start), Action("overdub")], 5: [SetDesk("fear", 0.5)]}, 300)
        run(engine, {0: [Action("stop")]}, 30)
        load(engine, entry.take)
        assert_same_rows(replay(entry)[start + 20 : start + 280], seen[20:280])
        return {"idle", "life.head.yaw"} <= {*entry.take.layers[-1].channels}

    assert [overdub(100), overdub(0), overdub(0)] == [False, True, False]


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
    assert (after[312:408][at("joy")] == 1).all() and np.abs(np.diff(after[at("joy")])).max() < 0.07
    assert_same_rows(seen[:361], after[60:421])
    assert engine.tick().mode is Mode.PAUSED


def test_a_loop_keeps_every_pass_and_plays_the_last_whole_one(engine, entry, history):
    script = {0: [Plan((0, 119)), Action("loop"), Action("overdub")], 400: [Action("stop")]}
    run(engine, script | {5 + 120 * turn: [SetDesk("fear", 0.25 * (turn + 1))] for turn in range(4)}, 401)
    assert [(layer.length, layer.muted) for layer in entry.take.layers[1:]] == [
        (120, True),
        (120, True),
        (120, False),
        (40, True),
    ]
    assert replay(entry)[80][at("fear")] == 0.75 and history.undo() and len(entry.take.layers) == 1


@pytest.mark.parametrize("stop", [239, 240, 241])
def test_stopping_on_or_beside_the_boundary_of_a_loop_leaves_a_whole_pass_playing(engine, entry, takes, stop):
    run(engine, {0: [Plan((0, 119)), Action("loop"), Action("overdub")], 5: [SetDesk("fear", 1)]}, stop)
    assert takes.rolling
    engine.tick([Action("stop")])
    assert [layer.length for layer in entry.take.audible[1:]] == [120] and not takes.rolling
    assert entry.take.audible[1] is entry.take.layers[stop // 120]


def test_no_other_take_is_chosen_between_two_passes(engine, entry, takes):
    run(engine, {0: [Plan((0, 119)), Action("loop"), Action("overdub")]}, 120)
    takes.add(OpenTake("other", entry.take))
    assert takes.recording is None and takes.current is entry


def test_count_in_and_quarter_speed(engine, entry):
    run(
        engine,
        {0: [Plan(count_in=240, speed=0.25), Action("overdub")], 440: [SetDesk("fear", 1)], 640: [Action("stop")]},
        641,
    )
    fear = entry.take.layers[1].samples("fear")
    assert len(fear) == 100 and np.argmax(fear > 0.5) == 51


def test_paused_the_hand_or_the_take_leads_whichever_was_touched_last(engine, entry):
    rows = run(engine, {0: [Arm("joy"), Seek(300)], 40: [SetDesk("joy", 0.125)], 100: [Seek(450)]}, 140)
    assert rows[[39, 99, 139]][at("joy")] == pytest.approx([0.5, 0.125, 0.75])


def test_the_last_two_minutes_are_caught_without_record(engine, takes):
    seen = run(engine, {100: [SetDesk("fear", 1)], 15_000: [SetDesk("joy", 1)]}, 15_100)
    engine.tick([Action("keep")])
    caught = replay(takes.entries[0])
    assert 14_400 <= len(caught) <= 14_520 and np.array_equal(caught, seen[-len(caught) :])


def test_an_interrupted_overdub_comes_back_on_its_take(recipe, tmp_path):
    write_take(take := rising_take(recipe), tmp_path / "a.emotake")
    with JournalWriter(print) as journals:
        engine = Engine(Setup(recipe), journals, lambda _: None)
        load(engine, take, tmp_path / "a.emotake")
        run(engine, {0: [Seek(60), Action("overdub")], 5: [SetDesk("fear", 1)]}, 100)
    (found,) = recovered_takes()
    assert [(layer.channels, layer.start, layer.length) for layer in found.take.layers] == [
        (("joy",), 0, 241),
        (("fear",), 60, 96),
    ]
