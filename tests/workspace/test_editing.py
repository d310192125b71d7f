from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.channels.events import Arm, SetDesk
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.offline.frames import Frames
from emoticon_app.performance.transport import Mode
from emoticon_app.takes import ranges
from emoticon_app.takes.blinks import blinks_in
from emoticon_app.takes.key_sets import Transform
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.workspace.commands.files import open_anything
from tests.support.workspace import value_at
from tools.espeak import speak


def test_keys_are_made_moved_added_deleted_backed_up_and_undone(animator, entry, home):
    def ticks():
        return entry.take.layers[0].keyed["joy"].keys[:, 0].tolist()

    animator.do("key.fit")
    assert len(fitted := ticks()) < 9
    animator.seek(200)
    animator.do("key.add")
    drag = animator.workspace.keys.drag("Move keys")
    drag.transform(Transform(5, 0.1))
    drag.transform(Transform(10, 0.9 - 200 / 480))
    assert value_at(entry, "joy", 210) == pytest.approx(0.9)
    animator.do("delete")
    assert ticks() == fitted
    animator.do("undo")
    animator.until(lambda: entry.backed_up is entry.take)
    assert read_take(entry.backup).layers[0].samples("joy")[210] == pytest.approx(0.9)
    for _ in range(3):
        assert not entry.saved
        animator.do("undo")
    assert entry.saved
    animator.until(lambda: not list(home.glob("journals/*.emotake")))


def test_a_marked_range_is_punched_scaled_and_trimmed(animator, entry):
    animator.editor.mark((60, 120))
    animator.engine.send(Arm("joy", True))
    animator.move_fader("joy", 0.3)
    animator.do("punch")
    animator.do("record")
    animator.until(lambda: len(entry.take.layers) == 2)
    assert animator.editor.layer is entry.take.layers[1]
    assert [value_at(entry, "joy", tick) for tick in (48, 90, 144)] == pytest.approx([0.1, 0.3, 0.3], abs=0.01)
    animator.do("scale", 3)
    animator.do("trim")
    assert (entry.take.length, value_at(entry, "joy", 30)) == (61, pytest.approx(0.9, abs=0.01))
    animator.editor.change_layer(animator.editor.layer.id, muted=True)
    assert value_at(entry, "joy", 30) == pytest.approx(90 / 480)


def test_pose_to_pose(animator):
    for tick, (valence, arousal) in ((0, (0.8, 0.1)), (240, (-0.6, -0.4))):
        if tick:
            animator.seek(tick)
        animator.move_fader("valence", valence)
        animator.move_fader("arousal", arousal)
        animator.do("key.pose")
        animator.until(lambda: animator.now.mode is Mode.PAUSED)
    keyed = [value_at(animator.takes.current, "valence", tick) for tick in (0, 120, 240)]
    assert keyed == pytest.approx([0.8, 0.1, -0.6], abs=0.02)
    animator.seek(120)
    animator.reaches("arousal", -0.15, 0.02)


def test_a_dropped_sound_is_lip_synced_to_the_transcript_typed_before_it(animator, workspace, espeak, tmp_path):
    workspace.speech.set_transcript("my puppy")
    open_anything(workspace, speak("my puppy", tmp_path / "line.wav"))
    animator.finish_jobs()
    assert animator.until(lambda: animator.editor.sound_peaks() is not None)
    animator.do("lip-sync")
    take = animator.takes.take
    assert take.transcript == "my puppy" and take.layers[0].samples("viseme.pp").max() == pytest.approx(1)


def test_a_moved_layer_stays_chosen(animator, recipe):
    layers = tuple(layer_of_curves({"joy": np.zeros(9)}, name) for name in "abc")
    entry = animator.add(Take(layers, recipe))
    animator.editor.selection.choose_layer(layers[0].id)
    for command, order in (("layer.up", "bac"), ("layer.up", "bca"), ("undo", "bac"), ("layer.down", "abc")):
        animator.do(command)
        assert "".join(layer.name for layer in entry.take.layers) == order and animator.editor.layer is layers[0]


def test_a_clip_is_copied_pasted_moved_and_deleted(animator, entry, recipe):
    animator.editor.mark((240, 360))
    animator.do("clip.copy")
    other = animator.add(Take((layer_of_curves({"fear": np.full(600, 0.2)}),), recipe), "fear")
    animator.seek(100)
    animator.do("clip.paste")
    assert [value_at(other, name, 160) for name in ("joy", "fear")] == pytest.approx([300 / 480, 0.2])
    animator.editor.nudge(30, 0)
    animator.do("clip.gain", 0.5)
    assert [value_at(other, "joy", tick) for tick in (160, 280)] == pytest.approx([0, 150 / 480])
    animator.do("delete")
    assert other.take.channels == ("fear",) and entry.saved


def test_a_clip_over_live_play_leaves_the_desk_alone_is_recorded_and_fades_on_panic(animator, recipe):
    animator.add(Take((layer_of_curves({"joy": np.full(12_000, 0.8)}),), recipe))
    animator.move_fader("fear", 0.5)
    animator.roll()
    animator.do("clip.play")
    animator.reaches("joy", 0.8)
    assert (animator.now.level("joy"), animator.now.level("fear")) == (0, 0.5)
    assert animator.now.value("fear") == pytest.approx(0.5, abs=0.01)
    animator.do("panic")
    animator.until(lambda: not animator.now.clips and animator.now.value("joy") == 0)
    animator.workspace.finish_recording()
    joy = animator.takes.take.layers[0].samples("joy")
    assert joy.max() == pytest.approx(0.8, abs=0.01) and joy[-1] == 0 and np.abs(np.diff(joy)).max() < 0.2


