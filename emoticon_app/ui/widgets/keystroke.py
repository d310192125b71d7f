"""A key going down or up, as plain data that can cross from the stage's process."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


@dataclass(frozen=True)
class Keystroke:
    down: bool
    code: int  # the scan code: a key may come up under another name if Shift went up first
    key: int
    name: str  # as a command's key is spelled, such as `Shift+G`
    commanding: bool  # with Ctrl or Alt
    milliseconds: int  # when it was struck, which a stalled window learns much later

    @classmethod
    def of(cls, event: QKeyEvent) -> Self:
        name = QKeySequence(event.keyCombination()).toString().replace("Num+", "")
        down, commanding = event.type() == QEvent.Type.KeyPress, bool(event.modifiers() & _COMMAND_KEYS)
        return cls(down, event.nativeScanCode() or event.key(), event.key(), name, commanding, event.timestamp())


@dataclass(frozen=True)
class FocusMoved:
    """To the stage or away from it. The releases of the keys that are down will go to another window."""

    to_stage: bool
