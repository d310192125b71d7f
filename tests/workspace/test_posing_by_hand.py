from fractions import Fraction

import numpy as np
import pytest

from emoticon_app.channels.events import Action, Arm, Contribute, SetDesk
from emoticon_app.facs.pose import UNIT_INDEX
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.workspace.pose_library import PoseLibrary
from emoticon_app.workspace.posing.poser import KeyState
from tests.support.workspace import value_at


@pytest.fixture
def poser(workspace):
    return workspace.poser


@pytest.fixture
def shot(animator, recipe):
    entry = animator.add(
        Take((layer_of_curves({"surprise": np.linspace(0, 1, 481), "joy": np.full(481, 0.4)}),), recipe)
    )
    animator.editor.work_by_frame(True)
    animator.seek(240)
    animator.reaches("surprise", 0.5, 1e-4)
    animator.workspace.poll()
    return entry


def drag(poser, *steps):
    for levels in steps:
        poser.set_levels(levels)
    poser.let_go()


def test_a_tweak_starts_from_the_pose_is_one_step_and_goes_when_the_playhead_does(animator, workspace, poser, shot):
    raised = poser.levels["au2.left"]
    assert workspace.console.level("surprise") == pytest.approx(0.5) and raised > 0.3
    drag(poser, {"au2.left": 0.3}, {"au2.left": 0.1})
    animator.until(lambda: workspace.console.pose.units[UNIT_INDEX["au2"]] == pytest.approx([0.1, raised], abs=1e-3))
    workspace.console.move(SetDesk("joy", 0.1))
    animator.reaches("joy", 0.1)
    assert animator.now.value("surprise") == pytest.approx(0.5) and poser.state_of("joy") is KeyState.TWEAKED
    animator.do("undo")
    animator.reaches("joy", 0.4)
    animator.do("undo")
    assert not poser.tweaks and shot.saved
    animator.do("redo")
    animator.seek(120)
    animator.until(lambda: not poser.tweaks)
    assert workspace.history.undo() is None and workspace.history.redo() is None


def test_k_keys_it_and_undo_brings_the_tweak_back(animator, workspace, poser, shot):
    workspace.console.move(Contribute("flower", {"anger": 0.7}, parked=True), ("joy", "surprise", "anger"))
    animator.do("key.pose")
    assert [value_at(shot, name, 240) for name in ("joy", "surprise", "anger")] == pytest.approx([0, 0, 0.7], abs=1e-5)
    assert [value_at(shot, "joy", tick) for tick in (0, 192, 288)] == pytest.approx([0.4] * 3)
    assert [poser.state_of(name) for name in ("anger", "fear")] == [KeyState.KEYED, KeyState.PLAIN]
    animator.do("undo")
    assert shot.saved and poser.state_of("anger") is KeyState.TWEAKED and not animator.now.armed.any()


def test_auto_key_makes_one_step_of_a_drag_on_a_whole_frame(animator, poser, shot):
    animator.editor.choose_rate(Fraction(30000, 1001))
    before = shot.take
    animator.seek(242)
    animator.do("key.auto")
    drag(poser, *({"shape.tongueOut": each, "au12": each} for each in (0.5, 0.7, 0.9)))
    note = shot.take.layers[1]
    assert len(shot.take.layers) == 2 and note.keyed["shape.tongueOut"].keys[:, 0] / 4.004 == pytest.approx(
        [48, 60, 72]
    )
    assert [poser.levels[name] for name in ("au12.left", "au12.right")] == pytest.approx([0.9, 0.9], abs=1e-3)
    animator.reaches("shape.tongueOut", 0.9)
    animator.do("undo")
    assert shot.take is before


def test_neutral_is_keyed_first_and_last_around_a_pose(animator, poser):
    animator.do("key.pose")
    for tick, deed in ((120, lambda: drag(poser, {"joy": 1, "au4.left": 0.5})), (240, poser.reset)):
        animator.seek(tick)
        animator.reaches("joy", tick == 240)
        deed()
        animator.do("key.pose")
    entry = animator.takes.current
    assert [layer.name for layer in entry.take.layers] == ["Poses"]
    assert [value_at(entry, name, tick) for name in ("joy", "au4.left") for tick in (0, 120, 240)] == pytest.approx(
        [0, 1, 0, 0, 0.5, 0]
    )


