"""The plot under the mouse. The curve editor adds box select and tangent handles."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent

from emoticon_app.channels.ticks import MOST_TICKS
from emoticon_app.takes.blinks import Blink
from emoticon_app.takes.key_sets import KeySet, combined, extent, with_tangents
from emoticon_app.ui.timeline.graph import Handle
from emoticon_app.ui.timeline.key_drags import KeyTransform
from emoticon_app.ui.timeline.overlay import Bar
from emoticon_app.ui.timeline.take_plot import TakePlot
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.workspace.takes.key_editor import KeyEditor

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier
Drag = Callable[[QMouseEvent], object]
_LEAST_DRAG_PIXELS = 3


class Timeline(TakePlot):
    menu_wanted = Signal(QPointF)
    scroll_wanted = Signal(int)  # pixels of the dope sheet
    said = Signal(str)

    def __init__(self, keys: KeyEditor) -> None:
        super().__init__(keys.editor.selection)
        self.keys, self._editor = keys, keys.editor
        self._drag: Drag | None = None
        self._click: Callable[[], object] | None = None  # if the button comes up without a drag
        self._pressed_at = self._last_at = QPointF()
        self._dragging = False
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._last_at = event.position()
        self._dragging, self._click, self._drag = False, None, None
        self._painted()
        guarded(self, partial(self._press, event))()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragging |= (event.position() - self._pressed_at).manhattanLength() >= _LEAST_DRAG_PIXELS
        if self._drag and self._dragging:
            guarded(self, partial(self._drag, event))()
            self._last_at = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        click, self._click, self._drag, self.box = self._click, None, None, None
        self.update()
        if click and not self._dragging:
            click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        free = self.sheet.area.contains(at) and not (self.sheet.keys_at(at) or self.overlay.bar_at(at))
        if event.button() == Button.LeftButton and free and (place := self.sheet.place_for_key(at)):
            guarded(self, partial(self.keys.add, place[0], self._tick_at(at), place[1]))()
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, at = event.angleDelta(), event.position()
        if event.modifiers() & Modifier.ControlModifier:
            if self.sheet is self.graph:
                self.graph.zoom(1.002 ** turn.y(), at.y())
                self.redraw()
            else:
                self.scroll_wanted.emit(-turn.y() // 4)
        elif event.modifiers() & Modifier.ShiftModifier or abs(turn.x()) > abs(turn.y()):
            self.view.pan((turn.x() + turn.y()) / 2)
        else:
            self.view.zoom(1.002 ** turn.y(), self.view.tick_at(at.x()))

    def _press(self, event: QMouseEvent) -> None:
        at, shift = event.position(), bool(event.modifiers() & Modifier.ShiftModifier)
        if event.button() == Button.MiddleButton:
            self._drag = self._pan
        elif event.button() == Button.RightButton:
            self._drag = self._scrub if shift else self._zoom
            self._click = partial(self.menu_wanted.emit, at)
        elif bar := self.overlay.bar_at(at):
            self._press_piece(bar)
        elif not self.sheet.area.contains(at):
            self._press_time(event, marking=shift)
        elif self.sheet is self.graph and (handle := self.graph.handle_at(at)):
            self._press_handle(handle)
        elif (found := self.sheet.keys_at(at)) and (self.editing or not shift):
            self._press_keys(found, toggling=shift)
        elif self.editing:
            self._press_box(adding=shift, removing=bool(event.modifiers() & Modifier.ControlModifier))
        else:
            self._selection.choose_keys({})
            self._press_time(event, marking=shift)

    def _press_time(self, event: QMouseEvent, *, marking: bool) -> None:
        if not marking:
            self._drag = self._scrub
            self._scrub(event)
            return
        start = round(self._tick_at(event.position()))

        def mark(event: QMouseEvent) -> None:
            end = round(self._tick_at(event.position()))
            self._editor.mark((min(start, end), max(start, end)) if end != start else None)

        self._drag = mark
        self._editor.mark(None)

    def _press_piece(self, bar: Bar) -> None:
        if isinstance(bar.piece, Blink):
            self._selection.choose_blink(bar.piece)
        else:
            self._selection.choose_clip(bar.piece.id)
        move = self._editor.piece_mover()
        self._drag = lambda event: move(self.keys.snapped((event.position() - self._pressed_at).x() / self.view.scale))

    def _press_handle(self, handle: Handle) -> None:
        drag, key = self.keys.drag("Turn a tangent"), {handle.channel: np.array([handle.tick])}

        def turn(event: QMouseEvent) -> None:
            slope, broken = self.graph.slope_to(handle, event.position()), event.modifiers() & Modifier.ControlModifier
            slopes = (None if broken and outgoing != handle.outgoing else slope for outgoing in (False, True))
            drag.change(lambda layer, chosen: (with_tangents(layer, key, *slopes)[0], chosen))

        self._drag = turn

    def _press_keys(self, found: KeySet, *, toggling: bool) -> None:
        chosen, fresh = self._selection.keys, bool(combined(found, self._selection.keys, np.setdiff1d))
        if toggling and not fresh:
            self._click = partial(self._selection.choose_keys, combined(chosen, found, np.setdiff1d))
        elif toggling:
            self._selection.choose_keys(combined(chosen, found))
        else:
            self._click = partial(self._go_to, found)
            if fresh:
                self._selection.choose_keys(found)
        moving = KeyTransform(self, self.keys, self._pressed_at)

        def move(event: QMouseEvent) -> None:
            moving.follow(event.position(), straight=bool(event.modifiers() & Modifier.ShiftModifier))
            self.said.emit(moving.words)

        self._drag = move

    def _press_box(self, *, adding: bool, removing: bool) -> None:
        before = self._selection.keys if adding or removing else {}

        def choose(event: QMouseEvent) -> None:
            self.box = QRectF(self._pressed_at, event.position()).normalized()
            self._selection.choose_keys(
                combined(before, self.sheet.keys_in(self.box), np.setdiff1d if removing else np.union1d)
            )
            self.update()

        self._drag, self._click = choose, partial(self._selection.choose_keys, before)

    def _go_to(self, keys: KeySet) -> None:
        self._selection.choose_keys(keys)
        self._editor.seek(self._editor.layer.start + extent(keys)[0])

    def _scrub(self, event: QMouseEvent) -> None:
        if (tick := round(self._tick_at(event.position()))) != self._position or not self._dragging:
            self._editor.seek(tick)

    def _pan(self, event: QMouseEvent) -> None:
        away = event.position() - self._last_at
        self.graph.pan(away.y()) if self.sheet is self.graph else self.scroll_wanted.emit(-round(away.y()))
        self.view.pan(away.x())
        self.redraw()

    def _zoom(self, event: QMouseEvent) -> None:
        self.view.zoom(1.01 ** (event.position() - self._last_at).x(), self.view.tick_at(self._pressed_at.x()))

    def _tick_at(self, pixel: QPointF) -> float:
        return min(self.keys.snapped(max(self.view.tick_at(pixel.x()), 0)), MOST_TICKS - 1)
