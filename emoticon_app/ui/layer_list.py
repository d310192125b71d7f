"""The take's layers, the topmost first, each with its mute, solo, mode and gain."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QMenu, QTableWidget, QTableWidgetItem

from emoticon_app.errors import EmoticonError
from emoticon_app.takes import layering
from emoticon_app.takes.take import Take
from emoticon_app.ui.dialogs import guarded

_NAME, _MUTE, _SOLO, _REPLACE, _GAIN = range(5)
_HEADINGS = {
    "Layer": "Right-click to move or delete",
    "M": "Mute",
    "S": "Solo",
    "Repl.": "Replaces what is below, rather than adding",
    "Gain": "",
}
Checked = Qt.CheckState


class LayerList(QTableWidget):
    def __init__(self, edit: Callable[[str, Take], None], chosen: Callable[[], None]) -> None:
        super().__init__(0, len(_HEADINGS))
        self._edit = edit
        self._take: Take | None = None
        for column, (title, tip) in enumerate(_HEADINGS.items()):
            self.setHorizontalHeaderItem(column, heading := QTableWidgetItem(title))
            heading.setToolTip(tip)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(19)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in ((_MUTE, 24), (_SOLO, 24), (_REPLACE, 38), (_GAIN, 38)):
            self.setColumnWidth(column, width)
        self.setFixedWidth(250)
        self.setTabKeyNavigation(False)
        self.setAccessibleName("Layers")
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.DoubleClicked | QTableWidget.EditTrigger.EditKeyPressed)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._pop_up)
        self.itemSelectionChanged.connect(chosen)
        self.itemChanged.connect(
            lambda item: guarded(
                self, partial(self._changed, item.row(), item.column(), item.text(), item.checkState())
            )()
        )

    @property
    def place(self) -> int | None:
        """The chosen layer's, in the take."""
        return self.rowCount() - 1 - max(self.currentRow(), 0) if self.rowCount() else None

    def show_take(self, take: Take | None) -> None:
        layers, self._take = take.layers[::-1] if take else (), take
        row = max(self.currentRow(), 0) if len(layers) == self.rowCount() else 0
        with QSignalBlocker(self):
            self.setRowCount(len(layers))
            for place, layer in enumerate(layers):
                replacing = (
                    Checked.PartiallyChecked
                    if layer.replaces and layer.curves.keys() - layer.replaces
                    else bool(layer.replaces)
                )
                for column, value in enumerate((layer.name, layer.muted, layer.soloed, replacing, f"{layer.gain:g}")):
                    if not (item := self.item(place, column)):
                        self.setItem(place, column, item := QTableWidgetItem())
                    if isinstance(value, str):
                        item.setText(value)
                    else:
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                        item.setCheckState(value if isinstance(value, Checked) else Checked(2 * value))
            self.setCurrentCell(row, max(self.currentColumn(), 0))

    def _changed(self, row: int, column: int, text: str, state: Qt.CheckState) -> None:
        assert self._take
        place, on = self.rowCount() - 1 - row, state is Checked.Checked
        values = {
            "name": text,
            "muted": on,
            "soloed": on,
            "replaces": frozenset(self._take.layers[place].curves if on else ()),
            "gain": 0,
        }
        changes: dict[str, Any] = dict([list(values.items())[column]])
        if column == _GAIN:
            try:
                changes["gain"] = float(text.replace(",", "."))
            except ValueError:
                changes["gain"] = -1
            if not 0 <= changes["gain"] <= 10:
                self.show_take(self._take)
                raise EmoticonError("A layer's gain is a number from 0 to 10.")
        self._edit("Change layer", layering.with_changed_layer(self._take, place, **changes))

    def _pop_up(self, at: QPoint) -> None:
        if self._take and (place := self.place) is not None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for title, take in (
                ("Move layer up", layering.with_moved_layer(self._take, place, place + 1)),
                ("Move layer down", layering.with_moved_layer(self._take, place, place - 1)),
                ("Delete layer", layering.without_layer(self._take, place)),
            ):
                menu.addAction(title, guarded(self, partial(self._edit, title, take)))
            menu.popup(self.viewport().mapToGlobal(at))
