"""Plutchik's flower: neutral at the centre, three named rings outward, dyads between the petals."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF, QRegion, QResizeEvent

from emoticon_app.channels.events import Contribute, Emit
from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.emotion import plutchik
from emoticon_app.ui.widgets.playing.pad import Pad, draw_label
from emoticon_app.ui.widgets.playing.word_list import WordList
from emoticon_app.ui.widgets.theme import DIM, PANEL, TEXT, WELL, colour_of, sized_font

_RING_ALPHAS = (0.16, 0.27, 0.4)


class Flower(Pad):
    def __init__(self, emit: Emit) -> None:
        super().__init__("flower", emit)
        self._emotions = np.zeros(len(EMOTIONS), np.float32)
        self._petal_bounds: dict[float, QRect] = {}
        self._exposed = QRegion()
        self.words = WordList(self, self._play_word)
        self.words.move(2, 2)

    def values_at(self, x: float, y: float) -> Mapping[str, float]:
        return plutchik.flower_mix(x, y)

    def show_emotions(self, emotions: Floats) -> None:
        if not np.array_equal(emotions, self._emotions):
            for degrees in np.compress(emotions != self._emotions, plutchik.PETAL_DEGREES).tolist():
                self._at_leisure.ask(self._bounds(degrees))
            self._emotions = emotions

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._petal_bounds.clear()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._exposed = event.region()
        super().paintEvent(event)

    def paint_face(self, painter: QPainter) -> None:
        radii = plutchik.RING_RADII
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(WELL))
        painter.drawEllipse(self.to_pixels(0, 0), self.radius, self.radius)
        painter.setPen(QPen(QColor(PANEL), 1))
        for emotion, degrees in zip(EMOTIONS, plutchik.PETAL_DEGREES, strict=True):
            for ring, alpha in enumerate(_RING_ALPHAS):
                painter.setBrush(colour_of(emotion, alpha))
                painter.drawPolygon(self._petal(degrees, radii[ring], radii[ring + 1]))

    def paint_state(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for emotion, degrees, strength in zip(EMOTIONS, plutchik.PETAL_DEGREES, self._emotions, strict=True):
            if strength > 0.005 and self._exposed.intersects(self._bounds(degrees)):
                reach = float(np.interp(strength, plutchik.RING_INTENSITIES, plutchik.RING_RADII))
                painter.setBrush(colour_of(emotion, 0.42))
                painter.drawPolygon(self._petal(degrees, plutchik.RING_RADII[0], reach))

    def paint_words(self, painter: QPainter) -> None:
        size = max(round(self.radius / 14), 7)
        for emotion, degrees, dyad in zip(EMOTIONS, plutchik.PETAL_DEGREES, plutchik.DYADS, strict=False):
            mild, basic, intense = plutchik.INTENSITY_NAMES[emotion]
            for word, at, across, room in ((mild, 0.29, 0, 0.36), (basic, 0.59, 90, 0.46), (intense, 0.82, 90, 0.44)):
                painter.setPen(QColor(TEXT))
                self._fit(painter, word, size + (word == basic), room)
                draw_label(painter, self.polar(at, degrees), word, degrees + across)
            painter.setPen(QColor(DIM))
            self._fit(painter, dyad, size, 0.56)
            draw_label(painter, self.polar(0.945, degrees - 22.5), dyad, degrees + 67.5)

    def _play_word(self, word: str) -> None:
        self._move_to(0, 0)
        self._emit(Contribute(self._source, plutchik.WORDS[word], parked=True))

    def _fit(self, painter: QPainter, word: str, size: int, room: float) -> None:
        font = sized_font(size)
        painter.setFont(font)
        font.setStretch(min(100, round(100 * room * self.radius / painter.fontMetrics().horizontalAdvance(word))))
        painter.setFont(font)

    def _bounds(self, degrees: float) -> QRect:
        if degrees not in self._petal_bounds:
            whole = self._petal(degrees, plutchik.RING_RADII[0], plutchik.RING_RADII[-1])
            self._petal_bounds[degrees] = whole.boundingRect().toAlignedRect().adjusted(-1, -1, 1, 1)
        return self._petal_bounds[degrees]

    def _petal(self, degrees: float, inner: float, outer: float) -> QPolygonF:
        """The petal between two radii. It fills its sector, then rounds off to leave room for the dyads."""
        radii = inner + (outer - inner) * np.sin(np.linspace(0, np.pi / 2, 24))
        half = 22.5 * np.sqrt(1 - np.clip((radii - 0.68) / (plutchik.RING_RADII[-1] - 0.68), 0, 1) ** 2.2)
        across = np.linspace(-1, 1, 9)
        lengths = np.concatenate([radii, np.full(9, outer), radii[::-1], np.full(9, inner)]) * self.radius
        angles = np.radians(degrees + np.concatenate([-half, half[-1] * across, half[::-1], -half[0] * across]))
        xs, ys = self.width() / 2 + lengths * np.cos(angles), self.height() / 2 - lengths * np.sin(angles)
        return QPolygonF(list(map(QPointF, xs.tolist(), ys.tolist())))
