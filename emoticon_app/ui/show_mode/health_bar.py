"""The top of the screen: a light for each device and output, and the clock."""

import time
from collections.abc import Callable

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter

from emoticon_app.ui.show_mode.board import AMBER, CENTRE, GAP, RED, RIGHT, Board, fill, width_of, write
from emoticon_app.ui.widgets.theme import COLOURS, DIM, PANEL
from emoticon_app.workspace.show.health import Health

_CLOCK, _LEAVE, _WIDEST_LIGHT = 170, 110, 300


class HealthBar(Board):
    def __init__(self, health: Health, leave: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Devices and outputs")
        self._health, self._leave = health, leave
        self._seconds = QTimer(self, interval=1000)
        self._seconds.timeout.connect(self.update)
        self.repaint_for(lambda: health.lights, health.changed)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._seconds.start() if in_view else self._seconds.stop()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        area = area.adjusted(GAP, GAP, -GAP, -GAP)
        self.paint_button(painter, area.adjusted(area.width() - _LEAVE, 0, 0, 0), "Leave", self._leave)
        write(painter, area.adjusted(0, 0, -_LEAVE - 16, 0), time.strftime("%H:%M:%S"), 32, align=RIGHT)
        lights, room = self._health.lights, area.adjusted(0, 0, -_LEAVE - _CLOCK - 30, 0)
        titles = [("✕ " if light.problem else "● ") + light.name for light in lights]
        widths = [min(width_of(painter, title, 24) + 24, _WIDEST_LIGHT) for title in titles]
        squeeze, left = min(1, (room.width() - GAP * len(lights)) / (sum(widths) or 1)), room.left()
        for light, title, width in zip(lights, titles, widths, strict=True):
            tile = QRectF(left, room.top(), width * squeeze, room.height())
            fill(painter, tile, RED if light.problem else PANEL)
            ink = "white" if light.problem else AMBER if light.doubtful else COLOURS["trust"]
            write(painter, tile.adjusted(4, 0, -4, 0), title, max(round(24 * squeeze), 16), ink, CENTRE)
            left = tile.right() + GAP
        if not lights:
            write(painter, room.adjusted(8, 0, 0, 0), "No controller and no output", 24, DIM)
