from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from emoticon_app.channels.events import Seek
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Marker
from emoticon_app.workspace.commands.files import open_anything
from emoticon_app.workspace.takes.open_take import OpenTake
from tests.support.faces import rising_take
from tools.espeak import speak

Key, SHIFT, CONTROL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def entry(player, recipe):
    player.workspace.takes.add(OpenTake("joy", rising_take(recipe, ticks=481), saved=True))
    player.pause(0.3)
    return player.workspace.takes.current


def value(entry, channel, tick):
    return pytest.approx(float(sample(entry.take.audible, tick, [channel])[0, 0]), abs=0.04)


def at(player, tick, level):
    return player.window.take_panel.timeline.pixel_of(tick, level).toTuple()


def seek(player, tick):
    player.engine.send(Seek(tick))
    player.until(lambda: player.engine.snapshot().position == tick)


def test_keys_are_made_moved_added_deleted_and_undone(player, entry, home):
    timeline = player.window.take_panel.timeline
    player.press(Key.Key_K, SHIFT)
    player.finish_jobs()
    ticks = entry.take.layers[0].keyed["joy"].keys[:, 0]
    assert len(ticks) < 9
    seek(player, 200)
    player.press(Key.Key_Insert)
    player.drag(timeline, at(player, 200, 200 / 480), at(player, 205, 0.6), at(player, 212, 0.9))
    assert value(entry, "joy", 212) == 0.9
    player.press(Key.Key_Delete)
    assert np.array_equal(entry.take.layers[0].keyed["joy"].keys[:, 0], ticks)
    player.press(Key.Key_Z, CONTROL)
    player.until(lambda: entry.backed_up is entry.take)
    assert read_take(entry.backup).layers[0].samples("joy")[212] > 0.85
    for _ in range(3):
        player.press(Key.Key_Z, CONTROL)
    assert entry.saved
    player.until(lambda: not list(home.glob("journals/*.emotake")))


def test_a_marked_range_is_punched_scaled_and_trimmed(player, entry):
    player.drag(player.window.take_panel.timeline, at(player, 240, 0.1), at(player, 360, 0.1), keys=SHIFT)
    assert player.engine.plan.span == pytest.approx((240, 360), abs=2)
    player.click(player.window.mixer.controls["arm.joy"])
    player.move_fader("joy", 0.1)
    player.press(Key.Key_P)
    player.press(Key.Key_R)
    player.until(lambda: len(entry.take.layers) == 2 and player.workspace.editor.layer is entry.take.layers[1])
    assert [value(entry, "joy", tick) for tick in (230, 300, 370)] == [0.48, 0.1, 0.77]
    player.answering(lambda dialog: dialog.setDoubleValue(3))
    player.choose("Scale…")
    player.press(Key.Key_M)
    player.choose("Trim")
    assert (entry.take.length, value(entry, "joy", 60)) == (pytest.approx(121, abs=3), 0.3)
    player.window.take_panel.curves.layers.item(0, 1).setCheckState(Qt.CheckState.Checked)
    assert value(entry, "joy", 60) == 0.625


def test_pose_to_pose_on_the_circumplex(player):
    pad = player.window.circumplex.pad
    for tick, (x, y) in ((0, (0.8, 0.1)), (240, (-0.6, -0.4))):
        if tick:
            seek(player, tick)
        player.on_pad(pad, x, y)
        player.reaches("valence", x)
        player.pause(0.3)
        player.press(Key.Key_K)
        player.until(lambda: player.engine.snapshot().mode is Mode.PAUSED)
    entry = player.workspace.takes.current
    assert [value(entry, "valence", tick) for tick in (0, 120, 240)] == [0.8, 0.1, -0.6]
    seek(player, 120)
    player.reaches("arousal", -0.15)
    player.until(lambda: pad._path and pad._path[-1] == pytest.approx([-0.6, -0.4], abs=0.03))


def test_a_dropped_sound_shows_its_waveform_and_one_click_makes_it_speak(player, espeak, tmp_path):
    timeline = player.window.take_panel.timeline
    open_anything(player.workspace, speak("my puppy", tmp_path / "line.wav"))
    player.finish_jobs()
    assert (player.pixels(timeline) == (0x39, 0x41, 0x4F)).all(axis=2).sum() > 2000
    panel = player.window.docks.reveal("Speech")
    panel.text.setPlainText("my puppy")
    player.click(panel.sync_button)
    player.finish_jobs()
    assert player.workspace.editor.take.transcript == "my puppy"
    assert player.workspace.takes.current.take.layers[0].samples("viseme.pp").max() == 1


def test_a_range_is_pasted_as_a_clip_that_is_dragged_and_deleted_whole(player, entry):
    timeline, editor = player.window.take_panel.timeline, player.workspace.editor
    editor.mark((0, 119))
    player.press(Key.Key_C, CONTROL)
    seek(player, 200)
    player.press(Key.Key_V, CONTROL)
    bottom = timeline.height() - 8
    player.drag(timeline, *((at(player, tick, 0)[0], bottom) for tick in (250, 300, 350)))
    (clip,) = entry.take.layers[1].clips
    assert (clip.start, clip.duration) == (pytest.approx(300, abs=2), 120) and value(entry, "joy", 400) == 1
    player.press(Key.Key_Delete)
    assert not entry.take.layers[1].clips
    for _ in range(2):
        player.press(Key.Key_Z, CONTROL)
    assert entry.take.layers[1].clips[0].start == 200


def test_a_moved_layer_stays_the_chosen_row(player, entry, recipe):
    editor, table = player.workspace.editor, player.window.take_panel.curves.layers
    added = [replace(rising_take(recipe, name).layers[0], name=name) for name in ("fear", "anger")]
    editor.apply("Add", replace(entry.take, layers=(*entry.take.layers, *added)))
    player.drag(table.viewport(), table.visualItemRect(table.item(1, 0)).center().toTuple())
    player.choose("Move layer up")
    assert (table.currentRow(), table.item(0, 0).text(), editor.layer.name) == (0, "fear", "fear")


def test_thousands_of_markers_are_thinned_to_what_the_screen_can_show(player, entry):
    timeline, before = player.window.take_panel.timeline, player.pixels(player.window.take_panel.timeline)
    player.workspace.editor.apply(
        "Markers", replace(entry.take, markers=tuple(Marker(at // 11, "{}") for at in range(5000)))
    )
    assert (player.pixels(timeline) != before).any(axis=2).sum() > 500
    assert 0 < len(timeline.overlay.lines) < timeline.width() / 3
