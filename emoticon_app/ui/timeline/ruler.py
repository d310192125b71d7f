"""Frames or timecode along the top of the timeline, at the take's own rate."""

import math
from fractions import Fraction

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from emoticon_app.channels.ticks import TICK_RATE, timecode
from emoticon_app.ui.timeline.time_view import TimeView
from emoticon_app.ui.widgets.theme import DIM, LINE, PANEL, STAGE, TEXT, WELL, sized_font

HEIGHT = 20
_SECONDS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600)
_FRAMES = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 5))
_LEAST_FRAME_PIXELS = 5


def frame_of(tick: float, rate: Fraction) -> int:
    return round(tick * float(rate) / TICK_RATE)


def paint_ruler(painter: QPainter, view: TimeView, height: int, rate: Fraction, first_frame: int | None) -> None:
    """With a faint line down the timeline from each label. Without a `first_frame`, in timecode from 0."""
    in_frames, offset = first_frame is not None, first_frame or 0
    frame, second = float(TICK_RATE / rate), round(rate)
    counts = [*(count for count in range(1, second) if second % count == 0), *(second * each for each in _SECONDS)]
    least = (56 if in_frames else 90) / (frame * view.scale)
    step = next((count for count in (_FRAMES if in_frames else counts) if count >= least), counts[-1])
    first, last = max(view.tick_at(0) / frame, 0), view.last / frame
    painter.fillRect(0, 0, view.width, HEIGHT, QColor(PANEL))
    painter.setFont(sized_font(10))
    if frame * view.scale >= _LEAST_FRAME_PIXELS:
        painter.setPen(QColor(LINE))
        places = [view.x_of(each * frame) for each in range(math.ceil(first), int(last) + 1)]
        painter.drawLines([QLineF(x, HEIGHT - 4, x, HEIGHT - 1) for x in places])
    for number in range(math.ceil((first + offset) / step) * step - offset, int(last) + 1, step):
        x = view.x_of(number * frame)
        painter.setPen(QColor(STAGE).lighter(125))
        painter.drawLine(QLineF(x, HEIGHT, x, height))
        painter.setPen(QColor(DIM))
        painter.drawLine(QLineF(x, HEIGHT - 7, x, HEIGHT - 1))
        painter.drawText(
            QPointF(x + 3, HEIGHT - 7), str(number + offset) if in_frames else timecode(number * frame, rate)
        )


def paint_playhead(painter: QPainter, x: float, height: int, label: str) -> None:
    painter.setPen(QColor(TEXT))
    painter.drawLine(QLineF(x, 0, x, height))
    if label:
        painter.setFont(sized_font(10, bold=True))
        width = painter.fontMetrics().horizontalAdvance(label) + 8
        painter.fillRect(flag := QRectF(x - width / 2, 1, width, 14), QColor(TEXT))
        painter.setPen(QColor(WELL))
        painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, label)
