"""The control that is chosen, on the board or in the list, and what can be done to it."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QMenu, QWidget

from emoticon_app.channels.regions import region_of
from emoticon_app.channels.sides import mirrored
from emoticon_app.channels.table import channel_of
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.theme import COLOURS, DIM, WELL
from emoticon_app.workspace.posing.poser import KeyState, Poser

# As Blender colours a property.
STATE_COLOURS = {
    KeyState.TWEAKED: COLOURS["anticipation"],
    KeyState.KEYED: COLOURS["joy"],
    KeyState.ANIMATED: COLOURS["fear"],
    KeyState.PLAIN: DIM,
}
FINE = 0.2


def draw_handle(painter: QPainter, at: QPointF, state: KeyState, size: float = 4.5) -> None:
    """A key is a diamond and a tweak a square, so that colour is not all that tells them apart."""
    painter.setPen(QPen(QColor(WELL), 1))
    painter.setBrush(QColor(STATE_COLOURS[state]))
    corners = {
        KeyState.KEYED: ((0, 1.5), (1.5, 0), (0, -1.5), (-1.5, 0)),
        KeyState.TWEAKED: ((1, 1), (1, -1), (-1, -1), (-1, 1)),
    }
    if state in corners:
        painter.drawPolygon(QPolygonF([at + QPointF(*corner) * size for corner in corners[state]]))
    else:
        painter.drawEllipse(at, size, size)


class Choice(QObject):
    changed = Signal()
    typing_wanted = Signal()

    def __init__(self, parent: QWidget, poser: Poser) -> None:
        super().__init__(parent)
        self.poser, self._widget = poser, parent
        self.title, self.channels = "", tuple[str, ...]()
        self.shapes: frozenset[str] = frozenset()  # the rig's channels

    @property
    def affected(self) -> tuple[str, ...]:
        return tuple(self._with_other_sides(dict.fromkeys(self.channels, 0)))

    def choose(self, title: str, channels: tuple[str, ...]) -> None:
        self.title, self.channels = title, channels
        self.changed.emit()

    def set(self, levels: Mapping[str, float]) -> None:
        within = {name: min(max(level, channel_of(name).lowest), 1) for name, level in levels.items()}
        guarded(self._widget, lambda: self.poser.set_levels(self._with_other_sides(within)))()

    def obey(self, event: QKeyEvent, steps: Mapping[Qt.Key, tuple[int, float]]) -> bool:
        """`steps` has an axis and a way for each arrow. Returns whether the key was one of ours."""
        key = Qt.Key(event.key())
        if not self.channels:
            return False
        if key in steps:
            name, fine = self.channels[steps[key][0]], event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.set({name: self.poser.levels[name] + steps[key][1] * 0.05 * (FINE if fine else 1)})
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.typing_wanted.emit()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.set(dict.fromkeys(self.channels, 0))
        else:
            return False
        return True

    def pop_up(self, at: QPoint) -> None:
        poser, affected, menu = self.poser, self.affected, QMenu(self._widget)
        both = (*self.channels, *(mirrored(name)[0] for name in self.channels))
        for region in filter(None, dict.fromkeys((region_of(self.channels), region_of(both)))):
            menu.addAction(f"Hold the {region}", guarded(self._widget, lambda region=region: poser.hold(region)))  # type: ignore[misc]
        menu.addAction("Key it here", guarded(self._widget, lambda: poser.key(affected)))
        menu.addAction("Reset it", guarded(self._widget, lambda: poser.reset(affected)))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(at)

    def _with_other_sides(self, levels: Mapping[str, float]) -> dict[str, float]:
        others = {mirrored(name)[0]: level for name, level in levels.items()} if self.poser.symmetric else {}
        if not others.keys() <= self.poser.levels.channels.keys() | self.shapes:
            others = {}
        return {**others, **levels}
