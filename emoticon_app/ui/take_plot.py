"""Draws a take's curves, keys, markers and sound, at a cost that does not grow with its length."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal

from emoticon_app.channels.names import GENERATED, INDEX, LOWEST, PARTNER, Floats
from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE
from emoticon_app.takes.overview import outline
from emoticon_app.takes.take import Layer, Take
from emoticon_app.ui.theme import ACCENT, DIM, TEXT, WELL, colour_of, sized_font
from emoticon_app.ui.time_axis import TimeAxis

_EMPTY_SECONDS, _ROOM_SECONDS = 20, 60
_MOST_DIM_CURVES, _MOST_KEYS_SHOWN = 24, 1500


class TakePlot(pg.PlotWidget):  # type: ignore[misc]
    view_moved = Signal()

    def __init__(self) -> None:
        axis = TimeAxis()
        super().__init__(background=WELL, enableMenu=False, axisItems={"bottom": axis})
        self.time_axis = axis
        self._take: Take | None = None
        self._layer: Layer | None = None
        self._channel: str | None = None
        self._peaks: Floats | None = None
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
