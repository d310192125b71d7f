"""Markers, clips and blinks, painted over the curves. Only what is in view costs anything."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.takes.blinks import Blink, blinks_in
from emoticon_app.takes.take import Clip, Marker, Take
from emoticon_app.ui.timeline.time_view import TimeView
from emoticon_app.ui.widgets.theme import ACCENT, DIM, TEXT, WELL, sized_font

LANE_HEIGHT = 15
_MARKER_PIXELS, _LEAST_LABEL_PIXELS = 4, 14
_LANES, _LEAST_CLIP_PIXELS = 3, 7
_LONGEST_VIEW_WITH_BLINKS = 90 * TICK_RATE


class Bar(NamedTuple):
    area: QRectF
    piece: Clip | Blink


class Overlay:
    def __init__(self, view: TimeView) -> None:
        self._view = view
        self._source: tuple[Marker, ...] = ()
        self._markers: list[Marker] = []
        self.lines: list[tuple[float, str]] = []
        self.bars: list[Bar] = []
        self._area = QRectF()

    def lay_out(self, take: Take | None, area: QRectF, chosen_clip: int, *, with_blinks: bool) -> None:
        if (markers := take.markers if take else ()) is not self._source:
            self._source, self._markers = markers, sorted(markers, key=lambda marker: marker.tick)
        view, self._area, self.lines, self.bars = self._view, area, [], []
        tick = view.first
        while (place := bisect_left(self._markers, tick, key=lambda marker: marker.tick)) < len(self._markers):
            if (marker := self._markers[place]).tick > view.last:
                break
            self.lines.append((view.x_of(float(marker.tick)), marker.text))
            tick = marker.tick + _MARKER_PIXELS / view.scale
        if take:
            self._lay_out_pieces(take, chosen_clip, with_blinks and view.last - view.first <= _LONGEST_VIEW_WITH_BLINKS)

    def bar_at(self, pixel: QPointF) -> Bar | None:
        return next((bar for bar in reversed(self.bars) if bar.area.adjusted(-2, 0, 2, 0).contains(pixel)), None)

    def paint(self, painter: QPainter, chosen_clip: int, chosen_blink: Blink | None, markers_top: float) -> None:
        area = self._area
        painter.setFont(sized_font(11))
        ends = [x for x, _ in self.lines[1:]] + [area.right()]
        crowded = len(self.lines) > area.width() / _LEAST_LABEL_PIXELS
        painter.setPen(QPen(QColor(DIM), 1, Qt.PenStyle.SolidLine if crowded else Qt.PenStyle.DotLine))
        painter.drawLines(
            [QLineF(x, area.top(), x, area.top() + 6 if crowded else area.bottom()) for x, _ in self.lines]
        )
        painter.setPen(QColor(TEXT))
        for (x, text), end in zip(self.lines, ends, strict=False):
            _label(painter, QRectF(x + 3, markers_top, end - x - 4, LANE_HEIGHT), text)
        for bar, piece in self.bars:
            if isinstance(piece, Blink):
                chosen, colour, words = piece == chosen_blink, "#39414f", []
            else:
                settings = (("gain", piece.gain), ("speed", piece.speed))
                words = [piece.name, *(f"{name} {value:.3g}" for name, value in settings if value != 1)]
                chosen, colour = piece.id == chosen_clip, "#3d5484"
            painter.fillRect(bar.adjusted(0, 1, -1, 0), QColor(ACCENT if chosen else colour))
            painter.setPen(QColor(WELL if chosen else TEXT))
            _label(painter, bar.intersected(area).adjusted(3, 0, -1, 0), ", ".join(words))
            if isinstance(piece, Blink):
                _shut_eye(painter, bar)

    def _lay_out_pieces(self, take: Take, chosen_clip: int, with_blinks: bool) -> None:
        """Along the bottom; those that overlap go on lanes above."""
        view = self._view
        pieces: list[tuple[int, int, Clip | Blink]] = []
        for layer in take.audible:
            clips = layer.clips_during(view.first - layer.start, view.last - layer.start) if layer.clips else []
            if len(clips) > view.width / _LEAST_CLIP_PIXELS:
                cells = np.array([clip.start for clip in clips]) * view.scale // _LEAST_CLIP_PIXELS
                clips = [clips[place] for place in np.unique(cells, return_index=True)[1]]
            pieces += [(layer.start + clip.start, layer.start + clip.end, clip) for clip in clips]
        pieces += (
            [(each.start, each.end, each) for each in blinks_in(take, view.first, view.last)] if with_blinks else []
        )
        free_from = [float("-inf")] * _LANES
        for start, end, piece in sorted(pieces, key=lambda each: each[0]):
            left, right = view.x_of(float(start)), view.x_of(float(end))
            lane = next((lane for lane, x in enumerate(free_from) if x <= left + 1), None)
            if lane is not None or right - left > _LEAST_CLIP_PIXELS or getattr(piece, "id", None) == chosen_clip:
                lane, width = _LANES - 1 if lane is None else lane, max(right - left, _LEAST_CLIP_PIXELS)
                top, free_from[lane] = self._area.bottom() - (lane + 1) * LANE_HEIGHT - 1, left + width
                self.bars.append(Bar(QRectF(left, top, width, LANE_HEIGHT), piece))


def _label(painter: QPainter, area: QRectF, text: str) -> None:
    if area.width() >= _LEAST_LABEL_PIXELS:
        fitted = painter.fontMetrics().elidedText(text[:200], Qt.TextElideMode.ElideRight, int(area.width()))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, fitted)


def _shut_eye(painter: QPainter, bar: QRectF) -> None:
    middle, half = bar.center() - QPointF(0.5, 2), min(bar.width() / 2 - 1.5, 5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.drawArc(QRectF(middle.x() - half, middle.y() - 3.5, 2 * half, 7), 0, -180 * 16)
    painter.drawLines(
        [QLineF(middle + QPointF(x * half, 3), middle + QPointF(1.4 * x * half, 6)) for x in (-0.6, 0, 0.6)]
    )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
