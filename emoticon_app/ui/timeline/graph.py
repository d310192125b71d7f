"""The graph: values through time, with keys and their tangent handles."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from emoticon_app.channels.names import PARTNER
from emoticon_app.channels.table import channel_of
from emoticon_app.takes.curves import INTERPOLATION, SLOPE_IN, SLOPE_OUT, TICK, VALUE, Interpolation
from emoticon_app.takes.key_sets import KeySet, keys_between, rows_of
from emoticon_app.takes.overview import curve_outline
from emoticon_app.takes.take import Layer
from emoticon_app.ui.timeline.drawing import GRAB_PIXELS, Scene, keys_in_view, paint_keys, polygon
from emoticon_app.ui.timeline.time_view import LEFT, Number, TimeView
from emoticon_app.ui.widgets.theme import DIM, LINE, TEXT, WELL, colour_of, sized_font

_MOST_DIM_CURVES, _MOST_KEYS_SHOWN, _MOST_HANDLES = 16, 1500, 60
_HANDLE_PIXELS, _MARGIN = 34, 9
_FAMILIES_SHOWN_ONLY_IN_THEIR_LAYER = ("Generated", "Speech", "Accents")


class Handle(NamedTuple):
    channel: str
    tick: float  # the layer's own
    outgoing: bool
    line: QLineF  # from its key


class Graph:
    def __init__(self, view: TimeView) -> None:
        self._view = view
        self.scene, self.area = Scene(), QRectF(0, 0, 1, 100)
        self.chosen_range: tuple[float, float] | None = None  # otherwise, that of the curves' channels
        self.shows_handles = False
        self._range = 0.0, 1.0
        self._keys_shown = False

    @property
    def scale(self) -> float:
        """Pixels to a whole value."""
        return max(self.area.height() - 2 * _MARGIN, 1) / (self._range[1] - self._range[0])

    def y_of(self, value: Number) -> Number:
        return self.area.bottom() - _MARGIN - (value - self._range[0]) * self.scale

    def value_at(self, y: float) -> float:
        return self._range[0] + (self.area.bottom() - _MARGIN - y) / self.scale

    def zoom(self, factor: float, y: float) -> None:
        about = self.value_at(y)
        low, high = (about + (each - about) / factor for each in self._range)
        if high - low > 0.02:
            self.chosen_range = (low, high) if high - low < 2 else None

    def pan(self, pixels: float) -> None:
        if self.chosen_range:
            self.chosen_range = self.chosen_range[0] + pixels / self.scale, self.chosen_range[1] + pixels / self.scale

    def keys_at(self, pixel: QPointF) -> KeySet:
        if not ((layer := self.scene.layer) and self._keys_shown):
            return {}
        best, found = float(GRAB_PIXELS), {}
        for name in self.scene.bright:
            keys = keys_in_view(layer, name, self._view)
            away = np.hypot(
                self._view.x_of(keys[:, TICK] + layer.start) - pixel.x(), self.y_of(keys[:, VALUE]) - pixel.y()
            )
            # Of keys that lie on each other, a chosen one is meant.
            away -= np.isin(keys[:, TICK], self.scene.keys.get(name, ()))
            if len(away) and away.min() <= best:
                best, found = away.min(), {name: keys[[away.argmin()], TICK]}
        return found

    def keys_in(self, box: QRectF) -> KeySet:
        if not (layer := self.scene.layer):
            return {}
        ticks = self._view.tick_at(box.left()) - layer.start, self._view.tick_at(box.right()) - layer.start
        return keys_between(layer, self.scene.bright, ticks, (self.value_at(box.bottom()), self.value_at(box.top())))

    def place_for_key(self, pixel: QPointF) -> tuple[str, float | None] | None:
        """The nearest bright curve, and the value under the mouse."""
        if not (layer := self.scene.layer):
            return None
        at, value = np.array([self._view.tick_at(pixel.x()) - layer.start]), self.value_at(pixel.y())
        keyed = [name for name in self.scene.bright if name in layer.keyed]
        return (min(keyed, key=lambda name: abs(layer.curves[name].at(at)[0] - value)), value) if keyed else None

    def handle_at(self, pixel: QPointF) -> Handle | None:
        near = (each for each in self._handles() if QLineF(each.line.p2(), pixel).length() <= GRAB_PIXELS)
        return next(near, None)

    def slope_to(self, handle: Handle, pixel: QPointF) -> float:
        side, away = 1 if handle.outgoing else -1, pixel - handle.line.p1()
        return -side * away.y() / self.scale / (max(side * away.x(), 1) / self._view.scale)

    def paint(self, painter: QPainter) -> None:
        curves, view, layer = self._curves(), self._view, self.scene.layer
        self._range = self.chosen_range or (min((each.lowest(name) for each, name, _ in curves), default=0), 1)
        self._paint_values(painter)
        sparse = view.scale > 1 / 8
        for each, name, bright in curves:
            first, last = view.first - each.start, view.last - each.start
            ticks, values = curve_outline(
                each.curves[name], each.length, first, last, view.width // (2 if sparse else 3)
            )
            pen = QPen(colour_of(name, 1 if bright else 0.3), 1)
            pen.setStyle(Qt.PenStyle.DashLine if name.startswith(PARTNER) and sparse else Qt.PenStyle.SolidLine)
            painter.setPen(pen)
            # Smooth lines are slow to paint where they are dense.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, sparse and bright)
            painter.drawPolyline(polygon(view.x_of(ticks + each.start), self.y_of(values.astype(np.float64))))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for handle in self._handles():
            painter.setPen(QColor(TEXT))
            painter.setBrush(QColor(WELL))
            painter.drawLine(handle.line)
            painter.drawEllipse(handle.line.p2(), 3, 3)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        in_view = {name: keys_in_view(layer, name, view) for name in self.scene.bright} if layer else {}
        self._keys_shown = sum(map(len, in_view.values())) <= _MOST_KEYS_SHOWN
        for name in sorted(in_view, key=self.scene.keys.__contains__) if layer and self._keys_shown else ():
            x, y = view.x_of(in_view[name][:, TICK] + layer.start), self.y_of(in_view[name][:, VALUE])  # type: ignore[union-attr]
            paint_keys(painter, in_view[name], x, y, colour_of(name), self.scene.keys.get(name))

    def _curves(self) -> list[tuple[Layer, str, bool]]:
        """Each with whether it is bright."""
        scene, layer = self.scene, self.scene.layer
        others = [each for each in (scene.take.audible if scene.take else ()) if each is not layer]
        whole = not layer or len(scene.rows) == len(layer.curves)  # a filter or a solo hides the other layers too
        listed = [(each, name) for each in others for name in each.channels if whole or name in scene.rows]
        listed += [(layer, name) for name in scene.rows if layer and name not in scene.bright]
        dim = [each for each in listed if channel_of(each[1]).group not in _FAMILIES_SHOWN_ONLY_IN_THEIR_LAYER]
        bright = [(layer, name) for name in scene.bright if layer]
        bright += [(scene.clip, name) for name in scene.clip.channels] if scene.clip else []
        return [(*each, False) for each in dim[-_MOST_DIM_CURVES:]] + [(*each, True) for each in bright]

    def _handles(self) -> Iterator[Handle]:
        """Of the chosen keys, on the sides where a curve bends."""
        layer, chosen = self.scene.layer, self.scene.keys
        if not (layer and self.shows_handles) or sum(map(len, chosen.values())) > _MOST_HANDLES:
            return
        for name, keys in rows_of(layer, chosen).items():
            for key in keys:
                before, after = (curve := layer.keyed[name]).neighbours(key[TICK])
                kinds = curve.key_at(before)[0, INTERPOLATION] if np.isfinite(before) else np.inf, key[INTERPOLATION]
                at = QPointF(self._view.x_of(float(key[TICK]) + layer.start), self.y_of(float(key[VALUE])))
                for outgoing, slope in enumerate((key[SLOPE_IN], key[SLOPE_OUT])):
                    if kinds[outgoing] <= Interpolation.BEZIER and (not outgoing or np.isfinite(after)):
                        angle = math.atan2(-slope * self.scale, self._view.scale)
                        arm = QPointF(math.cos(angle), math.sin(angle)) * _HANDLE_PIXELS * (2 * outgoing - 1)
                        yield Handle(name, key[TICK], bool(outgoing), QLineF(at, at + arm))

    def _paint_values(self, painter: QPainter) -> None:
        step = next((each for each in (0.01, 0.02, 0.05, 0.1, 0.25, 0.5) if each * self.scale >= 44), 1)
        painter.setFont(sized_font(10))
        for count in range(math.ceil(self._range[0] / step), math.floor(self._range[1] / step) + 1):
            y = self.y_of(float(value := count * step))
            painter.setPen(QColor(LINE).darker(100 if not count else 150))
            painter.drawLine(QLineF(LEFT, y, self.area.right(), y))
            painter.setPen(QColor(DIM))
            painter.drawText(QPointF(1, y + 4), f"{value:.2g}".replace("0.", "."))
