from fractions import Fraction

import numpy as np
import pytest

from emoticon_app.channels.events import Action, Contribute, MoveFader, Seek, SetDesk
from emoticon_app.channels.layout import STANDARD
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.messages import Alarm
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.performance.transport import Mode
from emoticon_app.rig.retarget import retarget
from emoticon_app.workspace.takes.recovery import recovered_takes
from tests.support.engine import load, run
from tests.support.faces import rising_take
from tests.support.rows import at
from tests.support.takes import values_of

SCRIPT = {
    0: [Action("record")],
    30: [MoveFader("m", "joy", 0.8), Contribute("keys", {"fear": 0.6}, eased=True)],
    70: [
        Contribute("pad", {"valence": -0.5, "arousal": 0.4}),
        SetDesk("master", 0.7),
        SetDesk("idle", 1),
        SetDesk("variety", 0.8),
    ],
    150: [Contribute("keys", {}, eased=True), SetDesk("blink", 1)],
}


def test_live_equals_replay_equals_seek_equals_export(engine, takes, head, recipe, tmp_path):
    live = run(engine, SCRIPT, 250)
    engine.tick([Action("stop")])
    takes.entries[0].save(tmp_path / "a.emotake")
    take = read_take(tmp_path / "a.emotake")
    load(engine, take)

    run(engine, {0: [Seek(0)]}, 60)
    assert np.array_equal(run(engine, {0: [Action("play")]}, 250), live)
    run(engine, {0: [Seek(0)]}, 20)
    for tick in (200, 35, 249, 90):
        assert np.array_equal(engine.tick([Seek(tick)]).channels, live[tick])
    ((_, exported),) = ExportJob(Frames(take, Fraction(120)), lambda: head, None).weights()
    assert exported == pytest.approx(
        np.stack([retarget(evaluate(row[0], recipe), head.mapping) for row in live]), abs=1e-5
    )
    assert exported.max() > 0.5 and {"life.breath", "variant.joy.1"} <= set(take.channels)


def test_hands_add_to_a_playing_take_and_its_end_does_not_pop(engine, recipe):
    load(engine, rising_take(recipe))
    rows = run(engine, {0: [Action("play")], 10: [SetDesk("fear", 0.5)]}, 320)
    assert rows[120][at("joy", "fear")] == pytest.approx([0.5, 0.5])
    assert np.abs(np.diff(rows[at("joy")])).max() < 0.025
    assert (engine.tick().mode, rows[-1][at("joy")]) == (Mode.LIVE, 0)


def test_panic_also_takes_a_paused_take_off_the_face(engine, recipe):
    load(engine, rising_take(recipe))
    rows = run(engine, {0: [Seek(200)], 30: [Action("panic")]}, 120)
    assert rows[29][at("joy")] > 0.8 and np.array_equal(rows[-1], STANDARD.rest)


def test_only_abandoned_journals_are_recovered(recipe, takes):
    with JournalWriter(takes.hear) as journals:
        live = run(Engine(Setup(recipe), journals, takes.hear), SCRIPT, 245)
        journals._thread.submit(lambda: None).result()
        assert recovered_takes() == []
    (entry,) = recovered_takes()
    assert np.array_equal(values_of(entry.take.layers[0]), live[:240][at(*entry.take.channels)])


def test_a_journal_that_cannot_be_written_raises_an_alarm_and_recording_goes_on(recipe, home, takes):
    home.mkdir()
    (home / "journals").write_text("a file where the folder should be")
    alarms = []
    with JournalWriter(alarms.append) as journals:
        run(Engine(Setup(recipe), journals, takes.hear), SCRIPT | {100: [Action("stop")]}, 101)
    assert [type(alarm) for alarm in alarms] == [Alarm] and takes.entries[0].take.length == 100
