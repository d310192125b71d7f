"""The plot under the hand. Drag scrubs, Shift-drag marks a range, the wheel zooms and the middle button pans."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from emoticon_app.channels.events import Emit, Seek
from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.ui.take_plot import TakePlot

_GRAB_PIXELS = 8


class Timeline(TakePlot):
    span_marked = Signal(object)
    key_moved = Signal(str, int, int, float, bool)  # channel, from which tick, to which, its value, mid-drag
    key_deleted = Signal(str, int)

    def __init__(self, emit: Emit) -> None:
        super().__init__()
        self._emit = emit
        self._drag: tuple[str, Any] | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        self.chosen_key = self._key_at(event.position())
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._drag = "span", self._place(event)[0]
            self.span_marked.emit(None)
        elif self.chosen_key:
            self._drag = "key", False
            self._emit(Seek(self.chosen_key[1]))
        else:
            self._drag = "scrub", None
            self.mouseMoveEvent(event)
        self._redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tick, value = self._place(event)
        match self._drag:
            case ("scrub", _):
                self._emit(Seek(tick))
            case ("span", start) if start != tick:
                self.span_marked.emit((min(start, tick), max(start, tick)))
            case ("key", moved) if self.chosen_key:
                self._drag = "key", True
                self._move_key(tick, value, moved)
            case None:
                super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Adds a key to the nearest curve that has keys."""
        layer, (tick, value) = self._layer, self._place(event)
        keyed = [name for name in (layer.keys if layer else ()) if self._channel in (None, name)]
        if layer and keyed and tick >= layer.start and not self._key_at(event.position()):
            nearest = min(
                keyed, key=lambda name: abs(layer.curves[name][min(tick - layer.start, layer.length - 1)] - value)
            )
            self.chosen_key = nearest, tick
            self.key_moved.emit(nearest, tick, tick, value, False)
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go from key to key and change its value; with Shift, left and right move it a frame."""
        key, places = event.key(), [each[:2] for each in self._keys]
        across = (key == Qt.Key.Key_Right) - (key == Qt.Key.Key_Left)
        rise = 0.02 * ((key == Qt.Key.Key_Up) - (key == Qt.Key.Key_Down))
        place = places.index(self.chosen_key) if self.chosen_key in places else None
        if across and places and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.chosen_key = places[0 if place is None else (place + across) % len(places)]
            self._emit(Seek(self.chosen_key[1]))
            self._redraw()
        elif place is not None and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.key_deleted.emit(*places[place])
        elif place is not None and (across or rise):
            self._move_key(
                places[place][1] + across * round(TICK_RATE / self.time_axis.rate), self._keys[place][2] + rise, False
            )
        else:
            event.ignore()

    def _move_key(self, tick: int, value: float, continuing: bool) -> None:
        """A key stops at its neighbours, rather than swallowing them."""
        assert self.chosen_key and self._layer
        channel, before = self.chosen_key
        others = self._layer.keys[channel][:, 0].astype(int) + self._layer.start
        tick = int(
            np.clip(
                tick,
                others[others < before].max(initial=self._layer.start - 1) + 1,
                others[others > before].min(initial=MOST_TICKS) - 1,
            )
        )
        self.chosen_key = channel, tick
        self.key_moved.emit(channel, before, tick, value, continuing)
        self._emit(Seek(tick))

    def _place(self, event: QMouseEvent) -> tuple[int, float]:
        place = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
        return min(max(to_ticks(place.x()), 0), MOST_TICKS - 1), place.y()

    def _key_at(self, pixel: QPointF) -> tuple[str, int] | None:
        near = [
            ((self.pixel_of(tick, value) - pixel).manhattanLength(), name, tick) for name, tick, value in self._keys
        ]
        return min(near)[1:] if near and min(near)[0] <= _GRAB_PIXELS else None
