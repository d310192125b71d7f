import re

import numpy as np
import pytest

from emoticon_app import EmoticonError, Take
from emoticon_app.channels.events import Action, PlayGesture, ReleaseGesture, Seek, SetDesk
from emoticon_app.channels.layout import STANDARD
from emoticon_app.channels.table import channel_of
from emoticon_app.files import settings_folder
from emoticon_app.formats.native.journal import read_journal
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.gestures.table import BUNDLED, SHORTCUTS, load_gestures
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.inputs.signals import Signal
from emoticon_app.takes.chunks import joined
from emoticon_app.takes.mix import mix
from emoticon_app.workspace.commands.table import COMMANDS
from tests.support.engine import load, run
from tests.support.faces import rising_take
from tests.support.rows import assert_same_rows

TIMES = np.arange(1200) / 120


def peaks(values, height):
    return np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:]) & (values[1:-1] > height)) + 1


@pytest.mark.parametrize("name", BUNDLED)
def test_a_gesture_leaves_and_returns_to_rest_without_a_jump(name):
    take = Take().gesture(name, at=0.5, hold=3)
    for channel in take.channels:
        away = take.sample(channel, TIMES) - channel_of(channel).rest
        assert not away[:61].any() and not away[-1]
        assert np.abs(np.diff(away)).max() < 0.22, channel
    assert max(np.abs(take.sample(each, TIMES)).max() for each in take.channels if each != "master") > 0.25


def test_a_nod_winds_up_dips_and_overshoots_with_the_eyes_on_the_listener():
    take = Take().gesture("nod")
    pitch, gaze = 25 * take.sample("head.pitch", TIMES), 22 * take.sample("gaze.y", TIMES)
    lowest = pitch.argmin()
    assert pitch[:lowest].max() > 1 and -16 < pitch[lowest] < -9 and pitch[110:].max() > 0.5
    assert np.abs(pitch + gaze).max() < 2.5


def test_the_eyes_lead_the_head_in_a_double_take():
    take = Take().gesture("double-take")
    eyes, head = (np.argmax(take.sample(each, TIMES) > 0.15) for each in ("gaze.x", "head.yaw"))
    assert 0.05 < (head - eyes) / 120 < 0.3


def test_firings_differ_a_seed_repeats_them_and_the_gain_scales_them():
    def nod(**options):
        return Take().gesture("nod", **options).sample("head.pitch", TIMES)

    assert np.array_equal(nod(seed=0), nod(seed=0)) and np.array_equal(nod(), nod())
    assert 0.02 < np.abs(nod(seed=0) - nod(seed=1)).max() < 0.4
    assert nod(seed=3, gain=0.5) == pytest.approx(nod(seed=3) / 2, abs=1e-6)
    twice = Take().gesture("nod").gesture("nod", at=5).sample("head.pitch", TIMES)
    assert np.abs(twice[:600] - twice[600:]).max() > 0.02


def test_a_sad_laugh_is_slower_and_smaller_than_a_happy_one():
    sad, happy = (Take().key(feeling, {0: 0.8}).gesture("laugh", seed=1) for feeling in ("sadness", "joy"))
    assert sad.duration > 1.08 * happy.duration
    assert sad.sample("au26", TIMES).max() < 0.6 * happy.sample("au26", TIMES).max()
    assert "au1" in sad.channels and "au1" not in happy.channels


def test_a_held_laugh_goes_on_at_the_pace_of_a_real_one():
    notes = peaks(Take().gesture("laugh", hold=6).sample("au26", TIMES), 0.5) / 120
    assert 6 < notes[-1] < 7.2 and 0.19 < np.diff(notes).mean() < 0.24 and np.diff(notes).max() < 0.3


SCRIPT = {
    0: [SetDesk("sadness", 0.5), SetDesk("idle", 0.5), PlayGesture("shrug")],
    20: [Action("record")],
    30: [PlayGesture("laugh", 0.8, "key"), PlayGesture("wink", partner=True)],
    100: [PlayGesture("nod")],
    140: [PlayGesture("nod", 1.5)],
    400: [ReleaseGesture("key")],
    700: [PlayGesture("yawn")],
    800: [Action("panic")],
    890: [PlayGesture("sigh")],
}


def test_gestures_are_recorded_whole_and_replay_as_they_were_played(engine, takes, tmp_path):
    live = run(engine, SCRIPT, 950)[20:]
    journal = takes.recording.journal
    engine.tick([Action("stop")])
    takes.entries[0].save(tmp_path / "a.emotake")
    take = read_take(tmp_path / "a.emotake")
    performance, gestures = take.layers
    assert "au26" not in performance.curves and gestures.name == "Gestures"
    assert [(clip.name, clip.start) for clip in gestures.clips] == [
        ("Shrug", -20), ("Laugh", 10), ("Wink", 10), ("Nod", 80), ("Nod", 120), ("Yawn", 680), ("Sigh", 870),
    ]  # fmt: skip
    assert 480 < gestures.clips[1].length < 660 and gestures.clips[5].length < 170
    assert_same_rows(mix(take.audible, np.arange(take.length)), live)
    assert not journal.exists()


