"""One strip of the on-screen mixer: the desk's value as a cap, and what reaches the face as a glow."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from emoticon_app.channels.events import Emit, SetDesk
from emoticon_app.channels.table import channel_of
from emoticon_app.ui.widgets.theme import ACCENT, DIM, LINE, STAGE, TEXT, WELL, colour_of, sized_font

_CAP_HEIGHT = 22
_KEY_STEPS = {Qt.Key.Key_Up: 0.02, Qt.Key.Key_Down: -0.02, Qt.Key.Key_PageUp: 1 / 3, Qt.Key.Key_PageDown: -1 / 3}


class Fader(QWidget):
    def __init__(self, channel: str, key: str, emit: Emit) -> None:
        super().__init__()
        self.channel, self._key, self._emit = channel, key, emit
        self.value = channel_of(channel).rest
        self._level, self._ghost = 0.0, -1.0
        self._grip: float | None = None
        self.setMinimumSize(38, 110)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(f"{channel} fader")
        self.setToolTip(
            f"{channel.capitalize()}. Double-click resets it." + (f" Key {key} plays it too." if key else "")
        )

    def show_state(self, value: float, level: float, ghost: float) -> None:
        state = (value if self._grip is None else self.value, level, -1.0 if math.isnan(ghost) else ghost)
        if state != (self.value, self._level, self._ghost):
            self.value, self._level, self._ghost = state
            self.update()

    def height_of(self, value: float) -> float:
        top, bottom = 36, self.height() - 38
        return bottom + (top - bottom) * value

    def sizeHint(self) -> QSize:
        return QSize(56, 280)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            # Taking the cap off-centre must not make the face jump.
            off_cap = event.position().y() - self.height_of(self.value)
            self._grip = off_cap if abs(off_cap) <= _CAP_HEIGHT / 2 else 0.0
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._set((self.height_of(0) - event.position().y() + self._grip) / (self.height_of(0) - self.height_of(1)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._set(channel_of(self.channel).rest)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._set(self.value + event.angleDelta().y() / 120 * 0.04)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _KEY_STEPS.get(Qt.Key(event.key())):
            self._set(self.value + step)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, middle = colour_of(self.channel), self.width() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(ACCENT) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(STAGE))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(QColor(LINE))
            for third in range(4):
                y = round(self.height_of(third / 3)) + 0.5
                painter.drawLine(QPointF(middle - 15, y), QPointF(middle + 15, y))
            for shade, value in ((QColor(WELL), 1.0), (colour_of(self.channel, 0.14), 1.0), (colour, self._level)):
                if value > 0.002:
                    painter.setPen(QPen(shade, 9, c=Qt.PenCapStyle.RoundCap))
                    painter.drawLine(QPointF(middle, self.height_of(0)), QPointF(middle, self.height_of(value)))
            if self._ghost >= 0 and abs(self._ghost - self.value) > 0.02:
                painter.setPen(QPen(QColor(TEXT), 1, Qt.PenStyle.DashLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self._cap(self._ghost), 4, 4)
            self._paint_cap(painter, colour)
            self._paint_text(painter, colour)

    def _cap(self, value: float) -> QRectF:
        return QRectF(self.width() / 2 - 16, self.height_of(value) - _CAP_HEIGHT / 2, 32, _CAP_HEIGHT)

    def _paint_cap(self, painter: QPainter, colour: QColor) -> None:
        cap = self._cap(self.value)
        painter.setPen(QColor("#585f6e"))
        painter.setBrush(QColor("#3a3f4b"))
        painter.drawRoundedRect(cap, 4, 4)
        painter.fillRect(cap.adjusted(3, _CAP_HEIGHT / 2 - 1.5, -3, 1.5 - _CAP_HEIGHT / 2), colour)

    def _paint_text(self, painter: QPainter, colour: QColor) -> None:
        painter.setFont(font := sized_font(11))
        painter.setPen(QColor(DIM))
        painter.drawText(QRectF(6, 4, 20, 16), Qt.AlignmentFlag.AlignVCenter, self._key)
        painter.setPen(QColor(TEXT if self._level > 0.005 else DIM))
        reading = QRectF(0, 4, self.width() - 6, 16)
        painter.drawText(reading, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, f"{self._level:.0%}")
        font.setStretch(min(100, int(100 * (self.width() - 4) / painter.fontMetrics().horizontalAdvance(self.channel))))
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(QRectF(0, self.height() - 22, self.width(), 18), Qt.AlignmentFlag.AlignCenter, self.channel)

    def _set(self, value: float) -> None:
        self.value = min(max(value, 0), 1)
        self._emit(SetDesk(self.channel, self.value))
        self.update()
