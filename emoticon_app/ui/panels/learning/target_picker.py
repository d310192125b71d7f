"""The targets that a control can learn, by group, with a search."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from emoticon_app.channels.table import is_channel
from emoticon_app.ui.widgets.forms import button, row_of_widgets
from emoticon_app.ui.widgets.theme import DIM
from emoticon_app.workspace.commands.targets import Target

_NAME = Qt.ItemDataRole.UserRole


class TargetPicker(QWidget):
    def __init__(self, offered: Callable[[], list[Target]], learn: Callable[[str], None]) -> None:
        super().__init__()
        self._offered, self._learn = offered, learn
        self._targets: list[Target] = []
        self.search = QLineEdit(placeholderText="Search, such as brow, laugh or GO", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the targets")
        self.learn_button = button("Learn", self._learn_chosen, "Then move or press the control that is to play it")
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setAccessibleName("Targets")
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 0)
        layout.addLayout(row_of_widgets(self.search, self.learn_button))
        layout.addWidget(self.tree)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._learn_chosen)
        self.tree.itemActivated.connect(self._learn_chosen)
        self.tree.currentItemChanged.connect(lambda: self.learn_button.setEnabled(bool(self._chosen)))

    def refresh(self) -> None:
        if (targets := self._offered()) != self._targets:
            self._targets = targets
            self._fill()

    def showEvent(self, _: object) -> None:
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through the targets while the search keeps the keyboard."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            step = self.tree.itemAbove if event.key() == Qt.Key.Key_Up else self.tree.itemBelow
            item = self.tree.currentItem()
            while item and (item := step(item)) and not item.data(0, _NAME):
                pass
            if item:
                self.tree.setCurrentItem(item)
        else:
            super().keyPressEvent(event)

    @property
    def _chosen(self) -> str | None:
        return item.data(0, _NAME) if (item := self.tree.currentItem()) else None

    def _learn_chosen(self) -> None:
        if target := self._chosen:
            self.search.clearFocus()
            self._learn(target)

    def _fill(self) -> None:
        self.tree.clear()
        self.learn_button.setEnabled(False)
        search = self.search.text().strip()
        groups: dict[str, QTreeWidgetItem] = {}
        for target in (each for each in self._targets if each.matches(search)):
            if target.group not in groups:
                groups[target.group] = QTreeWidgetItem(self.tree, [target.group])
                groups[target.group].setExpanded(bool(search))
            # Other panels show a channel by its name, so that goes beside its words.
            named = is_channel(target.name) and target.name != target.words.lower()
            item = QTreeWidgetItem(groups[target.group], [target.words, target.name * named])
            item.setData(0, _NAME, target.name)
            item.setForeground(1, QColor(DIM))
            if search and (not self._chosen or target.name == search.lower()):
                self.tree.setCurrentItem(item)