def test_a_note_over_a_range_with_a_tweak_and_without(animator, poser, shot):
    animator.editor.mark((120, 360))
    drag(poser, {"joy": 0.1})
    animator.do("pose.note")
    ticks = (0, 120, 144, 336, 360, 480)
    assert [value_at(shot, "joy", tick) for tick in ticks] == pytest.approx([0.4, 0.4, 0.1, 0.1, 0.4, 0.4])
    animator.reaches("joy", 0.1)
    animator.do("pose.note")
    drag(poser, {"gaze.x": 0.5})
    animator.do("key.pose")
    assert shot.take.layers[2].keyed["gaze.x"].keys[:, :2].tolist() == [[120, 0], [240, 0.5], [360, 0]]


def test_a_tweaked_brow_is_held_and_a_still_gaze_is_not(animator, poser, shot):
    animator.editor.mark((120, 360))
    drag(poser, {"au2.left": 0.05})
    animator.do("hold.left-brow")
    for tick in (160, 320):
        animator.seek(tick)
        assert poser.levels["au2.left"] == pytest.approx(0.05, abs=0.01) and poser.levels["au2.right"] > 0.2
    animator.editor.mark((470, 900))
    assert "Mark a range" in animator.refusal("hold.gaze")


def test_a_control_pauses_a_playing_take(animator, poser, shot):
    animator.engine.send(Action("play"))
    animator.until(lambda: animator.now.mode is Mode.PLAYING)
    drag(poser, {"jaw": 0.6})
    animator.until(lambda: animator.now.mode is Mode.PAUSED and animator.now.value("jaw") > 0.59)
    assert animator.now.position % 4 == 0 and poser.tweaks


def test_a_controller_moves_only_the_armed_channel_that_it_touches(animator, shot):
    for name in ("joy", "surprise"):
        animator.engine.send(Arm(name, True))
    animator.move_fader("joy", 0.9)
    assert animator.now.value("surprise") == pytest.approx(0.5)


def test_the_last_two_minutes_over_a_lowered_brow_make_a_take_that_opens(animator, poser, shot, tmp_path):
    drag(poser, {"au2.left": 0})
    animator.until(lambda: animator.now.value("au2.left") < -0.2)
    animator.do("keep")
    animator.until(lambda: len(animator.takes.entries) == 2)
    write_take(animator.takes.entries[1].take, tmp_path / "kept.emotake")
    assert "surprise" in read_take(tmp_path / "kept.emotake").channels


def test_the_library_saves_blends_mirrors_renames_and_deletes(animator, workspace, poser, shot, home):
    library, name = PoseLibrary(workspace.services, workspace.console), "../<b>CON é"
    drag(poser, {"au2.left": 1, "head.yaw": 0.5})
    animator.prompts.answers[:] = [name, "All"]
    brow, whole = library.save("left brow"), library.save("whole pose")
    assert brow.parent == home / "poses" and library.poses[brow].name == name
    animator.seek(0)
    blend = library.blender(brow, mirror=True)
    blend(1)
    blend(0.5)
    assert [poser.levels[name] for name in ("au2.left", "au2.right", "joy")] == pytest.approx([0, 0.5, 0.4], abs=1e-3)
    animator.do("undo")
    assert not poser.tweaks
    library.blender(whole, mirror=True)(1)
    assert [poser.levels[name] for name in ("au2.right", "head.yaw", "surprise")] == pytest.approx(
        [1, -0.5, 0.5], abs=1e-3
    )
    animator.prompts.answers[:] = ["Arch"]
    library.rename(brow)
    library.delete(whole)
    (home / "poses" / "bad.toml").write_text('name = "x"\n[values]\njoy = 3')
    animator.do("undo")
    assert [pose.name for pose in library.poses.values()] == ["All", "Arch"]
    assert "bad.toml" in animator.alarms[-1] and "joy is 3" in animator.alarms[-1]
