"""The computer's keys 1 to 8 play the emotions, wherever the focus is but in a text field."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit

from emoticon_app.channels.events import Contribute, Emit
from emoticon_app.channels.names import EMOTIONS

_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class EmotionKeys(QObject):
    """An event filter for a top-level QWindow, which sees each key before the focused widget does."""

    def __init__(self, parent: QObject, emit: Emit) -> None:
        super().__init__(parent)
        self._emit = emit
        # By scan code: a key may come up under another name if Shift went up first.
        self._held: dict[int, str] = {}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._held:
            # The release will go to another window.
            self._held.clear()
            self._announce()
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.ShortcutOverride:
            return False
        code, number = event.nativeScanCode() or event.key(), event.key() - Qt.Key.Key_1
        typing = isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox | QPlainTextEdit)
        if code in self._held:
            if event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat():
                del self._held[code]
                self._announce()
            return True
        if event.type() != QEvent.Type.KeyPress or not 0 <= number < 8 or typing or event.modifiers() & _COMMAND_KEYS:
            return False
        self._held[code] = EMOTIONS[number]
        self._announce()
        return True

    def _announce(self) -> None:
        self._emit(Contribute("computer keys", dict.fromkeys(self._held.values(), 1.0), eased=True))
