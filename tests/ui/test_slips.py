import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from emoticon_app.performance.cues import Cue
from emoticon_app.ui.widgets.forms import Form, titled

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
