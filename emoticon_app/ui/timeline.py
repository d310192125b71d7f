"""The take's curves and sound. Drag scrubs, Shift-drag marks a range, the wheel zooms and the middle button pans."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from emoticon_app.channels.events import Emit, Seek
from emoticon_app.channels.names import GENERATED, INDEX, LOWEST, PARTNER, Floats
from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.takes.overview import outline
from emoticon_app.takes.take import Layer, Take
from emoticon_app.ui.theme import ACCENT, DIM, TEXT, WELL, colour_of, sized_font
from emoticon_app.ui.time_axis import TimeAxis

_EMPTY_SECONDS, _ROOM_SECONDS = 20, 60
_GRAB_PIXELS, _MOST_DIM_CURVES, _MOST_KEYS_SHOWN = 8, 24, 1500


class Timeline(pg.PlotWidget):  # type: ignore[misc]
    span_marked = Signal(object)
    key_moved = Signal(str, int, int, float, bool)  # channel, from which tick, to which, its value, mid-drag
    key_deleted = Signal(str, int)
    view_moved = Signal()

    def __init__(self, emit: Emit) -> None:
        axis = TimeAxis()
        super().__init__(background=WELL, enableMenu=False, axisItems={"bottom": axis})
        self.time_axis, self._emit = axis, emit
        self._take: Take | None = None
        self._layer: Layer | None = None
        self._channel: str | None = None
        self._peaks: Floats | None = None
        self._drag: tuple[str, Any] | None = None
        self._keys: list[tuple[str, int, float]] = []
        self.chosen_key: tuple[str, int] | None = None
        self._lines: list[Any] = []
        self._markers: list[Any] = []
        self._wave = pg.PlotCurveItem(pen=pg.mkPen("#39414f"))
        self._dots = pg.ScatterPlotItem(symbol="d", pen=pg.mkPen(WELL))
        self.span = pg.LinearRegionItem(movable=False, brush=colour_of("", 0.1), pen=pg.mkPen(ACCENT))
        self.playhead = pg.InfiniteLine(pen=pg.mkPen(TEXT))
        for depth, item in ((-9, self._wave), (-8, self.span), (9, self._dots), (10, self.playhead)):
            item.setZValue(depth)
            self.addItem(item, ignoreBounds=True)
        self.span.hide()
        self.setMouseEnabled(x=True, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Timeline")
        for side in ("left", "bottom"):
            self.getAxis(side).setTextPen(DIM)
            self.getAxis(side).setStyle(tickFont=sized_font(10))
        self.getAxis("left").setTicks([[(-1, "-1"), (0, "0"), (1, "1")]])
        self.getAxis("left").setWidth(20)
        self.getViewBox().sigXRangeChanged.connect(self._redraw)
        self.getViewBox().sigResized.connect(self._redraw)
        self.show_take(None, None, None)
        self.fit()

    @property
    def ticks_in_view(self) -> tuple[float, float]:
        start, end = self.viewRange()[0]
        return start * TICK_RATE, end * TICK_RATE

    def show_take(self, take: Take | None, layer: Layer | None, channel: str | None) -> None:
        """`layer` is drawn bright, or only its `channel`."""
        if (take and take.markers) != (self._take and self._take.markers):
            self._show_markers(take)
        self._take, self._layer, self._channel = take, layer, channel
        seconds = max(take.length if take else 0, layer.end if layer else 0) / TICK_RATE
        self.setLimits(xMin=0, xMax=min(seconds + _ROOM_SECONDS, MOST_TICKS / TICK_RATE), minXRange=0.25)
        self._redraw()

    def show_sound(self, peaks: Floats | None) -> None:
        self._peaks = peaks
        self._redraw()

    def show_span(self, span: tuple[int, int] | None) -> None:
        self.span.setVisible(span is not None)
        self.span.setRegion([tick / TICK_RATE for tick in span or (0, 0)])

    def show_position(self, tick: int, *, follow: bool) -> None:
        seconds, (start, end) = tick / TICK_RATE, self.viewRange()[0]
        if abs(seconds - self.playhead.value()) * self.width() >= end - start or not follow:
            self.playhead.setValue(seconds)
        if follow and not start <= seconds <= end:
            self.setXRange(seconds - 0.1 * (end - start), seconds + 0.9 * (end - start), padding=0)

    def fit(self) -> None:
        seconds = self._take.length / TICK_RATE if self._take else 0
        self.setXRange(0, seconds * 1.02 if seconds > 0.5 else _EMPTY_SECONDS, padding=0)

    def zoom(self, factor: float) -> None:
        self.getViewBox().scaleBy(x=1 / factor, center=(self.playhead.value(), 0))

    def pixel_of(self, tick: float, value: float) -> QPointF:
        return QPointF(self.mapFromScene(self.getViewBox().mapViewToScene(QPointF(tick / TICK_RATE, value))))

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

    def _curves(self) -> list[tuple[Layer, str, bool]]:
        """Each with whether it is bright. What was generated shows only by name, and speech only in its layer."""
        chosen, others = (
            self._layer,
            [each for each in (self._take.audible if self._take else ()) if each is not self._layer],
        )
        listed = [(layer, name) for layer in [*others, *filter(None, [chosen])] for name in layer.channels]
        shown = [
            (layer, name, layer is chosen and self._channel in (None, name))
            for layer, name in listed
            if name == self._channel or not (GENERATED[INDEX[name]] or ("viseme." in name and layer is not chosen))
        ]
        return [each for each in shown if not each[2]][-_MOST_DIM_CURVES:] + [each for each in shown if each[2]]

    def _redraw(self, *_: object) -> None:
        (first, last), curves, columns = self.ticks_in_view, self._curves(), self.width() // 2
        while len(self._lines) < len(curves):
            self._lines.append(pg.PlotCurveItem())
            self.addItem(self._lines[-1], ignoreBounds=True)
        self._keys = []
        for line, (layer, name, bright) in zip(self._lines, curves, strict=False):
            ticks, values = outline(layer.curves[name], first - layer.start, last - layer.start, columns)
            # Wide lines are slow to paint where they are dense.
            width = 2 if bright and last - first < 8 * columns else 1
            style = Qt.PenStyle.DashLine if name.startswith(PARTNER) else Qt.PenStyle.SolidLine
            line.setData(
                (ticks + layer.start) / TICK_RATE,
                values,
                pen=pg.mkPen(colour_of(name, 1 if bright else 0.3), width=width, style=style),
            )
            if bright and name in layer.keys:
                keys = layer.keys[name] + (layer.start, 0)
                inside = keys[(keys[:, 0] >= first - 1) & (keys[:, 0] <= last + 1)][: _MOST_KEYS_SHOWN + 1]
                self._keys += [(name, int(tick), value) for tick, value in inside.tolist()]
        for line in self._lines[len(curves) :]:
            line.setData([], [])
        self._keys = self._keys if len(self._keys) <= _MOST_KEYS_SHOWN else []
        self._show_keys(self._keys)
        lowest = min((float(LOWEST[INDEX[name]]) for _, name, _ in curves), default=0)
        self.setYRange(lowest, 1, padding=0.08)
        ticks, peaks = outline(
            self._peaks if self._peaks is not None else np.zeros(0, np.float32), first, last, 2 * columns
        )
        self._wave.setData(
            np.repeat(ticks, 2) / TICK_RATE, (1 + lowest + (1 - lowest) * np.column_stack([peaks, -peaks]).ravel()) / 2
        )
        self.view_moved.emit()

    def _show_keys(self, keys: Sequence[tuple[str, int, float]]) -> None:
        brushes = {name: pg.mkBrush(colour_of(name)) for name, *_ in keys}
        self._dots.setData(
            x=[tick / TICK_RATE for _, tick, _ in keys],
            y=[value for *_, value in keys],
            size=[17 if each[:2] == self.chosen_key else 11 for each in keys],
            brush=[brushes[name] for name, *_ in keys],
        )

    def _show_markers(self, take: Take | None) -> None:
        for line in self._markers:
            self.removeItem(line)
        self._markers = []
        for marker in take.markers if take else ():
            line = pg.InfiniteLine(marker.tick / TICK_RATE, pen=pg.mkPen(DIM, style=Qt.PenStyle.DotLine))
            # The label would read braces as a format.
            pg.InfLineLabel(
                line,
                marker.text.replace("{", "{{").replace("}", "}}"),
                position=0.92,
                color=TEXT,
                anchors=[(0, 0.5)] * 2,
            )
            self.addItem(line, ignoreBounds=True)
            self._markers.append(line)
