import time

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from emoticon_app.files import asset
from emoticon_app.performance.cues import Cue
from emoticon_app.streams.network import Outputs
from emoticon_app.ui.widgets.forms import Form, titled
from emoticon_app.workspace.takes.open_take import OpenTake

NO_KEYS = Qt.KeyboardModifier.NoModifier


def test_a_double_go_is_refused_though_the_window_hears_the_second_press_late(player):
    player.workspace.show.change("Cues", cues=[Cue(name=name, id=name) for name in "abc"])
    player.workspace.show_mode.enter()
    for struck in (1000, 1150):
        (press := QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, NO_KEYS)).setTimestamp(struck)
        QApplication.sendEvent(player.window.windowHandle(), press)
        time.sleep(0.6)
    player.until(lambda: player.engine.snapshot().go_refusals)
    assert player.engine.snapshot().cue_id == "a"


def test_scrolling_past_a_field_leaves_it_alone(application):
    panel, form, chosen = QWidget(), Form(), []
    panel.setLayout(form)
    box = form.choice("Gesture", lambda: titled(["gasp", "wink"]), lambda: "gasp", chosen.append)
    button, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(
        box, QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), button, NO_KEYS, phase, False)
    )
    assert not chosen


def test_a_refused_text_comes_back_once_to_be_corrected(player):
    cues, window = player.workspace.cues, player.window
    cues.add_other("Cue")
    window.docks.reveal("Cues").edit.setChecked(True)
    field = window.cue_inspecting.inspector.fields["Levels"]

    def mistype(text):
        player.click(field)
        field.selectAll()
        QTest.keyClicks(field, text)
        player.press(Qt.Key.Key_Return)
        player.until(QApplication.activeModalWidget)
        QApplication.activeModalWidget().accept()
        assert field.text() == text

    mistype("joy 80%, feer")
    for key in [Qt.Key.Key_Backspace] * 2:
        player.press(key)
    QTest.keyClicks(field, "ar 50%")
    player.press(Qt.Key.Key_Return)
    assert cues.all[0].mix == {"joy": 0.8, "fear": 0.5}
    shown = field.text()
    mistype("jyo")
    player.press(Qt.Key.Key_Return)
    assert field.text() == shown and not QApplication.activeModalWidget()


def test_a_refused_text_stays_with_its_own_cue(player):
    cues, window = player.workspace.cues, player.window
    player.workspace.show.change("Cues", cues=[Cue(name=name, id=name) for name in "ab"])
    window.docks.reveal("Cues").edit.setChecked(True)
    fields = window.cue_inspecting.inspector.fields
    player.until(lambda: fields["Name"].text() == "a")
    player.click(fields["Levels"])
    QTest.keyClicks(fields["Levels"], "jyo")
    window.setFocus()
    cues.stand_by("b")
    player.until(QApplication.activeModalWidget)
    player.until(lambda: QApplication.activeWindow() is not window)
    QApplication.activeModalWidget().accept()
    player.pause(0.25)
    assert (fields["Name"].text(), fields["Levels"].text()) == ("a", "jyo")


def test_closing_the_editor_and_resetting_give_the_layout_back(player):
    window = player.window

    def sizes():
        player.pause(0.2)
        return [window.docks.docks[title].height() for title in ("Take", "Flower", "Mixer")]

    window.workspace.takes.add(OpenTake.read(asset("demo.emotake")))
    first = sizes()
    player.press(Qt.Key.Key_G, Qt.KeyboardModifier.ControlModifier)
    assert sizes()[0] > first[0] + 100
    player.press(Qt.Key.Key_G, Qt.KeyboardModifier.ControlModifier)
    assert sizes() == first
    window.resizeDocks([window.docks.docks["Flower"]], [180], Qt.Orientation.Vertical)
    window.docks.reset()
    assert sizes() == pytest.approx(first, abs=12)


def test_a_streams_alarm_ends_when_its_address_is_mended(player):
    news, show = player.window.status.news, player.window.workspace.show
    show.change("Stream", outputs=Outputs(vmc="127.0.0.1:port"))
    player.until(
        lambda: "127.0.0.1:port" in news.text() and player.window.workspace.engine.devices[-1].kind == "stream"
    )
    show.change("Stream", outputs=Outputs())
    player.until(lambda: not news.text())
