"""Russell's circumplex: valence to the right, arousal up, and a fading trail behind the face's place."""

import time
from collections import deque
from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QConicalGradient, QPainter, QPen, QRadialGradient

from emoticon_app.channels.events import Emit
from emoticon_app.channels.layout import columns_of
from emoticon_app.channels.names import Floats
from emoticon_app.emotion.circumplex import FEELINGS, Circumplex
from emoticon_app.takes.overview import CIRCUMPLEX_CHANNELS, circumplex_place
from emoticon_app.ui.widgets.playing.pad import Pad, draw_label
from emoticon_app.ui.widgets.theme import DIM, LINE, TEXT, WELL, colour_of, sized_font

_TRAIL_SECONDS = 1.8
_CHANNELS = columns_of(CIRCUMPLEX_CHANNELS)


class CircumplexPad(Pad):
    def __init__(self, emit: Emit, circumplex: Circumplex) -> None:
        super().__init__("circumplex", emit)
        self._circumplex = circumplex
        self._trail = deque([(0.0, 0.0, 0.0)], maxlen=240)
        self._path: list[list[float]] = []
        self._fading = QTimer(self, singleShot=True, interval=50)
        self._fading.timeout.connect(self.update)

    def values_at(self, x: float, y: float) -> Mapping[str, float]:
        return {"valence": x, "arousal": y}

    def show_channels(self, own: Floats) -> None:
        """Where the face is, whatever put it there."""
        place = (
            circumplex_place(own[_CHANNELS], [self._circumplex.anchors[feeling] for feeling in FEELINGS[:-1]])
            .round(3)
            .tolist()
        )
        if tuple(place) != self._trail[-1][1:]:
            self._trail.append((time.monotonic(), place[0], place[1]))
            self._at_leisure.ask()

    def show_path(self, path: Floats | None) -> None:
        """The take's, over the time that the timeline shows."""
        self._path = [] if path is None else path.tolist()
        self._pictures.pop("paint_face", None)
        self.update()

    def paint_face(self, painter: QPainter) -> None:
        centre, radius = self.to_pixels(0, 0), self.radius
        hues = QConicalGradient(centre, first := self._circumplex.anchors["joy"])
        for feeling, degrees in self._circumplex.anchors.items():
            hues.setColorAt((degrees - first) % 360 / 360, colour_of(feeling, 0.16 if feeling == "sleepy" else 0.42))
        hues.setColorAt(1, colour_of("joy", 0.42))
        calm = QRadialGradient(centre, radius)
        calm.setStops([(0.1, QColor(WELL)), (1, QColor(16, 18, 22, 0))])
        painter.setPen(Qt.PenStyle.NoPen)
        for brush in (QColor(WELL), hues, calm):
            painter.setBrush(brush)
            painter.drawEllipse(centre, radius, radius)
        painter.setPen(QColor(LINE))
        for degrees in (0, 90):
            painter.drawLine(self.polar(0.5, degrees), self.polar(-0.5, degrees))
        painter.setPen(QPen(colour_of("valence", 0.4), 1))
        painter.drawPolyline([self.to_pixels(*point) for point in self._path])

    def paint_words(self, painter: QPainter) -> None:
        radius = self.radius
        painter.setFont(sized_font(max(round(radius / 12.5), 8)))
        painter.setPen(QColor(DIM))
        draw_label(painter, self.to_pixels(0.27, -0.06), "valence")
        draw_label(painter, self.to_pixels(-0.06, 0.27), "arousal", 90)
        painter.setPen(QColor(TEXT))
        for word, degrees in self._circumplex.words.items():
            half_length = painter.fontMetrics().horizontalAdvance(word) / 2 / radius
            draw_label(painter, self.polar(0.96 - half_length, degrees), word, degrees)

    def paint_state(self, painter: QPainter) -> None:
        now = time.monotonic()
        for (_, *start), (when, *end) in pairwise(self._trail):
            if (fresh := 1 - (now - when) / _TRAIL_SECONDS) > 0:
                painter.setPen(QPen(colour_of("valence", 0.8 * fresh), 1 + 2 * fresh, c=Qt.PenCapStyle.FlatCap))
                painter.drawLine(self.to_pixels(*start), self.to_pixels(*end))
        if now - self._trail[-1][0] < _TRAIL_SECONDS:
            self._fading.start()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(TEXT))
        painter.drawEllipse(self.to_pixels(*self._trail[-1][1:]), 3, 3)
