"""Where words and phonemes lie on the screen, and how they are drawn. The cost grows with the width alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from emoticon_app.speech.plain_terms import GROUPS, LETTERS
from emoticon_app.takes.words import PAUSE, Words
from emoticon_app.ui.timeline.time_view import TimeView
from emoticon_app.ui.widgets.theme import ACCENT, STAGE, TEXT, WELL, sized_font

ROW_HEIGHT = 17
_LEAST_PIXELS, _GRAB_PIXELS, _LETTER_PIXELS = 3, 4, 6
_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
_FROM_THE_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_WORD, _PLAIN, _VOWEL, _LIPS = map(QColor, ("#3d5484", "#39414f", "#3c5a57", "#7d4a55"))
_SHADES = {PAUSE: QColor(STAGE)} | {
    name: _LIPS if title == "Lips" else _VOWEL if "vowels" in title else _PLAIN
    for title, names in GROUPS.items()
    for name in names
}


class Hit(NamedTuple):
    """The edges of a word or a phoneme; or one edge, twice."""

    first: int
    last: int
    word: bool


@dataclass(frozen=True)
class WordRows:
    words: Words
    start: int  # of their layer
    view: TimeView

    @property
    def height(self) -> int:
        return ROW_HEIGHT * (1 + bool(self.words.texts))

    def tick_of(self, edge: int) -> float:
        return self.start + float(self.words.edges[edge])

    def x_of(self, edge: int) -> float:
        return self.view.x_of(self.tick_of(edge))

    def hit(self, at: QPointF) -> Hit | None:
        word = bool(self.words.texts) and at.y() < ROW_HEIGHT
        first, last = self._cells(np.array([at.x()]), word)[0].tolist()
        left, right = self.x_of(first), self.x_of(last)
        edge = first if at.x() - left < right - at.x() else last
        # The middle of a narrow one can still be picked.
        if abs(at.x() - self.x_of(edge)) <= min(_GRAB_PIXELS, (right - left) / 4):
            return Hit(edge, edge, word)
        return Hit(first, last, word) if left <= at.x() <= right and (self.words.text(first) or not word) else None

    def paint(self, painter: QPainter, chosen: int | None) -> None:
        painter.setPen(QColor(TEXT))
        if self.words.texts:
            painter.setFont(sized_font(11))
            for first, box in self._boxes(0, word=True):
                if text := self.words.text(first):
                    painter.fillRect(box, _WORD)
                    # As much of its start as fits.
                    if box.width() > _LETTER_PIXELS:
                        fits = painter.fontMetrics().horizontalAdvance(text) <= box.width()
                        painter.drawText(box, _CENTRED if fits else _FROM_THE_LEFT, text)
        painter.setFont(sized_font(10))
        widths = {name: painter.fontMetrics().horizontalAdvance(letters) for name, letters in LETTERS.items()}
        for first, box in self._boxes(self.height - ROW_HEIGHT, word=False):
            name = self.words.name(first)
            painter.fillRect(box, QColor(ACCENT) if first == chosen else _SHADES[name])
            if 0 < widths[name] <= box.width():
                painter.setPen(QColor(WELL if first == chosen else TEXT))
                painter.drawText(box, _CENTRED, LETTERS[name])

    def _boxes(self, top: int, *, word: bool) -> Iterator[tuple[int, QRect]]:
        """With the first edge of each. Of those that crowd into a few pixels, only one."""
        cells = self._cells(np.arange(0, self.view.width + _LEAST_PIXELS, _LEAST_PIXELS), word)
        cells = cells[np.diff(cells[:, 0], prepend=-1) > 0]
        spans = self.view.x_of(self.start + self.words.edges[cells]).clip(-2, self.view.width + 2).round().astype(int)
        for first, (left, right) in zip(cells[:, 0].tolist(), spans.tolist(), strict=True):
            yield first, QRect(left, top + 1, max(right - left - 1, 1), ROW_HEIGHT - 1)

    def _cells(self, columns: NDArray[np.number], word: bool) -> NDArray[np.intp]:
        """(column, first and last edge) of the nearest word or phoneme."""
        words, ticks = self.words, self.view.tick_at(0) - self.start + columns / self.view.scale
        places = (np.searchsorted(words.edges, ticks, "right") - 1).clip(0, len(words) - 1)
        if not word:
            return np.column_stack([places, places + 1])
        after = np.searchsorted(words.word_edges, places, "right")
        return np.column_stack([words.word_edges[after - 1], words.word_edges[after]])
