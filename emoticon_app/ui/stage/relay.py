"""What the stage window passes back to the main one: its keys, where it stands, and a wish to close it."""

from dataclasses import dataclass

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from emoticon_app.live.ipc.wire import Wire
from emoticon_app.ui.widgets.keystroke import FocusMoved, Keystroke


@dataclass(frozen=True)
class StagePlace:
    geometry: str


@dataclass(frozen=True)
class CloseWanted:
    """The main window closes it, unless show mode is on."""


class Relay(QObject):
    def __init__(self, window: QWidget, wire: Wire, place: str) -> None:
        """`place` is an earlier `StagePlace`'s geometry, or empty."""
        super().__init__(window)
        self._window, self._wire = window, wire
        window.restoreGeometry(QByteArray.fromBase64(place.encode()))
        self._fills_screen = window.isFullScreen()
        self._settled = QTimer(self, singleShot=True, interval=100)
        self._settled.timeout.connect(self._send_place)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.KeyPress | QEvent.Type.KeyRelease if isinstance(event, QKeyEvent):
                if not event.isAutoRepeat() and event.key() != Qt.Key.Key_F11:
                    self._wire.send(Keystroke.of(event))
            case QEvent.Type.Close if event.spontaneous():
                self._wire.send(CloseWanted())
                event.ignore()
                return True
            case QEvent.Type.WindowActivate | QEvent.Type.WindowDeactivate:
                self._wire.send(FocusMoved(event.type() == QEvent.Type.WindowActivate))
            case QEvent.Type.Show if self._fills_screen:
                self._fills_screen = False
                QTimer.singleShot(0, self, self._window.showFullScreen)
            case QEvent.Type.Move | QEvent.Type.Resize | QEvent.Type.WindowStateChange:
                self._settled.start()
        return False

    def _send_place(self) -> None:
        self._wire.send(StagePlace(bytes(self._window.saveGeometry().toBase64().data()).decode()))
