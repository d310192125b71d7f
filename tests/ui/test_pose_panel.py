import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from emoticon_app.emotion.plutchik import flower_mix
from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.workspace.takes.open_take import OpenTake

Key = Qt.Key


@pytest.fixture
def entry(player, recipe):
    entry = OpenTake("shot", Take((layer_of_curves({"surprise": np.linspace(0, 1, 481)}),), recipe), saved=True)
    player.workspace.bring_in(entry)
    player.workspace.editor.seek(360)
    player.reaches("surprise", 0.75, 1e-3)
    return entry


def test_a_brow_is_dragged_typed_keyed_held_and_saved(player, entry):
    player.press(Key.Key_G, Qt.KeyboardModifier.ControlModifier)
    panel, poser = player.window.docks.built["Pose"], player.workspace.poser
    player.pause(0.2)
    assert panel.in_view and not player.window.mixer.in_view
    raised, (x, y) = poser.levels["au1.left"], panel.board.handle_of("au1.left").toTuple()
    player.drag(panel.board, (x, y), (x, y + 8), (x, y + 16))
    assert (lowered := poser.levels["au1.left"]) < raised - 0.15 and poser.levels["au1.right"] == raised
    player.click(panel.symmetry)
    player.press(Key.Key_Return)
    QTest.keyClicks(panel.values[0], "0,25")
    player.press(Key.Key_Return)
    assert [poser.levels[name] for name in ("au1.left", "au1.right")] == pytest.approx([0.25, 0.25])
    player.choose("Undo")
    assert poser.levels["au1.left"] == lowered
    player.press(Key.Key_K)
    assert panel.hold.text() == "Hold the brows"
    player.click(panel.hold)
    assert [layer.name for layer in entry.take.layers[1:]] == ["Note 78-102", "Hold brows"]

    panel.filter.setText("shape. jawopen")
    assert [item.text() for row in range(panel.bars.count()) if not (item := panel.bars.item(row)).isHidden()] == [
        "shape.jawOpen"
    ]
    panel.tabs.setCurrentIndex(2)
    player.answering(lambda dialog: dialog.setTextValue("Wide"))
    player.click(panel.library.buttons["Save"])
    library = panel.library.library
    picture = player.until(lambda: library.poses and library.picture_of(*library.poses))
    assert np.asarray(picture).std() > 10 and panel.library.tiles.currentItem().text() == "Wide"


def test_faders_and_the_flower_follow_a_paused_take_and_tweak_it(player, entry):
    fader, pad = player.window.mixer.faders["surprise"], player.window.flower.pad
    player.until(lambda: fader.value == pytest.approx(0.75, abs=1e-3))
    assert flower_mix(*pad.point)["surprise"] == pytest.approx(0.75, abs=0.01)
    player.move_fader("surprise", 0.2)
    player.reaches("surprise", 0.2)
    player.press(Key.Key_S)
    player.until(lambda: fader.value == 0 and pad.point == (0, 0))
    assert entry.saved
