"""The face board: a handle on a short track for each action unit and side, with gaze and head beside the face."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from emoticon_app.ui.panels.pose.choice import FINE, Choice, draw_handle
from emoticon_app.ui.panels.pose.controls import CONTROLS, MIDDLE, SIZE, TONGUE, Control
from emoticon_app.ui.widgets.theme import ACCENT, DIM, LINE, STAGE, TEXT, WELL, sized_font
from emoticon_app.workspace.posing.poser import KeyState

_GRIP = 12
# A short track still takes a drag this long, or it would be too coarse.
_SHORTEST_DRAG = 60
_ARROWS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 1), Qt.Key.Key_Down: (-1, -1)}
# The left half of each feature: a start, and then a control point and an end for each arc.
_SKETCH = (
    ((14, 43), (52, 24), (94, 44)),
    ((26, 92), (57, 66), (90, 90), (57, 112), (26, 92)),
    ((8, 96), (10, 120), (20, 134), (12, 144), (0, 143)),
    ((0, 172), (20, 166), (48, 183), (24, 200), (0, 199)),
    ((0, 183), (24, 186), (48, 183)),
)


class Board(QWidget):
    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self._choice, self._poser = choice, choice.poser
        self.controls, self._shown = CONTROLS, dict[Control, tuple[QPointF, KeyState]]()
        self._pointed: Control | None = None
        self._drag: tuple[Control, QPointF, dict[str, float]] | None = None
        self.setMouseTracking(True)
        self.setMinimumSize(300, 150)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Face board")
        choice.changed.connect(self.update)

    def show_pose(self, *, tongue: bool) -> None:
        poser, levels = self._poser, self._poser.levels
        self.controls = tuple(each for each in CONTROLS if tongue or TONGUE not in each.channels)
        shown = {
            each: (
                sum((QPointF(*reach) * levels[name] for name, reach in each.axes), QPointF(*each.origin)),
                min(map(poser.state_of, each.channels), key=list(KeyState).index),
            )
            for each in self.controls
        }
        if shown != self._shown:
            self._shown = shown
            self.update()

    def handle_of(self, channel: str) -> QPointF:
        """In pixels."""
        return self._transform().map(next(at for each, (at, _) in self._shown.items() if channel in each.channels))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if control := self._control_at(event.position()):
            self._choice.choose(control.title, control.channels)
            if event.button() == Qt.MouseButton.LeftButton:
                self._drag = control, event.position(), {name: self._poser.levels[name] for name in control.channels}

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._drag and event.buttons() & Qt.MouseButton.LeftButton):
            self._point_at(self._control_at(event.position()))
            return
        control, before, levels = self._drag
        pace = FINE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        moved = (event.position() - before) * (pace / self._transform().m11())
        for name, reach in control.axes:
            length = QLineF(0, 0, *reach).length()
            along = QPointF.dotProduct(moved, QPointF(*reach)) / length
            levels[name] += along / (length if control.centred else max(length, _SHORTEST_DRAG))
        self._drag = control, event.position(), levels
        self._choice.set(levels)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._control_at(event.position()):
            self._choice.typing_wanted.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._control_at(QPointF(event.pos())):
            self._choice.pop_up(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._choice.obey(event, _ARROWS):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._transform())
            painter.setFont(sized_font(11))
            _sketch(painter)
            chosen = set(self._choice.affected)
            for control, (at, _) in self._shown.items():
                _track(painter, control, at)
            for control, (at, state) in self._shown.items():
                draw_handle(painter, at, state)
                if control is self._pointed or not chosen.isdisjoint(control.channels):
                    painter.setPen(QPen(QColor(TEXT if control is self._pointed else ACCENT), 1.5))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(at, 8.5, 8.5)
            if self._pointed in self._shown and not (self._pointed.label or self._drag):
                _name(painter, self._pointed.title, self._shown[self._pointed][0])

    def _transform(self) -> QTransform:
        scale = min(self.width() / SIZE[0], self.height() / SIZE[1])
        return QTransform(
            scale, 0, 0, scale, (self.width() - scale * SIZE[0]) / 2, (self.height() - scale * SIZE[1]) / 2
        )

    def _control_at(self, pixel: QPointF) -> Control | None:
        """By its handle, or else by its track."""
        point = self._transform().inverted()[0].map(pixel)
        distances = {each: QLineF(point, at).length() for each, (at, _) in self._shown.items()}
        near = [each for each, far in distances.items() if far < _GRIP or _bounds(each, 5).contains(point)]
        return min(near, key=distances.__getitem__, default=None)

    def _point_at(self, control: Control | None) -> None:
        if control is not self._pointed:
            self._pointed = control
            self.update()


def _bounds(control: Control, margin: float = 0) -> QRectF:
    origin, reach = QPointF(*control.origin), sum((QPointF(*each) for _, each in control.axes), QPointF())
    whole = QRectF(origin - reach if control.centred else origin, origin + reach).normalized()
    return whole.adjusted(-margin, -margin, margin, margin)


def _sketch(painter: QPainter) -> None:
    outline, features = QPainterPath(QPointF(MIDDLE, 1)), QPainterPath()
    outline.cubicTo(MIDDLE + 150, -6, MIDDLE + 134, 60, MIDDLE + 128, 130)
    outline.cubicTo(MIDDLE + 122, 200, MIDDLE + 60, 251, MIDDLE, 251)
    outline.cubicTo(MIDDLE - 60, 251, MIDDLE - 122, 200, MIDDLE - 128, 130)
    outline.cubicTo(MIDDLE - 134, 60, MIDDLE - 150, -6, MIDDLE, 1)
    painter.setPen(QColor(LINE))
    painter.setBrush(QColor(STAGE))
    painter.drawPath(outline)
    for sign in (1, -1):
        for feature in _SKETCH:
            start, *rest = (QPointF(MIDDLE + sign * x, y) for x, y in feature)
            features.moveTo(start)
            for bend, end in zip(rest[::2], rest[1::2], strict=True):
                features.quadTo(bend, end)
    painter.strokePath(features, QPen(QColor("#3d4350"), 2))
    painter.setPen(QColor(DIM))
    painter.drawText(QPointF(MIDDLE - 122, 240), "its right")
    painter.drawText(QPointF(MIDDLE + 84, 240), "its left")


def _track(painter: QPainter, control: Control, handle: QPointF) -> None:
    origin, bounds = QPointF(*control.origin), _bounds(control)
    if len(control.axes) > 1:
        painter.setPen(QColor(LINE))
        painter.setBrush(QColor(WELL))
        painter.drawRoundedRect(bounds, 4, 4)
        for _, reach in control.axes:
            painter.drawLine(origin - QPointF(*reach), origin + QPointF(*reach))
    else:
        way = QPointF(*control.axes[0][1])
        painter.setPen(QPen(QColor("#4b5262"), 4, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(origin - way if control.centred else origin, origin + way)
    painter.setPen(QPen(QColor(ACCENT), 2, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(origin, handle)
    painter.setPen(QColor(DIM))
    painter.drawText(bounds.topLeft() - QPointF(2, 4 if len(control.axes) > 1 else 9), control.label)


def _name(painter: QPainter, title: str, at: QPointF) -> None:
    patch = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(title) + 10, 17)
    patch.moveCenter(at + QPointF(0, 22 if at.y() < SIZE[1] - 40 else -22))
    painter.fillRect(patch, QColor(WELL))
    painter.setPen(QColor(TEXT))
    painter.drawText(patch, Qt.AlignmentFlag.AlignCenter, title)
