"""The shots, the moods or the backdrops. A click chooses one, and a double click takes it."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from emoticon_app.channels.events import StagePart
from emoticon_app.errors import EmoticonError
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.theme import ACCENT, TEXT
from emoticon_app.workspace.stage.stage_manager import StageManager


class LookList(QListWidget):
    def __init__(self, part: StagePart, staging: StageManager, actions: Actions) -> None:
        super().__init__()
        self._part, self._staging, self._actions = part, staging, actions
        self._ids: list[str] = []
        self.setAccessibleName(f"The {part}s")
        self.setToolTip("A double click takes it. Right-click for MIDI learn.")
        self.setMinimumSize(90, 90)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer)
        self.itemDoubleClicked.connect(lambda _: guarded(self, self.take)())

    @property
    def chosen(self) -> str:
        """Its id, or nothing."""
        return self._ids[row] if 0 <= (row := self.currentRow()) < len(self._ids) else ""

    def choose(self, key: str) -> None:
        if key in self._ids:
            self.setCurrentRow(self._ids.index(key))

    def needed(self) -> str:
        if not self.chosen:
            raise EmoticonError(f"Choose a {self._part} first.")
        return self.chosen

    def take(self, seconds: float | None = None) -> None:
        self._staging.take(self._part, self.needed(), seconds)
        if self._part == "shot":
            self._staging.look_from(None)

    def rename(self) -> None:
        self._staging.rename(self._part, self.chosen)

    def delete(self) -> None:
        self._staging.delete(self._part, self.chosen)

    def refresh(self) -> None:
        names, on = self._staging.stage.names(self._part), getattr(self._staging.state, self._part)
        if list(names) != self._ids:
            chosen, self._ids = self.chosen or on, list(names)
            self.clear()
            for _ in names:
                self.addItem(QListWidgetItem())
            self.choose(chosen)
        for row, (key, name) in enumerate(names.items()):
            self.item(row).setText(f"{'●' if key == on else '○'} {name}")
            self.item(row).setForeground(QColor(ACCENT if key == on else TEXT))

    def _offer(self, at: QPoint) -> None:
        if self.itemAt(at):
            self.setCurrentRow(self.indexAt(at).row())
            cut = ("Cut to it", partial(self.take, 0))
            self._actions.pop_up(self, at, [f"{self._part}.{self.chosen}"], ("Take", self.take), cut)
