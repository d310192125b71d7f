"""Live action units: a bar for each, its upper half the left side and its lower half the right."""

import math

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from emoticon_app.channels.names import UNIT_TITLES, UNITS, Floats
from emoticon_app.ui.widgets.leisure import LeisurelyRepaint
from emoticon_app.ui.widgets.theme import ACCENT, DIM, TEXT, WELL, sized_font

_BAR_WIDTH, _LEAST_CELL_WIDTH = 40, 160


class Meters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lengths = np.zeros((len(UNITS), 2), int)
        self._at_leisure = LeisurelyRepaint(self)
        self.setMinimumSize(2 * _LEAST_CELL_WIDTH, 120)
        self.setAccessibleName("Action units")
        self._cells = self._lay_out()

    def show_units(self, units: Floats) -> None:
        lengths = (units * _BAR_WIDTH).round().astype(int)
        relabelled = lengths.any(axis=1) != self._lengths.any(axis=1)
        for unit in np.flatnonzero((lengths != self._lengths).any(axis=1)).tolist():
            cell = self._cells[unit]
            bar = QRect(cell.topLeft(), QSize(_BAR_WIDTH, cell.height()))
            self._at_leisure.ask(cell if relabelled[unit] else bar)
        self._lengths = lengths

    def channels_at(self, point: QPoint) -> list[str]:
        under = [unit for place, unit in enumerate(UNITS) if self._cells[place].contains(point)]
        return [f"{unit}{side}" for unit in under for side in ("", ".left", ".right")]

    def sizeHint(self) -> QSize:
        return QSize(520, 150)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(sized_font(10))
            region = event.region()
            for unit, (name, title) in enumerate(UNIT_TITLES.items()):
                if not region.intersects(cell := self._cells[unit]):
                    continue
                x, y = cell.x(), cell.center().y() - 3
                painter.fillRect(x, y, _BAR_WIDTH, 8, QColor(WELL))
                for side, length in enumerate(self._lengths[unit].tolist()):
                    painter.fillRect(x, y + 4 * side, length, 4, QColor(ACCENT))
                if region.intersects(label := cell.adjusted(_BAR_WIDTH + 5, 0, 0, 0)):
                    painter.setPen(QColor(TEXT if self._lengths[unit].any() else DIM))
                    painter.drawText(label, Qt.AlignmentFlag.AlignVCenter, f"{name[2:]} {title}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._cells = self._lay_out()

    def _lay_out(self) -> list[QRect]:
        columns = max(self.width() // _LEAST_CELL_WIDTH, 1)
        rows = math.ceil(len(UNITS) / columns)
        width, height = (self.width() - 10) // columns, min((self.height() - 4) // rows, 22)
        return [QRect(8 + unit // rows * width, unit % rows * height, width - 2, height) for unit in range(len(UNITS))]