def test_a_journal_keeps_the_gestures(engine, takes):
    live = run(engine, SCRIPT, 500)[20:]
    journal = takes.recording.journal
    engine.tick([Action("stop")])
    engine._journals.end(journal, wait=True)
    layer = joined(read_journal(journal)[1])
    assert len(layer.clips) == 5
    assert_same_rows(mix([layer], np.arange(480)), live)


def test_an_overdub_and_the_last_two_minutes_keep_them_as_clips(engine, takes, recipe):
    takes.add(entry := takes.new(rising_take(recipe, ticks=400)))
    load(engine, entry.take)
    run(engine, {0: [Seek(0)]}, 20)
    live = run(engine, {0: [Action("overdub")], 50: [PlayGesture("shake")]}, 400)
    engine.tick([Action("stop")])
    assert entry.take.layers[-1].name == "Shake"
    assert_same_rows(mix(entry.take.audible, np.arange(380)), live[:380])
    engine.tick([Action("keep")])
    played, gestures = takes.entries[-1].take.layers
    assert [clip.start for clip in gestures.clips] == [70] and "head.yaw" not in played.curves


def test_a_flood_of_gestures_stays_bounded_and_the_engine_comes_to_rest(engine):
    for _ in range(200):
        assert len(engine.tick([PlayGesture(name, holder="x") for name in (*BUNDLED, "none")]).gestures) <= 8
    run(engine, {0: [ReleaseGesture("x")]}, 900)
    assert engine.at_rest and np.array_equal(engine.tick().channels, STANDARD.rest)


def test_velocity_is_the_gain_and_a_panic_lets_go():
    events = []
    controller = Controller("it", load_profiles()["keyboard-with-gestures"], Controls(), events.append)
    for note, velocity in ((38, 64), (38, 0), (40, 127)):
        controller.receive(Signal("note", 1, note, velocity))
    controller.keys.release()
    laugh, let_go, sob, *_, last = events
    assert (laugh.name, laugh.gain, sob.name, sob.gain) == ("laugh", 64 / 127, "sob", 1)
    assert (let_go, last) == (ReleaseGesture(laugh.holder), ReleaseGesture(sob.holder))


def test_a_range_kept_as_a_gesture_plays_as_it_did():
    take = Take().key("head.roll", {1: 0, 1.4: 0.8, 2: -0.3, 2.5: 0}).key("idle", {0: 1})
    take.save_gesture("Größe / Tilt!", 1, 2.5)
    assert load_gestures()["größe-tilt"].title == "Größe / Tilt!"
    again = Take().gesture("Größe / Tilt!", at=1)
    assert again.channels == ("head.roll",)
    assert again.sample("head.roll", TIMES) == pytest.approx(take.sample("head.roll", TIMES), abs=0.25)
    with pytest.raises(EmoticonError, match="nothing is played"):
        take.save_gesture("still", 0, 0.9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[keys]\nau99 = [[0, 0], [1, 1]]", "keys.au99"),
        ("[keys]\nau1 = [[0, 0], [1, 7]]", "keys.au1: it has 7"),
        ("[keys]\nau1 = [[1, 0], [0.5, 1]]", "keys.au1: the key at 0.5"),
        ("[keys]\nidle = [[0, 0], [1, 1]]", "keys.idle"),
        ("hold = [0.5, 3]\n[keys]\nau1 = [[0, 0], [1, 1]]", "hold:"),
        ("shortcut = 'R'\n[keys]\nau1 = [[0, 0], [1, 1]]", "shortcut:"),
        ("colours.joy.scale.au2 = 1\n[keys]\nau1 = [[0, 0], [1, 1]]", "colours.joy.scale.au2"),
    ],
)
def test_a_broken_file_is_named_with_its_key_and_stops_no_show(home, caplog, text, cause):
    (folder := settings_folder() / "gestures").mkdir(parents=True)
    (folder / "nod.toml").write_text(text)
    with pytest.raises(EmoticonError, match=rf"nod\.toml: {re.escape(cause)}"):
        Take().gesture("nod")
    assert load_gestures()["nod"].title == "Nod" and cause in caplog.text


def test_no_command_has_a_gestures_key():
    keys = [table.shortcut for table in load_gestures().values()]
    assert len(set(keys)) == len(BUNDLED) and {each.key for each in COMMANDS.values()}.isdisjoint(SHORTCUTS)
