"""A part of the performer's screen. It paints itself, so that it scales with the window and no text can widen it."""

from collections.abc import Callable

from psygnal import SignalInstance
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import TEXT, WELL, sized_font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
TILE, RED, GREEN, AMBER = "#272b34", "#d4141c", "#1f9d55", "#ffb347"
GAP = 6
_DESIGN_WIDTH, _DESIGN_HEIGHT = 1366, 768


class Board(Panel):
    """Its lengths are the pixels of a window of 1366x768."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.buttons: dict[str, tuple[QRectF, Callable[[], object]]] = {}  # as last painted
        self._state: object = None

    def paint(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def repaint_for(self, state: Callable[[], object], *signals: SignalInstance) -> None:
        """Only when `state` differs, since the signals come with every frame."""

        def compare() -> None:
            if (now := state()) != self._state:
                self._state = now
                self.update()

        self.follow(compare, *signals)

    @property
    def scale(self) -> float:
        return min(self.window().width() / _DESIGN_WIDTH, self.window().height() / _DESIGN_HEIGHT)

    def place_of(self, event: QMouseEvent) -> QPointF:
        return event.position() * (1 / self.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.buttons = {}
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(WELL))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.scale, self.scale)
            self.paint(painter, QRectF(0, 0, self.width() / self.scale, self.height() / self.scale))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hits = [press for area, press in self.buttons.values() if area.contains(self.place_of(event))]
        if hits and event.button() == Qt.MouseButton.LeftButton:
            hits[-1]()

    def paint_button(self, painter: QPainter, area: QRectF, title: str, press: Callable[[], object]) -> None:
        fill(painter, area, TILE)
        write(painter, area, title, 20, align=CENTRE)
        self.buttons[title] = area, press


def fill(painter: QPainter, area: QRectF, colour: str | QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, 7, 7)


def width_of(painter: QPainter, text: str, size: int) -> int:
    painter.setFont(sized_font(size, bold=True))
    return painter.fontMetrics().horizontalAdvance(text) + 2


def write(
    painter: QPainter, area: QRectF, text: str, size: int, colour: str = TEXT, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One bold line, cut short where it must be."""
    painter.setFont(sized_font(size, bold=True))
    painter.setPen(QColor(colour))
    line = painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, round(area.width()))
    painter.drawText(area, align, line)


def write_to_fit(
    painter: QPainter,
    area: QRectF,
    text: str,
    sizes: range,
    colour: str = TEXT,
    align: Qt.AlignmentFlag = LEFT,
    *,
    bold: bool = True,
) -> None:
    """Wrapped, in the largest size that fits. If none does, it ends in an ellipsis."""
    flags = align | Qt.TextFlag.TextWordWrap

    def needed(text: str) -> QRectF:
        return painter.boundingRect(area, flags, text)

    for size in reversed(sizes):
        painter.setFont(sized_font(size, bold=bold))
        if needed(text).height() <= area.height() and needed(text).width() <= area.width():
            break
    while len(text) > 2 and needed(text).height() > area.height():
        text = text[: len(text) * 19 // 20 - 1] + "…"
    painter.setPen(QColor(colour))
    painter.drawText(area, flags, text)


def columns(area: QRectF, count: int) -> list[QRectF]:
    width = (area.width() - GAP * (count - 1)) / max(count, 1)
    return [QRectF(area.left() + place * (width + GAP), area.top(), width, area.height()) for place in range(count)]
