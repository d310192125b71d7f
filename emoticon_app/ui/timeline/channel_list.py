"""The chosen layer's channels, with a filter and solos. Its rows line up with the dope sheet's."""

import html

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from emoticon_app.channels.names import own_name
from emoticon_app.channels.table import channel_of
from emoticon_app.ui.timeline import ruler
from emoticon_app.ui.timeline.dope_sheet import ROW_HEIGHT
from emoticon_app.ui.widgets.theme import DIM, colour_of
from emoticon_app.workspace.takes.selection import Selection

_SPARE_ROWS = 3  # so that the last channel can be scrolled clear of the lanes below the sheet


def _label(channel: str) -> str:
    row = channel_of(channel)
    if row.group == "Action unit":
        return channel.removesuffix(own_name(channel)) + row.title
    return (
        channel.replace("tracked.", "", 1) if row.generated_by else channel
    )  # its layer says so, and the list is narrow


class ChannelList(QWidget):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self._selection = selection
        self._rows: tuple[str, ...] | None = None
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.setFixedHeight(ruler.HEIGHT)
        self.filter.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.filter.textChanged.connect(lambda text: selection.show_only(text, selection.soloed))
        self.filter.returnPressed.connect(self.filter.clearFocus)
        self.table = table = QTableWidget(0, 2)
        for header in (table.horizontalHeader(), table.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(10)
        table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(1, 22)
        table.setFrameShape(QFrame.Shape.NoFrame)
        table.setIconSize(QSize(8, 8))
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        table.setTabKeyNavigation(False)
        table.setAccessibleName("Channels")
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.setSelectionMode(QTableWidget.SelectionMode.ExtendedSelection)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.itemSelectionChanged.connect(self._choose)
        table.itemChanged.connect(self._solo)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.filter)
        column.addWidget(table)
        self.setFixedWidth(190)

    @property
    def rows(self) -> tuple[str, ...]:
        return self._rows or ()

    def show_channels(self) -> None:
        """The soloed ones come first, since the sheet shows only those."""
        selection, table = self._selection, self.table
        rows, named = tuple(dict.fromkeys((*selection.shown, *selection.listed))), selection.named
        with QSignalBlocker(table):
            if rows != self._rows:
                self._rows = rows
                self._fill(rows)
            for row, name in enumerate(rows, 1):
                if (label := table.item(row, 0)) and (solo := table.item(row, 1)):
                    label.setSelected(name in named)
                    solo.setCheckState(Qt.CheckState(2 * (name in selection.soloed)))
            if named and (summary := table.item(0, 0)):
                summary.setSelected(False)

    def _fill(self, rows: tuple[str, ...]) -> None:
        self.table.setRowCount(0)
        self.table.setRowCount(len(rows) + 1 + _SPARE_ROWS)
        self.table.setItem(0, 0, summary := QTableWidgetItem("All channels" if rows else "No curves here"))
        summary.setForeground(QColor(DIM))
        for row, name in enumerate(rows, 1):
            self.table.setItem(row, 0, label := QTableWidgetItem(_label(name)))
            label.setData(Qt.ItemDataRole.DecorationRole, colour_of(name))
            label.setToolTip(html.escape(f"{name}: {channel_of(name).title}"))
            self.table.setItem(row, 1, solo := QTableWidgetItem())
            solo.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable)
            solo.setToolTip("Solo: show only this curve. The face still plays them all.")

    def _choose(self) -> None:
        rows = [item.row() for item in self.table.selectedItems()]
        self._selection.choose_channels(self.rows[row - 1] for row in rows if row)

    def _solo(self, item: QTableWidgetItem) -> None:
        selection, name = self._selection, self.rows[item.row() - 1]
        # Later, since the rows may be made anew, and Qt is still using this one.
        QTimer.singleShot(0, self, lambda: selection.show_only(selection.filter, selection.soloed ^ {name}))
