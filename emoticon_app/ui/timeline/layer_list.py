"""The take's layers, the topmost first, each with its mute, solo, mode and gain."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.workspace.takes.editor import Editor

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
    def __init__(self, editor: Editor, menu_items: Sequence[QAction]) -> None:
        super().__init__(0, len(_HEADINGS))
        self._editor = editor
        self._ids: list[int] = []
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
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions(menu_items)
        self.itemSelectionChanged.connect(self._choose)
        self.itemChanged.connect(
            lambda item: guarded(
                self, partial(self._changed, item.row(), item.column(), item.text(), item.checkState())
            )()
        )

    def show_layers(self) -> None:
        take, chosen = self._editor.takes.take, self._editor.selection.layer
        layers = take.layers[::-1] if take else ()
        self._ids = [layer.id for layer in layers]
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
            if chosen:
                self.setCurrentCell(self._ids.index(chosen.id), max(self.currentColumn(), 0))

    def _choose(self) -> None:
        if self.currentRow() >= 0:
            self._editor.selection.choose_layer(self._ids[self.currentRow()])

    def _changed(self, row: int, column: int, text: str, state: Qt.CheckState) -> None:
        layer_id, on = self._ids[row], state is Checked.Checked
        try:
            if column == _REPLACE:
                self._editor.set_replacing(layer_id, on)
            elif column == _GAIN:
                gain, is_number = QLocale.c().toDouble(text.replace(",", "."))
                self._editor.change_layer(layer_id, gain=gain if is_number else -1)
            elif column == _NAME:
                self._editor.change_layer(layer_id, name=text)
            else:
                self._editor.change_layer(layer_id, **{"muted" if column == _MUTE else "soloed": on})
        finally:
            self.show_layers()
