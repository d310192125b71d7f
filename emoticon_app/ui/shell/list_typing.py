"""Typing in an open list or menu searches it, though many letters are shortcuts of the whole application."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QAbstractItemView, QWidget


class ListTyping(QObject):
    """An event filter for a menu. `watch` puts it on each drop-down list as that takes the focus."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        return False

    def watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QAbstractItemView) and focused.window().windowType() == Qt.WindowType.Popup:
            focused.installEventFilter(self)
