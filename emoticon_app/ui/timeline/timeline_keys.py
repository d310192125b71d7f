"""The keyboard, while the timeline has the focus. In the curve editor it has Blender's letters."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent

from emoticon_app.ui.timeline.key_drags import KeyTransform
from emoticon_app.ui.timeline.timeline import Timeline
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.keystroke import Keystroke

_VALUE_STEP = 0.02
_PRESSES = (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)


class TimelineKeys(QObject):
    def __init__(self, timeline: Timeline, actions: Actions, rolling: Callable[[], bool]) -> None:
        super().__init__(timeline)
        self._timeline, self._keys, self._editor = timeline, timeline.keys, timeline.keys.editor
        self._actions, self._rolling = actions, rolling
        self._transform: KeyTransform | None = None
        timeline.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._transform:
            return self._steer(self._transform, event)
        if event.type() not in _PRESSES or not isinstance(event, QKeyEvent):
            return False
        if not (deed := self._deeds().get(Keystroke.of(event).name)):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            guarded(self._timeline, deed)()
        return True

    def _deeds(self) -> dict[str, Callable[[], object]]:
        """Letters that other commands have are taken only while keys are chosen and the take stands still."""
        keys, selection, actions = self._keys, self._editor.selection, self._actions
        if not selection.layer:
            return {}
        deeds: dict[str, Callable[[], object]] = {
            "Left": actions["frame.back"].trigger,
            "Right": actions["frame.on"].trigger,
            "Up": partial(keys.jump, -1),
            "Down": partial(keys.jump, 1),
            "Alt+Left": partial(keys.jump, -1, choosing=True),
            "Alt+Right": partial(keys.jump, 1, choosing=True),
        }
        if selection.keys or selection.clip or selection.blink:
            nudge = keys.move if selection.keys else self._editor.nudge
            steps = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, _VALUE_STEP), "Down": (0, -_VALUE_STEP)}
            for arrow, (frames, rise) in steps.items():
                deeds[arrow], deeds[f"Shift+{arrow}"] = (partial(nudge, frames * each, rise * each) for each in (1, 5))
            deeds |= dict.fromkeys(("Del", "Backspace", *"X" * self._timeline.editing), actions["delete"].trigger)
            deeds["Alt+A"] = partial(selection.choose_keys, {})
        if self._timeline.editing and not self._rolling():
            deeds["A"] = actions["key.all"].trigger
            if selection.keys:
                deeds |= {"G": partial(self._begin, scaling=False), "S": partial(self._begin, scaling=True)}
        return deeds

    def _begin(self, *, scaling: bool) -> None:
        timeline = self._timeline
        self._transform = KeyTransform(
            timeline, self._keys, QPointF(timeline.mapFromGlobal(QCursor.pos())), scaling=scaling
        )
        timeline.setMouseTracking(True)
        timeline.grabKeyboard()
        timeline.grabMouse(Qt.CursorShape.SizeAllCursor)
        self._say(self._transform)

    def _steer(self, transform: KeyTransform, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            if event.type() == QEvent.Type.MouseMove:
                self._follow(transform, event.position())
            elif event.type() == QEvent.Type.MouseButtonPress:
                self._end(transform, keeping=event.button() == Qt.MouseButton.LeftButton)
        elif isinstance(event, QKeyEvent):
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._type(transform, event)
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._end(transform, keeping=False)
        return isinstance(event, QMouseEvent | QKeyEvent)

    def _type(self, transform: KeyTransform, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._end(transform, keeping=event.key() != Qt.Key.Key_Escape)
            return
        text = event.text().lower().replace(",", ".")
        if text in ("x", "y"):
            transform.axis = text * (transform.axis != text)
        elif event.key() == Qt.Key.Key_Backspace:
            transform.typed = transform.typed[:-1]
        elif text == "-":
            transform.typed = transform.typed[1:] if transform.typed.startswith("-") else "-" + transform.typed
        elif text and text in "0123456789.":
            transform.typed += text
        self._follow(transform, None)

    def _follow(self, transform: KeyTransform, mouse: QPointF | None) -> None:
        guarded(self._timeline, partial(transform.follow, mouse))()
        self._say(transform)

    def _say(self, transform: KeyTransform) -> None:
        advice = "Move the mouse or type a number. X is time, Y is value. Enter or a click keeps it, Esc calls it off."
        self._timeline.said.emit(f"{transform.words}.   {advice}" if transform.words else advice)

    def _end(self, transform: KeyTransform, *, keeping: bool) -> None:
        timeline, self._transform = self._timeline, None
        timeline.setMouseTracking(False)
        timeline.releaseKeyboard()
        timeline.releaseMouse()
        if not keeping:
            guarded(timeline, transform.cancel)()
        timeline.said.emit(f"{transform.words}. Ctrl+Z undoes it." if keeping and transform.words else "")
