"""A round surface played with the mouse. It holds its place until it is right-clicked."""

import math
from collections.abc import Callable, Mapping

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from emoticon_app.channels.events import Contribute, Emit
from emoticon_app.ui.widgets.leisure import LeisurelyRepaint
from emoticon_app.ui.widgets.theme import ACCENT, TEXT, WELL

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class Pad(QWidget):
    menu_wanted = Signal(QPoint)

    def __init__(self, source: str, emit: Emit) -> None:
        super().__init__()
        self._source, self._emit = source, emit
        self.point = self._other_point = self._left_at = (0.0, 0.0)
        self._following = False
        self._pictures: dict[str, QPixmap] = {}
        self._at_leisure = LeisurelyRepaint(self)
        self.setMinimumSize(170, 170)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName(source)
        self.setToolTip("Drag to play. Right-click returns to neutral.")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def values_at(self, x: float, y: float) -> Mapping[str, float]:
        raise NotImplementedError

    def paint_face(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_words(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_state(self, painter: QPainter) -> None:
        raise NotImplementedError

    @property
    def radius(self) -> float:
        return min(self.width(), self.height()) / 2 - 5

    def to_pixels(self, x: float, y: float) -> QPointF:
        half_width, half_height, radius = self.width() / 2, self.height() / 2, self.radius
        return QPointF(half_width + x * radius, half_height - y * radius)

    def polar(self, radius: float, degrees: float) -> QPointF:
        return self.to_pixels(radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)))

    def let_go(self) -> None:
        """Follows the engine, which has already cleared this source."""
        self.point = self._other_point = self._left_at = (0.0, 0.0)
        self.update()

    def show_place(self, x: float, y: float) -> None:
        """Of a paused take's pose."""
        self._following = True
        if (x, y) != self.point:
            self.point = (x, y)
            self.update()

    def stop_following(self, *, holding: bool) -> None:
        if self._following:
            self._following, self.point = False, self._left_at if holding else (0.0, 0.0)
            self.update()

    def swap_character(self) -> None:
        self.point, self._other_point = self._other_point, self.point
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(260, 250)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self._move_to(0, 0) if any(self.point) else self.menu_wanted.emit(event.position().toPoint())
        else:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            at, middle = event.position(), self.to_pixels(0, 0)
            self._move_to((at.x() - middle.x()) / self.radius, (middle.y() - at.y()) / self.radius)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._move_to(self.point[0] + 0.05 * step[0], self.point[1] + 0.05 * step[1])
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._move_to(0, 0)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture(self.paint_face))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_state(painter)
            painter.drawPixmap(0, 0, self._picture(self.paint_words))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for colour, width in ((WELL, 4.5), (ACCENT if self.hasFocus() else TEXT, 2.0)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawEllipse(self.to_pixels(*self.point), 6, 6)

    def _picture(self, paint: Callable[[QPainter], None]) -> QPixmap:
        """What never moves is painted once for each size."""
        size, picture = self.size() * self.devicePixelRatio(), self._pictures.get(paint.__name__)
        if picture is None or picture.size() != size:
            picture = self._pictures[paint.__name__] = QPixmap(size)
            picture.setDevicePixelRatio(self.devicePixelRatio())
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint(painter)
        return picture

    def _move_to(self, x: float, y: float) -> None:
        beyond = max(math.hypot(x, y), 1)
        self.point = self._left_at = (x / beyond, y / beyond)
        self._emit(Contribute(self._source, self.values_at(*self.point), parked=True))
        self.update()


def draw_label(painter: QPainter, at: QPointF, text: str, degrees: float = 0) -> None:
    """Centred on a point, turned anticlockwise but never upside down."""
    painter.save()
    painter.translate(at)
    painter.rotate(-((degrees + 89) % 180 - 89))
    painter.drawText(QRectF(-90, -12, 180, 24), Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