@pytest.fixture
def scaling(animator, entry, gate, monkeypatch):
    """An edit that halves the take, and has not finished."""
    monkeypatch.setattr(ranges, "scaled", gate.before(ranges.scaled))
    animator.start("scale", 0.5)


@pytest.mark.usefixtures("scaling")
@pytest.mark.parametrize("how", ["record", "overdub"])
def test_a_slow_edit_spares_a_recording_made_meanwhile(animator, entry, gate, how):
    recorded = animator.record("fear", 1, how)
    layer = recorded.take.layers[-1]
    gate.open()
    animator.finish_jobs()
    assert animator.takes.take.layers[-1] is layer and "fear" in layer.curves
    assert (recorded is entry) == (how == "overdub") and value_at(entry, "joy", 240) == pytest.approx(0.25)


@pytest.mark.usefixtures("scaling")
def test_a_cancelled_edit_is_not_applied(animator, workspace, entry, gate):
    workspace.jobs.cancel()
    gate.open()
    animator.until(lambda: workspace.jobs.idle)
    assert entry.saved and workspace.history.undo() is None


@pytest.mark.usefixtures("scaling")
def test_an_edit_of_a_take_that_was_closed_meanwhile_goes_to_no_other(animator, workspace, recipe, gate):
    animator.start("take.close")
    other = animator.add(Take((), recipe))
    gate.open()
    animator.finish_jobs()
    assert "was closed" in animator.failures.pop() and other.saved and workspace.history.undo() is None


def test_an_edit_goes_to_the_take_that_it_was_asked_of(animator, entry):
    def answer():
        animator.record("fear", 1)
        return 0.5

    animator.do("scale", answer)
    assert value_at(entry, "joy", 240) == pytest.approx(0.25)
    assert animator.takes.take.layers[0].samples("fear").max() > 0.99


def test_the_take_under_a_recording_keeps_its_time(animator, entry):
    animator.editor.mark((120, 480))
    animator.do("trim")
    before = entry.take
    animator.roll("overdub")
    for command in (["undo"], ["trim"], ["retime", 1], ["key.pose"], ["take.close"]):
        assert "Stop recording" in animator.refusal(*command)
    assert entry.take is before and animator.takes.current is entry


def test_pasting_during_the_first_recording_leaves_no_empty_take(animator, entry):
    animator.do("clip.copy")
    animator.do("take.close")
    animator.roll()
    assert "Stop recording" in animator.refusal("clip.paste") and not animator.takes.entries


def test_keep_during_a_recording_waits_in_the_list(animator, entry):
    animator.roll("overdub")
    animator.engine.send(SetDesk("fear", 1))
    animator.reaches("fear", 1)
    animator.do("keep")
    animator.until(lambda: len(animator.takes.entries) == 2)
    animator.workspace.finish_recording()
    assert animator.takes.current is entry and "fear" in entry.take.channels and not animator.alarms


def test_a_blink_is_added_and_one_that_is_copied_comes_alone(animator, recipe):
    lids = np.maximum(1 - np.abs(np.arange(600) - 100) / 14, 0)
    entry = animator.add(Take((layer_of_curves({"life.blink": lids, "joy": np.full(600, 0.3)}),), recipe))
    animator.editor.selection.choose_blink(blinks_in(entry.take, 0, 600)[0])
    animator.do("clip.copy")
    animator.seek(200)
    animator.do("clip.paste")
    animator.seek(400)
    animator.do("blink.add")
    shut = np.flatnonzero(sample(entry.take.audible, np.arange(600), ["blink"])[:, 0] > 0.999).tolist()
    assert shut == [226, 400, 401, 402] and value_at(entry, "joy", 226) == pytest.approx(0.3)


def test_keys_fall_on_the_shots_own_frames(animator, recipe, tmp_path):
    layer = layer_of_curves({"joy": np.sin(np.arange(400) / 37) ** 2})
    entry = animator.add(Take((replace(layer, start=7),), recipe))
    animator.do("rate.24")
    animator.do("frame.first", 1001)
    animator.do("key.fit")
    frames = animator.editor.frame_at(7 + entry.take.layers[0].keyed["joy"].keys[:, 0])
    assert frames[0] == 1003 and not (frames % 1).any()
    assert entry.take.layers[0].samples("joy")[3:400:5] == pytest.approx(layer.samples("joy")[3::5], abs=0.02)
    animator.do("take.duplicate")
    animator.do("take.save", tmp_path / "a.emotake")
    copy = read_take(tmp_path / "a.emotake")
    assert Frames(copy, copy.rate).numbers[0] == 1001 and not entry.saved


def test_the_drag_of_a_clip_spares_a_take_that_came_while_the_button_was_down(animator, entry, recipe):
    animator.do("blink.add")
    move = animator.editor.piece_mover()
    move(8)
    move(16)
    other = animator.add(Take((), recipe))
    move(24)
    assert other.saved and entry.take.layers[-1].clips[0].start == 16


def test_the_demo_is_saved_with_the_character_that_it_was_tried_on(animator, tmp_path):
    animator.do("take.demo")
    animator.do("rig.tansy")
    assert animator.takes.current.saved
    animator.do("take.save", tmp_path / "a.emotake")
    assert read_take(tmp_path / "a.emotake").rig == "tansy"
