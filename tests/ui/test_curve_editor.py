from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from emoticon_app.takes.curves import SLOPE_IN, SLOPE_OUT, TICK
from emoticon_app.takes.keys import with_keys
from emoticon_app.takes.take import Layer, Take, layer_of_curves
from emoticon_app.ui.timeline.dope_sheet import ROW_HEIGHT
from emoticon_app.workspace.takes.open_take import OpenTake
from tests.support.workspace import value_at

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier
BUMP = [(0, 0), (120, 0), (200, 0.8), (400, 0.4), (600, 0)]


@pytest.fixture
def shot(player, recipe):
    keyed = with_keys(with_keys(Layer({}, 601), "joy", BUMP), "au2.left", [(tick, level / 2) for tick, level in BUMP])
    blink = layer_of_curves({"life.blink": np.maximum(1 - np.abs(np.arange(601) - 300) / 14, 0)})
    player.workspace.takes.add(OpenTake("shot", Take((replace(blink, name="Idle life"), keyed), recipe), saved=True))
    size = player.window.size()
    player.press(Key.Key_G, CONTROL)
    player.until(lambda: player.engine.snapshot().shows_take)
    player.pause(0.2)
    assert player.window.size() == size
    return player.workspace.takes.current


def ticks(entry, channel):
    return entry.take.layers[1].keyed[channel].keys[:, TICK].tolist()


def press(player, *keys):
    for key in keys:
        player.press(key)


def test_a_directors_notes_are_carried_out_in_the_graph(player, shot):
    timeline, bar = player.window.take_panel.timeline, player.window.take_panel.curves.bar

    def at(tick, level):
        return timeline.pixel_of(tick, level).toTuple()

    # The smile three frames earlier, by a box and Blender's G.
    player.drag(timeline, at(90, 0.95), at(150, 0.5), at(230, -0.02))
    press(player, Key.Key_G, Key.Key_Minus, Key.Key_3, Key.Key_Return)
    assert ticks(shot, "joy") == ticks(shot, "au2.left") == [0, 108, 188, 400, 600]
    press(player, Key.Key_S, Key.Key_2)
    assert ticks(shot, "joy") == [0, 108, 268, 400, 600]
    press(player, Key.Key_Escape)
    assert ticks(shot, "joy") == [0, 108, 188, 400, 600]

    # Hold the left brow, by a typed value.
    player.drag(timeline, at(400, 0.2))
    bar.value.setFocus()
    bar.value.selectAll()
    QTest.keyClicks(bar.value, "0,4\r")
    assert [value_at(shot, name, 300) for name in ("au2.left", "life.blink")] == pytest.approx([0.4, 1])

    player.drag(timeline, at(400, 0.4))
    player.workspace.editor.selection.choose_keys({"joy": np.array([400.0])})
    timeline.pixel_of(0, 0)
    handle = next(each for each in timeline.graph._handles() if each.outgoing).line
    player.drag(timeline, handle.p2().toTuple(), (handle.x1() + 30, handle.y1() - 20))
    slopes = shot.take.layers[1].keyed["joy"].key_at(400)[0, [SLOPE_IN, SLOPE_OUT]]
    assert slopes[0] == slopes[1] > 0

    # Lose that blink.
    (blink,) = timeline.overlay.bars
    player.drag(timeline, blink.area.center().toTuple())
    press(player, Key.Key_Delete)
    assert value_at(shot, "life.blink", 300) == 0
    for _ in range(4):
        assert not shot.saved
        player.press(Key.Key_Z, CONTROL)
    assert shot.saved


def test_the_dope_sheets_summary_moves_the_channels_that_pass_the_filter(player, shot):
    curves, timeline = player.window.take_panel.curves, player.window.take_panel.timeline
    curves.bar.sheets.setCurrentIndex(1)

    def drag_summary(start, end):
        places = [timeline.pixel_of(tick, 0).x() for tick in (start, end)]
        player.drag(timeline, *((x, timeline.sheet.area.top() + ROW_HEIGHT / 2) for x in places))

    drag_summary(400, 441)
    curves.channels.filter.setText("brow")
    assert curves.channels.rows == ("au2.left",)
    drag_summary(200, 161)
    assert (ticks(shot, "joy")[2:4], ticks(shot, "au2.left")[2:4]) == ([200, 440], [160, 440])
    player.press(Key.Key_G, CONTROL)
    assert player.window.flower.isVisible() and not player.workspace.editor.selection.filter


def test_the_pads_are_whole(player):
    strip = player.window.gesture_pads
    player.until(lambda: all(strip.rect().contains(pad.geometry()) for pad in strip.pads.values()))
