"""The eight emotions as level faders, and the gestures as pads."""

import math
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.ui.show_mode.board import CENTRE, GAP, TILE, Board, columns, fill, write, write_to_fit
from emoticon_app.ui.widgets.theme import ACCENT, COLOURS, DIM, TEXT, colour_of
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.gestures import Gestures

_HOLDER = "pad in show mode"
_DEAD_ENDS = 0.1  # of a fader's width, so that a hurried click reaches nothing and full
_PADS_A_ROW = 14


class EmotionFaders(Board):
    def __init__(self, console: Console) -> None:
        super().__init__()
        self.setAccessibleName("Emotions")
        self._console, self._held = console, ""
        self.repaint_for(self._levels, console.moved)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        tiles = columns(area.adjusted(GAP, GAP, -GAP, 0), len(EMOTIONS))
        for key, (emotion, tile, level) in enumerate(zip(EMOTIONS, tiles, self._levels(), strict=True), 1):
            fill(painter, tile, colour_of(emotion, 0.14))
            for shade, ink, share in ((None, COLOURS[emotion], 1.0), (COLOURS[emotion], "black", level)):
                painter.setClipRect(QRectF(tile.left(), tile.top(), tile.width() * share, tile.height()))
                if shade:
                    fill(painter, tile, shade)
                write(painter, QRectF(tile.left() + 6, tile.top(), 20, 20), str(key), 15, ink)
                write_to_fit(painter, tile.adjusted(4, 8, -4, 0), emotion, range(16, 25), ink, CENTRE)
            painter.setClipping(False)
            self.buttons[emotion] = tile, partial(setattr, self, "_held", emotion)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            tile = self.buttons[self._held][0]
            across = ((self.place_of(event).x() - tile.left()) / tile.width() - _DEAD_ENDS) / (1 - 2 * _DEAD_ENDS)
            self._console.play(SetDesk(self._held, min(max(across, 0), 1)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = ""

    def _levels(self) -> list[float]:
        now = self._console.snapshot
        return [round(now.value(now.focused(emotion)), 2) for emotion in EMOTIONS]


class GestureBoard(Board):
    def __init__(self, gestures: Gestures) -> None:
        super().__init__()
        self.setAccessibleName("Gestures")
        self._gestures = gestures
        self.repaint_for(self._playing, gestures.console.moved, gestures.changed)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        playing, keys = self._playing(), {name: key for key, name in self._gestures.shortcuts.items()}
        rows = math.ceil(len(playing) / _PADS_A_ROW)
        first = QRectF(GAP, GAP, area.width() - 2 * GAP, (area.height() - GAP) / rows - GAP)
        across = columns(first, math.ceil(len(playing) / rows))
        pads = [pad.translated(0, row * (first.height() + GAP)) for row in range(rows) for pad in across]
        for (name, lit), pad in zip(playing.items(), pads, strict=False):
            fill(painter, pad, ACCENT if lit else TILE)
            keyed = 20 * (rows == 1)
            title, ink = self._gestures.title_of(name), "black" if lit else TEXT
            write_to_fit(painter, pad.adjusted(3, 0, -3, -keyed), title, range(12, 23), ink, CENTRE)
            if keyed:
                foot = QRectF(pad.left(), pad.bottom() - keyed - 3, pad.width(), keyed)
                write(painter, foot, keys.get(name, ""), 16, "black" if lit else DIM, CENTRE)
            self.buttons[name] = pad, partial(self._gestures.press, name, _HOLDER)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gestures.release(_HOLDER)

    def _playing(self) -> dict[str, bool]:
        return {name: self._gestures.is_playing(name) for name in self._gestures.tables}
