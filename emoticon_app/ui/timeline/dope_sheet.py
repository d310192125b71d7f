"""The dope sheet: a row of keys for each channel, under a summary of them all."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from emoticon_app.takes.curves import TICK, keys_through
from emoticon_app.takes.key_sets import KeySet, keys_between
from emoticon_app.takes.overview import curve_outline
from emoticon_app.takes.take import Layer
from emoticon_app.ui.timeline.drawing import GRAB_PIXELS, Scene, keys_in_view, paint_keys, polygon
from emoticon_app.ui.timeline.time_view import TimeView
from emoticon_app.ui.widgets.theme import DIM, PANEL, colour_of

ROW_HEIGHT = 19


class DopeSheet:
    def __init__(self, view: TimeView) -> None:
        self._view = view
        self.scene, self.area = Scene(), QRectF()
        self.scrolled = 0  # pixels, as the channel list is

    def keys_at(self, pixel: QPointF) -> KeySet:
        """In the summary, those of every channel on that frame."""
        near = self.keys_in(QRectF(pixel.x() - GRAB_PIXELS, pixel.y(), 2 * GRAB_PIXELS, 0))
        if not (near and (layer := self.scene.layer)):
            return {}
        ticks = np.concatenate(list(near.values()))
        tick = ticks[np.abs(ticks + layer.start - self._view.tick_at(pixel.x())).argmin()]
        return keys_between(layer, near, (tick - 1e-3, tick + 1e-3))

    def keys_in(self, box: QRectF) -> KeySet:
        if not (layer := self.scene.layer):
            return {}
        top, bottom = self._row_at(box.top()), self._row_at(box.bottom())
        channels = self.scene.bright if bottom == 0 else self.scene.rows[max(top - 1, 0) : max(bottom, 0)]
        ticks = self._view.tick_at(box.left()) - layer.start, self._view.tick_at(box.right()) - layer.start
        return keys_between(layer, channels, ticks)

    def place_for_key(self, pixel: QPointF) -> tuple[str, float | None] | None:
        row = self._row_at(pixel.y()) - 1
        return (self.scene.rows[row], None) if 0 <= row < len(self.scene.rows) else None

    def paint(self, painter: QPainter) -> None:
        if not (layer := self.scene.layer):
            return
        view, scene = self._view, self.scene
        for row in range(self._row_at(self.area.top()), min(self._row_at(self.area.bottom()), len(scene.rows)) + 1):
            bottom = self.area.top() + (row + 1) * ROW_HEIGHT - self.scrolled
            painter.setPen(QColor(PANEL))
            painter.drawLine(QLineF(0, bottom, view.width, bottom))
            if row:
                name = scene.rows[row - 1]
                keys, colour, chosen = keys_in_view(layer, name, view), colour_of(name), scene.keys.get(name)
                self._paint_curve(painter, layer, name, bottom)
            else:
                ticks = np.concatenate([[], *(keys_in_view(layer, name, view)[:, TICK] for name in scene.bright)])
                if len(ticks) > view.width:
                    ticks = np.flatnonzero(np.bincount(view.x_of(ticks + layer.start).clip(0).astype(np.intp)))
                    ticks = view.tick_at(0) + ticks / view.scale - layer.start
                keys, colour = keys_through(np.column_stack([ticks, ticks])), QColor(DIM)
                chosen = np.concatenate([[], *scene.keys.values()])
            middle = np.full(len(keys), bottom - ROW_HEIGHT / 2)
            paint_keys(painter, keys, view.x_of(keys[:, TICK] + layer.start), middle, colour, chosen)

    def _paint_curve(self, painter: QPainter, layer: Layer, channel: str, bottom: float) -> None:
        """Small and faint, so that one sees which key is the peak. A played curve has nothing else to show."""
        view, lowest = self._view, layer.lowest(channel)
        first, last = view.first - layer.start, view.last - layer.start
        ticks, values = curve_outline(layer.curves[channel], layer.length, first, last, view.width // 4)
        painter.setPen(colour_of(channel, 0.4 if channel in layer.keyed else 0.9))
        heights = (values - lowest) / (1 - lowest) * (ROW_HEIGHT - 4)
        painter.drawPolyline(polygon(view.x_of(ticks + layer.start), bottom - 2 - heights))

    def _row_at(self, y: float) -> int:
        return int((y - self.area.top() + self.scrolled) // ROW_HEIGHT)
