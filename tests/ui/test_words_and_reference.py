from dataclasses import replace
from fractions import Fraction

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.workspace.takes.open_take import OpenTake
from tests.support.player import LEFT, RIGHT
from tests.support.videos import number_in, numbered_video
from tests.support.words import spans, spoken_layer

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def test_words_are_fixed_with_the_mouse(player, recipe):
    workspace, track, handle = player.workspace, player.window.word_track, player.window.windowHandle()
    workspace.takes.add(entry := OpenTake("shot", first := Take((spoken_layer(),), recipe), saved=True))
    player.press(Key.Key_G, CONTROL)
    player.pause(0.3)

    def at(tick, row):
        return player.window.take_panel.timeline.view.x_of(float(tick)), 8 + 17 * row

    player.drag(track, at(160, 0))
    player.until(lambda: player.engine.snapshot().position == 140)
    player.drag(track, at(180, 0), at(172, 0), at(161, 0))
    assert spans(entry.take.layers[0])[2:] == [("the", 140, 160), ("moon", 160, 240)]
    player.press(Key.Key_Z, CONTROL)
    assert entry.take is first

    QTest.mousePress(handle, LEFT, pos=track.mapTo(player.window, QPoint(*map(round, at(40, 1)))))
    QTest.mouseMove(handle, away := track.mapTo(player.window, QPoint(*map(round, at(52, 1)))))
    assert entry.take.layers[0].words.edges[2] == 52
    QTest.keyClick(handle, Key.Key_Escape)
    QTest.mouseRelease(handle, LEFT, pos=away)
    assert entry.take is first

    player.drag(track, at(50, 1))
    player.reaches("viseme.pp", 0, 0.2)
    player.drag(track, at(50, 1), button=RIGHT)
    menu = player.until(QApplication.activePopupWidget)
    offered = {action.text(): action for each in menu.findChildren(QMenu) for action in each.actions()}
    offered["f as in fife"].trigger()
    menu.close()
    player.until(lambda: player.value("viseme.ff") > 0.8)
    player.press(Key.Key_Delete)
    player.reaches("viseme.pp", 1)

    workspace.takes.edit(entry, "Delete layer", replace(first, layers=()))
    assert track.height() == 0


def test_the_video_is_on_the_screen_beside_a_larger_face(player, recipe, tmp_path):
    window, take = player.window, Take((layer_of_curves({"joy": np.zeros(600)}),), recipe, rate=Fraction(24))
    player.workspace.takes.add(OpenTake("shot", take))
    assert not window.reference.isVisible()
    player.answering(numbered_video(tmp_path / "a.mp4", np.arange(60) / 24))
    player.choose("Choose a video")
    window.reference.offset.setValue(-10)
    for _ in range(3):
        before = player.engine.snapshot().position
        player.press(Key.Key_Period)
        player.until(lambda before=before: player.engine.snapshot().position > before)
    pixels = player.pixels(window.reference.screen_area)
    margin = (len(pixels) - len(player.workspace.reference.picture.pixels)) // 2
    assert number_in(pixels[margin:-margin]) == 13 and window.face.view.width() > 1.4 * window.reference.width()
    player.click(window.reference.hider)
    assert not window.reference.isVisible()
