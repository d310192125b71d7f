"""Plutchik's flower: neutral at the centre, three named rings outward, dyads between the petals."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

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
        self.words = WordList(self, self._play_word)
        self.words.move(2, 2)

    def values_at(self, x: float, y: float) -> Mapping[str, float]:
        return plutchik.flower_mix(x, y)

    def show_emotions(self, emotions: Floats) -> None:
        if not np.array_equal(emotions, self._emotions):
            self._emotions = emotions
            self.update()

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
            if strength > 0.005:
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

    def _petal(self, degrees: float, inner: float, outer: float) -> QPolygonF:
        """The petal between two radii. It fills its sector, then rounds off to leave room for the dyads."""
        radii = inner + (outer - inner) * np.sin(np.linspace(0, np.pi / 2, 24))
        half = 22.5 * np.sqrt(1 - np.clip((radii - 0.68) / (plutchik.RING_RADII[-1] - 0.68), 0, 1) ** 2.2)
        across = np.linspace(-1, 1, 9)
        lengths = np.concatenate([radii, np.full(9, outer), radii[::-1], np.full(9, inner)]) * self.radius
        angles = np.radians(degrees + np.concatenate([-half, half[-1] * across, half[::-1], -half[0] * across]))
        xs, ys = self.width() / 2 + lengths * np.cos(angles), self.height() / 2 - lengths * np.sin(angles)
        return QPolygonF(list(map(QPointF, xs.tolist(), ys.tolist())))
