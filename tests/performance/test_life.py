import shutil
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.names import ACCENTS, LIFE
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import UNIT_INDEX, named_units
from emoticon_app.files import bundled
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.offline.generating import generated
from emoticon_app.offline.importing import import_take
from emoticon_app.performance.evaluate import evaluate, pose_of
from emoticon_app.takes.clips import clip_of, with_clip
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take, layer_of_curves
from tests.support.engine import run
from tests.support.rows import at
from tools.hold_figures import HOLDS


def take_of(recipe, seconds, curves):
    return Take((layer_of_curves({name: np.resize(each, seconds * 120) for name, each in curves.items()}),), recipe)


def rows_of(take):
    return mix(take.audible, np.arange(take.length))


def lived(recipe, seconds, curves, seed=0):
    return rows_of(generated(take_of(recipe, seconds, {"idle": 0.5} | curves), "Idle life", seed=seed))


def blink_starts(rows):
    return np.flatnonzero(np.diff((rows[at("life.blink")] > 0).astype(int)) > 0) + 1


def fastest_turn(rows, recipe):
    """In degrees a second."""
    return np.degrees(np.linalg.norm(np.diff(evaluate(rows[:, 0], recipe).head, axis=0), axis=1)).max() * 120


@pytest.mark.parametrize("mood", HOLDS)
def test_at_full_idle_a_feeling_stays_itself_and_neutral_feels_nothing(recipe, mood):
    rows = lived(recipe, 25, HOLDS[mood] | {"idle": 1})
    pose = evaluate(rows[rows[at("life.blink")] == 0][::4, 0], recipe)
    units = pose.units.reshape(len(pose.units), -1)
    if mood == "neutral":
        assert units.mean(axis=0).max() < 0.12 and units.max() < 0.55
    else:
        stills = np.stack([pose_of(each, recipe).units.ravel() for each in HOLDS.values()])[1:]
        likeness = units @ (stills / np.linalg.norm(stills, axis=1, keepdims=True)).T
        assert (likeness.argmax(axis=1) == list(HOLDS).index(mood) - 1).mean() > 0.97
    assert np.degrees(np.abs(pose.head)).max() < 28 and np.abs(rows[at(*LIFE, *HOLD)]).max() <= 1


def test_a_rig_of_whole_emotions_gets_life_too(recipe):
    played = evaluate(lived(recipe, 15, {"joy": 0.6})[:, 0], recipe).played
    assert np.ptp(played[:, UNIT_INDEX["au2"]]) > 0.1


def test_idle_at_zero_is_perfectly_still(engine):
    run(engine, {0: [SetDesk("idle", 1), SetDesk("joy", 0.5)], 300: [SetDesk("idle", 0)]}, 420)
    assert not np.ptp(run(engine, {}, 600), axis=0).any() and engine.at_rest


def test_switching_idle_on_and_off_never_jolts_the_head(engine, recipe):
    switched = np.repeat([1, 0], [200, 100])
    live = run(engine, {tick: [SetDesk("idle", float(switched[tick % 300]))] for tick in range(0, 2400, 100)}, 2400)
    for rows in (live, lived(recipe, 20, {"idle": switched})):
        assert 20 < fastest_turn(rows, recipe) < 130


def test_a_range_with_new_life_joins_the_old_without_a_jolt(recipe):
    take = generated(take_of(recipe, 12, {"idle": 0.5}), "Idle life", seed=0)
    patched = generated(take, "Idle life", span=(480, 960), seed=1)
    before, after = rows_of(take), rows_of(patched)
    assert np.array_equal(before[:481], after[:481]) and np.array_equal(before[960:], after[960:])
    assert not np.array_equal(before, after) and np.abs(before - after)[[486, 954]].max() < 0.03


def test_a_seed_repeats_it_live_and_offline(recipe):
    with JournalWriter(lambda _: None) as journals:
        live = run(Engine(Setup(recipe, start={"idle": 0.5, "fear": 0.6}, seed=3), journals, print), {}, 720)
    assert np.array_equal(live, lived(recipe, 6, {"fear": 0.6}, seed=3))
    assert not np.array_equal(live, lived(recipe, 6, {"fear": 0.6}, seed=4))


def test_eyes_lead_the_head_follows_and_a_large_shift_blinks(engine, recipe):
    rows = run(engine, {0: [SetDesk("idle", 0.06)], 10: [SetDesk("gaze.x", 1)]}, 200)
    pose = evaluate(rows[:, 0], recipe)
    eyes, head = np.degrees(pose.gaze[:, 0]), np.degrees(pose.head[:, 0])
    assert eyes[20] > 25 and head[20] < 3 and head[-1] > 10 and eyes[-1] + head[-1] == pytest.approx(30, abs=1)
    assert rows[10:45][at("life.blink")].max() == 1


