"""Draws a take's curves, keys, pieces and sound, at a cost that does not grow with its length."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import DEFAULT_RATE
from emoticon_app.takes.curves import Sampled
from emoticon_app.takes.key_sets import extent, rows_of
from emoticon_app.takes.overview import curve_outline
from emoticon_app.takes.take import Span
from emoticon_app.ui.timeline import ruler
from emoticon_app.ui.timeline.dope_sheet import DopeSheet
from emoticon_app.ui.timeline.drawing import Scene, polygon
from emoticon_app.ui.timeline.graph import Graph
from emoticon_app.ui.timeline.overlay import LANE_HEIGHT, Overlay
from emoticon_app.ui.timeline.time_view import TimeView
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.ui.widgets.theme import ACCENT, LINE, WELL, colour_of
from emoticon_app.workspace.takes.selection import Selection

_WAVE, _WAVE_HEIGHT = "#39414f", 28
_PLAYHEAD_REACH = 32  # pixels to either side, for its label


class TakePlot(QWidget):
    """Small, it is a graph with the sound behind it. As the curve editor, the sound and the pieces have own lanes."""

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.view, self._selection = (view := TimeView()), selection
        self.graph, self.dope_sheet, self.overlay = Graph(view), DopeSheet(view), Overlay(view)
        self.sheet: Graph | DopeSheet = self.graph
        self.editing = self.in_frames = False
        self.rate, self.scene = DEFAULT_RATE, Scene()
        self.box: QRectF | None = None
        self._sound: Sampled | None = None
        self._span: Span | None = None
        self._position = 0
        self._picture: QPixmap | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Timeline")
        self.setMinimumWidth(200)
        listen(self, view.moved, self.redraw)

    @property
    def stale(self) -> bool:
        return self._picture is None

    def show_scene(self, scene: Scene) -> None:
        self.scene = self.graph.scene = self.dope_sheet.scene = scene
        self.view.length = max(scene.take.length if scene.take else 0, scene.layer.end if scene.layer else 0)
        self.redraw()

    def show_sound(self, peaks: Floats | None) -> None:
        self._sound = None if peaks is None else Sampled(peaks)
        self.redraw()

    def show_span(self, span: Span | None) -> None:
        self._span = span
        self.redraw()

    def show_position(self, tick: int, *, follow: bool) -> None:
        before, self._position = self._position, tick
        if follow:
            self.view.follow(tick)
        places = {round(self.view.x_of(float(each))) for each in (before, tick)}
        if len(places) > 1 or (self.editing and tick != before):
            for x in places:
                if -_PLAYHEAD_REACH < x < self.width() + _PLAYHEAD_REACH:
                    self.update(QRect(x - _PLAYHEAD_REACH, 0, 2 * _PLAYHEAD_REACH, self.height()))

    def fit(self) -> None:
        """The chosen keys, if there are several, or else the whole take."""
        layer, chosen, self.graph.chosen_range = self.scene.layer, self.scene.keys, None
        first, last = extent(chosen) if chosen else (0, 0)
        if layer and last > first:
            self.view.show(layer.start + first - 0.15 * (last - first), layer.start + last + 0.15 * (last - first))
            values = np.concatenate([keys[:, 1] for keys in rows_of(layer, chosen).values()])
            self.graph.chosen_range = values.min() - 0.05, values.max() + 0.05
        else:
            self.view.fit()
        self.redraw()

    def zoom(self, factor: float) -> None:
        self.view.zoom(factor, min(max(self._position, self.view.first), self.view.last))

    def pixel_of(self, tick: float, value: float) -> QPointF:
        self._painted()
        return QPointF(self.view.x_of(float(tick)), self.graph.y_of(float(value)))

    def redraw(self) -> None:
        self._picture = None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.width = self.width()
        self.view.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = self._painted()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            label = str(self._first_frame + ruler.frame_of(self._position, self.rate)) * self.editing
            ruler.paint_playhead(painter, round(self.view.x_of(float(self._position))), self.height(), label)
            if self.box is not None:
                painter.setPen(QPen(QColor(ACCENT), 1, Qt.PenStyle.DashLine))
                painter.setBrush(colour_of("", 0.08))
                painter.drawRect(self.box)

    @property
    def _first_frame(self) -> int:
        return self.scene.take.first_frame if self.scene.take else 0

    def _painted(self) -> QPixmap:
        """Everything but the playhead, so that playing paints next to nothing."""
        if self._picture is None or self._picture.devicePixelRatio() != self.devicePixelRatio():
            self._picture = QPixmap(self.size() * self.devicePixelRatio())
            self._picture.setDevicePixelRatio(self.devicePixelRatio())
            self._picture.fill(QColor(WELL))
            with QPainter(self._picture) as painter:
                self._paint(painter)
        return self._picture

    def _paint(self, painter: QPainter) -> None:
        view, whole = self.view, QRectF(0, ruler.HEIGHT, self.width(), self.height() - ruler.HEIGHT)
        wave = QRectF(0, whole.bottom() - _WAVE_HEIGHT, self.width(), _WAVE_HEIGHT) if self.editing else whole
        above = whole.adjusted(0, 0, 0, -_WAVE_HEIGHT * (self.editing and self._sound is not None))
        self.overlay.lay_out(self.scene.take, above, self.scene.clip_id, with_blinks=self.editing)
        self.sheet.area = above.adjusted(0, 0, 0, -LANE_HEIGHT * self.editing)
        self.graph.shows_handles = self.editing
        ruler.paint_ruler(painter, view, self.height(), self.rate, self._first_frame if self.in_frames else None)
        if self._span:
            left, right = (min(max(view.x_of(float(tick)), -1), self.width() + 1) for tick in self._span)
            painter.setPen(QColor(ACCENT))
            painter.setBrush(colour_of("", 0.1))
            painter.drawRect(QRectF(left, -1, right - left, self.height() + 2))
        if self._sound:
            self._paint_sound(painter, self._sound, wave)
        painter.setClipRect(self.sheet.area)
        self.sheet.paint(painter)
        painter.setClipRect(above)
        if self.editing:
            painter.setPen(QColor(LINE))
            painter.drawLine(self.sheet.area.bottomLeft(), self.sheet.area.bottomRight())
        # The dope sheet's top row is its fullest.
        markers_top = above.top() if self.sheet is self.graph else self.sheet.area.bottom() - LANE_HEIGHT
        self.overlay.paint(painter, self.scene.clip_id, self._selection.blink, markers_top)

    def _paint_sound(self, painter: QPainter, sound: Sampled, area: QRectF) -> None:
        view = self.view
        ticks, peaks = curve_outline(sound, len(sound.values), view.first, view.last, view.width)
        if len(ticks):
            x = np.arange(max(view.x_of(float(ticks[0])), 0), min(view.x_of(float(ticks[-1])), view.width))
            louder = np.maximum(peaks, np.roll(peaks, 1)) if view.scale < 1 else peaks
            half = np.interp(x, view.x_of(ticks), louder) * (area.height() / 2 - 1)
            painter.setPen(QColor(_WAVE).lighter(170 if self.editing else 100))
            painter.drawPolyline(polygon(np.repeat(x, 2), area.center().y() + np.column_stack([half, -half]).ravel()))
