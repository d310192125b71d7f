import numpy as np
import pytest
from PySide6.QtCore import Qt

from emoticon_app.channels.events import Seek
from emoticon_app.formats.take_file import read_take
from emoticon_app.live.entry import Entry
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.mix import mix
from tests.support.faces import rising_take
from tools.espeak import speak

Key, SHIFT, CONTROL = Qt.Key, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def entry(player, recipe):
    player.owner.add(Entry("joy", rising_take(recipe, ticks=481), saved=True))
    player.pause(0.3)
    return player.owner.current


def value(entry, channel, tick):
    return pytest.approx(float(mix(entry.take.audible, tick, [channel])[0, 0]), abs=0.04)


def at(player, tick, level):
    return player.window.take_panel.timeline.pixel_of(tick, level).toTuple()


def seek(player, tick):
    player.owner.send(Seek(tick))
    player.until(lambda: player.owner.snapshot().position == tick)


def test_keys_are_made_moved_added_deleted_and_undone(player, entry, home):
    timeline = player.window.take_panel.timeline
    player.press(Key.Key_K, SHIFT)
    ticks = entry.take.layers[0].keys["joy"][:, 0]
    assert len(ticks) < 9
    seek(player, 200)
    player.press(Key.Key_Insert)
    player.drag(timeline, at(player, 200, 200 / 480), at(player, 205, 0.6), at(player, 210, 0.9))
    assert value(entry, "joy", 210) == 0.9
    player.press(Key.Key_Delete)
    assert np.array_equal(entry.take.layers[0].keys["joy"][:, 0], ticks)
    player.press(Key.Key_Z, CONTROL)
    player.until(lambda: entry.backed_up is entry.take)
    assert read_take(entry.backup).layers[0].curves["joy"][210] > 0.85
    for _ in range(3):
        player.press(Key.Key_Z, CONTROL)
    assert entry.saved
    player.until(lambda: not list(home.glob("journals/*.emotake")))


def test_a_marked_range_is_punched_scaled_and_trimmed(player, entry):
    player.drag(player.window.take_panel.timeline, at(player, 240, 0.1), at(player, 360, 0.1), keys=SHIFT)
    assert player.owner.plan.span == pytest.approx((240, 360), abs=2)
    player.click(player.window.mixer.controls["arm.joy"])
    player.move_fader("joy", 0.1)
    player.press(Key.Key_P)
    player.press(Key.Key_R)
    player.until(lambda: len(entry.take.layers) == 2 and player.window.take_panel.layer is entry.take.layers[1])
    assert [value(entry, "joy", tick) for tick in (230, 300, 370)] == [0.48, 0.1, 0.77]
    player.answering(lambda dialog: dialog.setDoubleValue(3))
    player.choose("Scale")
    player.press(Key.Key_M)
    player.choose("Trim")
    assert (entry.take.length, value(entry, "joy", 60)) == (pytest.approx(121, abs=3), 0.3)
    player.window.take_panel.layers.item(0, 1).setCheckState(Qt.CheckState.Checked)
    assert value(entry, "joy", 60) == 0.625


def test_pose_to_pose_on_the_circumplex(player):
    pad = player.window.circumplex
    for tick, (x, y) in ((0, (0.8, 0.1)), (240, (-0.6, -0.4))):
        if tick:
            seek(player, tick)
        player.on_pad(pad, x, y)
        player.reaches("valence", x)
        player.pause(0.3)
        player.press(Key.Key_K)
        player.until(lambda: player.owner.snapshot().mode is Mode.PAUSED)
    entry = player.owner.current
    assert [value(entry, "valence", tick) for tick in (0, 120, 240)] == [0.8, 0.1, -0.6]
    seek(player, 120)
    player.reaches("arousal", -0.15)
    player.until(lambda: pad._path and pad._path[-1] == pytest.approx([-0.6, -0.4], abs=0.03))


def test_a_dropped_sound_shows_its_waveform_and_one_click_makes_it_speak(player, espeak, tmp_path):
    timeline = player.window.take_panel.timeline
    player.window.takes.open_anything(speak("my puppy", tmp_path / "line.wav"))
    assert (player.pixels(timeline) == (0x39, 0x41, 0x4F)).all(axis=2).sum() > 2000
    panel = player.window.panels.reveal("Speech")
    panel.text.setPlainText("my puppy")
    player.click(panel.sync_button)
    assert player.owner.current.take.layers[0].curves["viseme.pp"].max() == 1
