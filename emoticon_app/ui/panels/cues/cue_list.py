"""The list. A click stands a cue by, a drag moves it, and a file that is dropped becomes a cue."""

import html
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QPersistentModelIndex, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QDrag, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from emoticon_app.channels.durations import seconds_in_words
from emoticon_app.performance.cues import Cue
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.theme import ACCENT, ALERT, COLOURS, DIM, sized_font
from emoticon_app.workspace.show.cues import Cues

MARK, NUMBER, NAME, DOES, WAIT, FOLLOW = range(6)
CUE_MIME = "application/x-emoticon-cue"
_HEADINGS = ("", "No.", "Name", "Does", "Wait", "Next")
_FOLLOWS = {None: "", "start": "with it", "end": "after it"}
_ROW_HEIGHT = 25
_Index = QModelIndex | QPersistentModelIndex
_ROOT, _Role = QModelIndex(), Qt.ItemDataRole


class _Rows(QAbstractTableModel):
    def __init__(self, cues: Cues, parent: QTableView) -> None:
        super().__init__(parent)
        self._cues = cues
        self.shown: tuple[Cue, ...] = ()

    def refresh(self) -> None:
        if len(self._cues.all) != len(self.shown):
            self.beginResetModel()
            self.shown = self._cues.all
            self.endResetModel()
        elif self.shown:
            self.shown = self._cues.all
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.shown) - 1, FOLLOW))

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(_HEADINGS)

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return _HEADINGS[section] if (role, orientation) == (_Role.DisplayRole, Qt.Orientation.Horizontal) else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        cue, column = self.shown[index.row()], index.column()
        problem = self._cues.problems.get(cue.id)
        if role == _Role.DisplayRole:
            return self._text(cue, column, problem)
        if role == _Role.ToolTipRole:
            return "".join(
                f"<p>{html.escape(each)}</p>" for each in (problem, self._cues.summary(cue), cue.notes) if each
            )
        if role == _Role.ForegroundRole and column not in (NUMBER, NAME):
            return QColor(ALERT if problem and column <= DOES else COLOURS["trust"] if column == MARK else DIM)
        return sized_font(12) if role == _Role.FontRole and column >= DOES else None

    def _text(self, cue: Cue, column: int, problem: str | None) -> str:
        if column == DOES:
            return "Will not work: " * bool(problem) + self._cues.summary(cue)
        mark = "▶" if cue.id == self._cues.current_id else "✕" * bool(problem)
        return (mark, cue.number, cue.name, "", seconds_in_words(cue.wait) * bool(cue.wait), _FOLLOWS[cue.follow])[
            column
        ]


class CueList(QTableView):
    def __init__(self, cues: Cues) -> None:
        super().__init__()
        self._cues, self.rows, self._showing = cues, _Rows(cues, self), False
        self._scrolled_to: tuple[str, int | None] = ("", None)
        self.setModel(self.rows)
        self.setAccessibleName("Cues")
        self.setFont(sized_font(14))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setDragDropMode(QTableView.DragDropMode.DragDrop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTableView { outline: 0 }")
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(18)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(DOES, QHeaderView.ResizeMode.Stretch)
        for column, width in ((MARK, 20), (NUMBER, 44), (NAME, 130), (WAIT, 46), (FOLLOW, 52)):
            self.setColumnWidth(column, width)
        self._line = QFrame(self.viewport())
        self._line.setStyleSheet(f"background: {ACCENT}")
        self._line.hide()
        self.selectionModel().selectionChanged.connect(self._stand_by)

    def cue_at(self, point: QPoint) -> Cue | None:
        return self.rows.shown[row] if (row := self.rowAt(point.y())) >= 0 else None

    def refresh(self) -> None:
        """The highlight is always the cue that GO will fire."""
        self._showing, shown = True, self._cues.all
        self.rows.refresh()
        # A list of plain cues stays plain.
        self.setColumnHidden(WAIT, not any(cue.wait for cue in shown))
        self.setColumnHidden(FOLLOW, not any(cue.follow for cue in shown))
        row = next((row for row, cue in enumerate(shown) if cue.id == self._cues.chosen_id), None)
        if row is None:
            self.selectionModel().clear()
        elif not self.selectionModel().isRowSelected(row):
            self.setCurrentIndex(self.rows.index(row, NAME))
        if row is not None and self._scrolled_to != (self._cues.chosen_id, row):
            self.scrollTo(self.rows.index(min(row + 1, len(shown) - 1), NAME))
            self.scrollTo(self.rows.index(row, NAME))
        self._showing, self._scrolled_to = False, (self._cues.chosen_id, row)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the standby."""

    def startDrag(self, supportedActions: Qt.DropAction) -> None:
        drag, data = QDrag(self), QMimeData()
        data.setData(CUE_MIME, self._cues.chosen_id.encode())
        drag.setMimeData(data)
        drag.exec(Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(CUE_MIME) or bool(_files_in(event)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # which scrolls at the edges
        top = (self._gap_at(event) - self.verticalScrollBar().value()) * _ROW_HEIGHT
        self._line.setGeometry(0, max(top - 1, 0), self.viewport().width(), 2)
        self._line.show()
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._line.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        place, moved = self._gap_at(event), bytes(event.mimeData().data(CUE_MIME).data()).decode(errors="replace")
        self.dragLeaveEvent(QDragLeaveEvent())
        if self._cues.find(moved):
            guarded(self, partial(self._cues.move_before, moved, place))()
        elif files := _files_in(event):
            # Never a move, after which a file manager would delete them; and later, so that it is not kept waiting.
            event.setDropAction(Qt.DropAction.CopyAction)
            QTimer.singleShot(0, self, guarded(self, partial(self._cues.add_files, files, place)))
        event.accept()

    def _gap_at(self, event: QDropEvent) -> int:
        row = self.rowAt(max(round(event.position().y()) + _ROW_HEIGHT // 2, 0))
        return len(self.rows.shown) if row < 0 else row

    def _stand_by(self) -> None:
        if self._showing:
            return
        for index in self.selectionModel().selectedRows():
            self._scrolled_to = self.rows.shown[index.row()].id, index.row()  # or it would slide from under the mouse
            self._cues.stand_by(self._scrolled_to[0])
        if not self.selectionModel().hasSelection():
            QTimer.singleShot(0, self, self.refresh)


def _files_in(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
