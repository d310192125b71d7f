"""The keys that play, whichever of our windows has the focus. 1 to 8 and the gestures' letters count while held."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMenu, QMenuBar, QPlainTextEdit, QWidget

from emoticon_app.channels.actions import ACTIONS
from emoticon_app.channels.events import Action, Contribute, RefusedGo
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.keystroke import FocusMoved, Keystroke
from emoticon_app.workspace.workspace import Workspace

_IN_SHOW_MODE = {"Space": "go", "Down": "standby.next", "Up": "standby.previous"}
_CONFIRMING = ("Ctrl+Return", "Ctrl+Enter")


class PlayingKeys(QObject):
    """An event filter for each top-level QWindow, which sees a key before the focused widget does.

    In show mode it takes every key, so that no widget and no shortcut of Qt's gets one.
    """

    def __init__(self, parent: QObject, workspace: Workspace, actions: Actions, confirm: Callable[[], None]) -> None:
        super().__init__(parent)
        self._workspace, self._gestures, self._actions, self._confirm = workspace, workspace.gestures, actions, confirm
        self._emotions: dict[int, str] = {}
        self._gesturing: set[int] = set()
        self._last_go, self._on_stage = -math.inf, False
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusWindowChanged.connect(self.watch)

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)
        self._workspace.health.see_keyboard(elsewhere=not (window or self._on_stage))

    def hear_stage(self, message: Keystroke | FocusMoved) -> None:
        if isinstance(message, FocusMoved):
            self._on_stage = message.to_stage
            self.watch(QGuiApplication.focusWindow())
            self.release_all()
        elif not self._hold(message) and message.down:
            self._command(message)

    def release_all(self) -> None:
        for code in [*self._emotions, *self._gesturing]:
            self._release(code)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.release_all()
        if not isinstance(event, QKeyEvent):
            return False
        performing, stroke = self._workspace.show_mode.on, Keystroke.of(event)
        if event.type() == QEvent.Type.ShortcutOverride:
            # Qt hands the key itself straight to an open menu, which may not have the focus.
            if (popup := QApplication.activePopupWidget()) and popup.windowHandle() is not watched:
                self.watch(popup.windowHandle())
            event.setAccepted(performing or event.isAccepted())
            return performing
        if stroke.code in self._emotions or stroke.code in self._gesturing:
            return event.isAutoRepeat() or self._hold(stroke)
        if not stroke.down or event.isAutoRepeat():
            return performing
        if performing:
            if not self._hold(stroke):
                self._command(stroke)
            return True
        return self._beside_widgets(stroke)

    def _beside_widgets(self, stroke: Keystroke) -> bool:
        """A text field, an open list and a dialog keep their keys, and a menu keeps its letters."""
        popup, focused = QApplication.activePopupWidget(), QApplication.focusWidget()
        aside = popup or QApplication.activeModalWidget() or isinstance(focused, QMenuBar)
        if aside and stroke.name == ACTIONS["panic"].key:
            # It also closes the menu or the dialog. That is all it does to an animator, whose pose it would lose.
            mode = self._workspace.engine.snapshot().mode
            if not (mode.shows_take or mode.records):
                self._workspace.engine.send(Action("panic"))
            return False
        if isinstance(popup, QMenu):
            return _emotion_of(stroke) is not None and self._hold(stroke)
        typing = QWidget.keyboardGrabber() or isinstance(focused, QLineEdit | QAbstractSpinBox | QPlainTextEdit)
        return not (aside or typing) and self._hold(stroke)

    def _command(self, stroke: Keystroke) -> None:
        """Out of show mode only the stage's keys come here, and they edit nothing."""
        name = self._actions.named_by_key(stroke.name)
        if not self._workspace.show_mode.on:
            name = name if name in (*ACTIONS, "clip.play") else None
        elif stroke.name in _CONFIRMING:
            return self._confirm()
        else:
            name = _IN_SHOW_MODE.get(stroke.name, name)
        if name == "go":
            # The engine's guard counts from when it hears, which after a stall is too late.
            if 0 <= stroke.milliseconds - self._last_go < 1000 * self._workspace.show.now.go_guard:
                return self._workspace.engine.send(RefusedGo())
            self._last_go = stroke.milliseconds
        return self._actions.perform(name) if name else None

    def _hold(self, stroke: Keystroke) -> bool:
        """Returns whether it is a key that is held."""
        code = stroke.code
        if code in self._emotions or code in self._gesturing:
            if not stroke.down:
                self._release(code)
            return True
        if not stroke.down or stroke.commanding:
            return False
        if emotion := _emotion_of(stroke):
            self._emotions[code] = emotion
            self._announce()
        elif name := self._gestures.shortcuts.get(stroke.name):
            self._gesturing.add(code)
            self._gestures.press(name, f"key {code}")
        return code in self._emotions or code in self._gesturing

    def _release(self, code: int) -> None:
        if self._emotions.pop(code, None):
            self._announce()
        else:
            self._gesturing.remove(code)
            self._gestures.release(f"key {code}")

    def _announce(self) -> None:
        held = dict.fromkeys(self._emotions.values(), 1.0)
        self._workspace.console.play(Contribute("computer keys", held, eased=True))


def _emotion_of(stroke: Keystroke) -> str | None:
    return EMOTIONS[number] if 0 <= (number := stroke.key - Qt.Key.Key_1) < len(EMOTIONS) else None
