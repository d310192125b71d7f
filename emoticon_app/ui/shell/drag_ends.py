"""Tells where one drag, click or key press ends and the next begins, whichever control it is on."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent


class DragEnds(QObject):
    """An event filter for a top-level QWindow."""

    def __init__(self, parent: QObject, ended: Callable[[], object]) -> None:
        super().__init__(parent)
        self._ended = ended

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        typed = isinstance(event, QKeyEvent) and not (event.isAutoRepeat() or QGuiApplication.mouseButtons())
        if typed or event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
            self._ended()
        return False
