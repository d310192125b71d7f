"""Every channel that can be posed, as a list of bars to drag."""

from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from emoticon_app.channels.names import SHAPE
from emoticon_app.channels.regions import is_posable
from emoticon_app.channels.table import TABLE, channel_of
from emoticon_app.ui.panels.pose.choice import FINE, Choice, draw_handle
from emoticon_app.ui.widgets.theme import DIM, LINE, PANEL, TEXT

_BAR, _NAME, _ROW = 140, 150, 19
_ARROWS = {Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}


def _title(name: str) -> str:
    return "A shape of this rig" if name.startswith(SHAPE) else channel_of(name).title


class _Bars(QStyledItemDelegate):
    def __init__(self, choice: Choice) -> None:
        super().__init__(choice)
        self._poser = choice.poser

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(_NAME + _BAR, _ROW)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        name, row = index.data(), QRectF(option.rect)  # type: ignore[attr-defined]
        level, lowest = self._poser.levels[name], channel_of(name).lowest
        bar = QRectF(row.right() - _BAR - 4, row.top() + 2, _BAR, _ROW - 4)
        zero, end = (bar.left() + _BAR * (each - lowest) / (1 - lowest) for each in (0, level))
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            painter.fillRect(row, QColor(LINE))
        painter.fillRect(bar, QColor(PANEL))
        painter.fillRect(QRectF(zero, bar.top(), end - zero, bar.height()).normalized(), QColor("#3d5484"))
        left, shape = row.left() + 20, name.startswith(SHAPE)
        words = [(name, left, bar.left() if shape else left + 100, TEXT)]
        words += [] if shape else [(_title(name), left + 104, bar.left(), DIM)]
        for text, start, stop, colour in words:
            painter.setPen(QColor(colour))
            fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(stop - start) - 4)
            painter.drawText(QRectF(start, row.top(), stop - start, _ROW), Qt.AlignmentFlag.AlignVCenter, fitted)
        painter.setPen(QColor(TEXT))
        painter.drawText(bar, Qt.AlignmentFlag.AlignCenter, f"{level:.2f}")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_handle(painter, QPointF(row.left() + 9, row.center().y()), self._poser.state_of(name), 3.5)
        painter.restore()


class ChannelBars(QListWidget):
    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self._choice, self._words = choice, list[str]()
        self._drag: tuple[str, float, float] | None = None
        self.setItemDelegate(_Bars(choice))
        self.setUniformItemSizes(True)
        self.setAccessibleName("Every channel")
        self.currentItemChanged.connect(lambda item, _: self._choose(item))

    def list_channels(self, shapes: Iterable[str]) -> None:
        self.clear()
        self.addItems([*(each.name for each in TABLE if is_posable(each.name)), *shapes])
        self.filter(" ".join(self._words))

    def filter(self, text: str) -> None:
        self._words = text.casefold().split()
        for item in map(self.item, range(self.count())):
            known = f"{item.text()} {_title(item.text())} {channel_of(item.text()).group}".casefold()
            item.setHidden(not all(word in known for word in self._words))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._choose(item := self.itemAt(event.position().toPoint()))
        if item and event.button() == Qt.MouseButton.LeftButton:
            self._drag = item.text(), event.position().x(), self._choice.poser.levels[item.text()]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.buttons() & Qt.MouseButton.LeftButton and event.position().x() != self._drag[1]:
            name, before, level = self._drag
            pace = FINE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            level += pace * (event.position().x() - before) / _BAR * (1 - channel_of(name).lowest)
            self._drag = name, event.position().x(), level
            self._choice.set({name: level})

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choice.typing_wanted.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.currentItem():
            self._choice.pop_up(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._choice.obey(event, _ARROWS):
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands, and the filter searches."""

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self._choice.choose(item.text(), (item.text(),))