def test_the_eyes_lead_an_idle_glance_and_look_forbids_one(recipe):
    eyes, head = np.diff(lived(recipe, 40, {"fear": 0.6})[at("life.gaze.x", "life.head.yaw")], axis=0).T
    lag = np.argmax([eyes[60:-60] @ head[60 + each : len(head) - 60 + each] for each in range(-60, 60)]) - 60
    assert 0.1 < lag / 120 < 0.3
    assert np.abs(lived(recipe, 20, {"fear": 0.6, "look": 1})[at("life.gaze.x")]).max() * 30 < 6


def test_the_head_does_not_follow_the_gaze_of_a_clip(recipe):
    looking = take_of(recipe, 2, {"gaze.x": 0.8})
    clipped = with_clip(take_of(recipe, 3, {"idle": 0.5}), clip_of(looking, "Shake"), 60)
    assert "life.follow.x" not in generated(clipped, "Idle life", seed=0).channels
    assert "life.follow.x" in generated(looking, "Idle life", seed=0).channels


@pytest.mark.parametrize("channel", ["blink", "accent.blink"])
def test_no_blink_comes_right_after_a_played_one(recipe, channel):
    starts = blink_starts(lived(recipe, 90, {"fear": 0.6, channel: np.repeat([1, 0], [24, 456])}))
    assert len(starts) > 5 and (starts % 480).min() > 24 + 120


def test_speech_keeps_the_lips_and_accents_are_not_doubled(recipe):
    wave = (np.sin(np.arange(1200) * np.pi / 20) + 1) / 2
    silent, spoken, accented = (
        lived(recipe, 100, curves) for curves in ({}, {"viseme.aa": wave}, {"viseme.aa": wave, ACCENTS[0]: wave})
    )
    assert not spoken[120:][at("life.lips", "life.chin")].any() and silent[at("life.lips")].any()
    assert len(blink_starts(spoken)) > 1.2 * len(blink_starts(accented))
    for name in ("life.brow.outer", "life.head.pitch", "life.breath"):
        assert np.abs(np.diff(accented[at(name)])).sum() < 0.8 * np.abs(np.diff(silent[at(name)])).sum()


def test_a_file_with_the_older_life_channels_gets_no_others(recipe, tmp_path):
    (tmp_path / "a.csv").write_text("time,joy,idle,life.blink\n0,0.6,1,0\n3,0.6,1,0")
    take = import_take(tmp_path / "a.csv", recipe)
    assert set(take.channels) == {"joy", "idle", "life.blink"}
    assert named_units(evaluate(rows_of(take)[200, 0], recipe).units) == named_units(
        pose_of({"joy": 0.6}, recipe).units
    )


def test_a_users_manners_are_used_and_a_broken_one_is_named_before_the_engine_starts(home, recipe):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/v2/manners.toml", home)
    assert Setup().manners.beats["fear"]["tremble"].repeats == 12
    text = bundled("assets/manners.toml").read_text()
    (home / "manners.toml").write_text(text.replace("\nglances = ", "\nglances = 0 #"))
    assert np.abs(lived(recipe, 15, {"fear": 0.6})[at("life.gaze.x")]).max() * 30 < 6
    for old, new, key in (
        ("\nblinks = ", "\nblinks = -", "habits.neutral.blinks"),
        ("\nsway = ", "\nswya = ", "habits.neutral.sway"),
        ("{ lips = ", "{ lisp = ", "beats.neutral.press.moves.lisp.*did you mean lips"),
    ):
        (home / "manners.toml").write_text(text.replace(old, new, 1))
        with pytest.raises(EmoticonError, match=f"manners.toml: {key}"):
            Setup()


def test_look_holds_the_eye_line_and_posture_can_be_turned_off(recipe):
    held = pose_of({"head.yaw": 0.5, "head.pitch": -0.4, "sadness": 0.5, "look": 1}, recipe)
    assert held.gaze + held.head[:2] == pytest.approx([0, 0], abs=1e-6)
    assert pose_of({"sadness": 1}, recipe).head[1] < -0.1 and pose_of({"disgust": 1}, recipe).lean > 0.1
    assert not pose_of({"sadness": 1, "posture": 0}, recipe).head.any()


def test_idle_life_alone_lets_the_engine_doze_but_a_hand_or_a_recording_does_not(engine):
    run(engine, {0: [SetDesk("idle", 0.5)]}, 300)
    assert engine.left_alone and not engine.at_rest
    run(engine, {0: [SetDesk("joy", 1)]}, 2)
    assert not engine.left_alone
    run(engine, {0: [Action("record")]}, 300)
    assert not engine.left_alone
