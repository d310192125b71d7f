import math
import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from emoticon_app.performance.transport import Mode
from emoticon_app.ui.widgets.theme import colour_of
from tests.support.player import RIGHT
from tools.jack import SimulatedDevice


def changed(before, after):
    return (np.abs(before - after).max(axis=2) > 24).sum()


def test_the_window_fits_a_small_screen_and_shows_a_face(player):
    window = player.window
    assert window.width() <= 1366 and window.height() <= 740 and window.minimumSizeHint().height() < 680
    face = player.pixels(window.face.view)
    height, width, _ = face.shape
    red, _, blue = face[height // 2, width // 2]
    assert min(height, width) > 440 and red > blue + 25
    assert "No SpaceMouse" in window.status.devices.text()


def test_a_fader_moves_the_face_the_meters_and_the_name(player):
    window, fader = player.window, player.window.mixer.faders["anger"]
    face, meters = player.pixels(window.face.view), player.pixels(window.meters)
    player.move_fader("anger", 1)
    player.reaches("anger", 1)
    assert changed(face, player.pixels(window.face.view)) > 2000
    assert changed(meters, player.pixels(window.meters)) > 500
    assert player.pixels(fader)[round(fader.height_of(0.5)), fader.width() // 2].tolist() == [
        *colour_of("anger").toTuple()[:3]
    ]
    assert ">rage<" in window.face.caption.text()
    player.press(Qt.Key.Key_Escape)
    player.reaches("anger", 0, 0)
    assert changed(face, player.pixels(window.face.view)) == 0


def test_flower_circumplex_and_keys_play_at_once(player):
    window, between = player.window, math.radians(67.5)
    player.on_pad(window.flower.pad, 0.8 * math.cos(between), 0.8 * math.sin(between))
    player.until(lambda: ">love<" in window.face.caption.text())
    player.on_pad(window.circumplex.pad, 0, -1)
    player.reaches("arousal", -1)
    QTest.keyPress(window.windowHandle(), Qt.Key.Key_3)
    player.reaches("fear", 1)
    assert min(player.value("joy"), player.value("trust")) > 0.5
    QTest.keyRelease(window.windowHandle(), Qt.Key.Key_3)
    player.on_pad(window.flower.pad, 0, 0.5, RIGHT)
    player.until(lambda: ">sleepiness<" in window.face.caption.text())
    player.reaches("fear", 0)
    assert player.value("joy") == 0


def test_the_trail_fades(player):
    pad = player.window.circumplex.pad
    player.on_pad(pad, -0.4, -0.4)
    fresh = player.pixels(pad)
    player.pause(1.5)
    assert fresh.sum() > player.pixels(pad).sum() + 3000


def test_orbit_zoom_and_reset(player):
    view = player.window.face.view
    front = player.pixels(view)
    player.drag(view, (200, 300), (300, 300))
    turned = player.pixels(view)
    player.choose("Zoom in")
    assert changed(front, turned) > 5000 and changed(turned, player.pixels(view)) > 5000
    player.choose("Reset camera")
    assert changed(front, player.pixels(view)) == 0


def test_a_frozen_window_loses_and_shifts_nothing(jack, player):
    with SimulatedDevice("nanoKONTROL2") as mixer:
        player.until(lambda: "nanoKONTROL2" in player.window.status.devices.text())
        player.press(Qt.Key.Key_R)
        player.until(lambda: player.workspace.takes.recording)
        mixer.start([(0.25 * step, [0xB0, 0, 127 * (step % 2)]) for step in range(1, 13)])
        player.pause(0.6)
        frozen_until = time.monotonic() + 2
        while time.monotonic() < frozen_until:
            pass
        player.pause(0.8)
        sent = np.array(mixer.finish())
    player.press(Qt.Key.Key_R)
    joy = player.until(lambda: player.workspace.takes.current).take.layers[0].samples("joy")
    crossings = np.flatnonzero(np.diff(joy > 0.5)) / 120
    assert crossings - crossings[0] == pytest.approx(sent - sent[0], abs=0.08)


def test_a_pad_and_a_key_hold_a_laugh_and_light_it(player):
    window, pad = player.window, player.window.gesture_pads.pads["laugh"]
    QTest.mouseClick(window.gesture_pads.pads["yawn"], Qt.MouseButton.LeftButton)
    player.until(lambda: player.workspace.console.snapshot.value("au27") > 0.3)
    QTest.keyPress(window.windowHandle(), Qt.Key.Key_H)
    player.until(pad.isChecked)
    began = time.monotonic()
    player.until(lambda: time.monotonic() > began + 3.2)
    assert pad.isChecked() and player.workspace.console.snapshot.value("au12") > 0.4
    QTest.keyRelease(window.windowHandle(), Qt.Key.Key_H)
    player.until(lambda: not pad.isChecked())


def test_a_word_is_picked_by_typing_and_its_letters_fire_no_shortcut(player):
    words = player.window.flower.pad.words
    words.showPopup()
    player.until(words.view().hasFocus)
    QTest.keyClicks(words.view(), "pri\r")
    player.reaches("fuse", 1)
    player.until(lambda: ">pride<" in player.window.face.caption.text())
    assert player.engine.snapshot().mode is Mode.LIVE and not player.engine.plan.punch


def test_a_letter_picks_from_an_open_menu(player):
    menu = next(each for each in player.window.findChildren(QMenu) if each.title() == "&View")
    menu.popup(player.window.pos())
    player.window.face.view.move_camera(player.window.face.view.camera.zoomed(2))
    QTest.keyClicks(menu, "r")
    player.until(lambda: player.window.face.view.camera.zoom == 1)
