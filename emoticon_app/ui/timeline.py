"""The take's curves, with a playhead to scrub. The wheel zooms, and the middle button pans."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from emoticon_app.channels.events import Emit, Seek
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.takes.take import Layer, joined
from emoticon_app.ui.theme import DIM, TEXT, WELL, colour_of, sized_font

_RECORDING_SECONDS = 20
_STRETCHES_IN_VIEW = _RECORDING_SECONDS * 10


class Timeline(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, emit: Emit) -> None:
        super().__init__(background=WELL, enableMenu=False)
        self._emit = emit
        self.curves: dict[str, Any] = {}
        self.playhead = pg.InfiniteLine(pen=pg.mkPen(TEXT))
        self.playhead.setZValue(10)
        self.addItem(self.playhead, ignoreBounds=True)
        self.setMouseEnabled(x=True, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Timeline")
        for side in ("left", "bottom"):
            self.getAxis(side).setTextPen(DIM)
            self.getAxis(side).setStyle(tickFont=sized_font(10), maxTickLevel=1)
        self.getAxis("left").setTicks([[(-1, "-1"), (0, "0"), (1, "1")]])
        self.getAxis("left").setWidth(24)
        self.show_take(None)

    def show_take(self, take: Layer | None) -> None:
        self._plot(take, 0)
        seconds = max(take.length / TICK_RATE, 0.5) if take else _RECORDING_SECONDS
        self.setLimits(xMin=0, xMax=seconds * 1.005, minXRange=0.25)
        self.setXRange(0, seconds * 1.005, padding=0)

    def show_recording(self, stretches: Sequence[Layer]) -> None:
        """Only the newest stretch of time, so that the cost does not grow with the take."""
        recent = joined(stretches[-_STRETCHES_IN_VIEW:])
        first = (len(stretches) - len(stretches[-_STRETCHES_IN_VIEW:])) * stretches[0].length
        self._plot(recent, first)
        end = max((first + recent.length) / TICK_RATE + 2, _RECORDING_SECONDS)
        self.setLimits(xMax=end)
        self.setXRange(end - _RECORDING_SECONDS, end, padding=0)

    def show_position(self, tick: int, *, follow: bool) -> None:
        seconds, (start, end) = tick / TICK_RATE, self.viewRange()[0]
        if abs(seconds - self.playhead.value()) * self.width() >= end - start or not follow:
            self.playhead.setValue(seconds)
        if follow and not start <= seconds <= end:
            self.setXRange(seconds, seconds + end - start, padding=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._scrubbed(event):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._scrubbed(event):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _scrubbed(self, event: QMouseEvent) -> bool:
        if scrubbing := bool(event.buttons() & Qt.MouseButton.LeftButton):
            place = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self._emit(Seek(to_ticks(place.x())))
        return scrubbing

    def _plot(self, layer: Layer | None, first_tick: int) -> None:
        channels = layer.channels if layer else ()
        for channel in self.curves.keys() - set(channels):
            self.removeItem(self.curves.pop(channel))
        if layer:
            seconds = (first_tick + np.arange(layer.length)) / TICK_RATE
            for channel, values in zip(channels, layer.values.T, strict=True):
                if channel not in self.curves:
                    curve = self.curves[channel] = self.plot(pen=pg.mkPen(colour_of(channel), width=2))
                    curve.setDownsampling(auto=True, method="peak")
                    curve.setClipToView(True)
                self.curves[channel].setData(seconds, values, skipFiniteCheck=True)
        self.setYRange(-1 if {"valence", "arousal"} & set(channels) else 0, 1, padding=0.08)
