"""The cue list. A click on a cue's number fires it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QToolButton, QVBoxLayout

from emoticon_app.channels.events import FireCue
from emoticon_app.emotion.plutchik import name_mix
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.performance.cues import Cue, mix_of
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.ui.dialogs import guarded
from emoticon_app.ui.forms import button, note, row_of_widgets
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_FIRE, _NAME, _FADE, _MIX = range(4)


class CuePanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._current = -1
        self.table = QTableWidget(0, 4)
        self.table.setHorizontalHeaderLabels(["Fire", "Name", "Fade, s", "Mix"])
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(20)
        self.table.horizontalHeader().setSectionResizeMode(_MIX, QHeaderView.ResizeMode.Stretch)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setEditTriggers(QTableWidget.EditTrigger.DoubleClicked | QTableWidget.EditTrigger.EditKeyPressed)
        self.table.setTabKeyNavigation(False)
        for column, width in ((_FIRE, 50), (_NAME, 140), (_FADE, 60)):
            self.table.setColumnWidth(column, width)
        self.table.cellPressed.connect(self._pressed)
        self.table.itemChanged.connect(lambda item: guarded(self, lambda: self._edited(item))())
        window.learning.offer(
            self.table, lambda at: [f"cue.{row + 1}"] if (row := self.table.rowAt(at.y())) >= 0 else []
        )

        bar, layout = row_of_widgets(spacing=3), QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 6, 4)
        self.buttons = {
            "add": button("Add", self.add, "Keeps the face as it is now as a new cue"),
            "update": button("Update", self._update, "Gives the chosen cue the face as it is now"),
            "up": button("Up", lambda: self._move(-1)),
            "down": button("Down", lambda: self._move(1)),
            "delete": button("Delete", lambda: self._swap(self._chosen(), [])),
        }
        for each in self.buttons.values():
            bar.addWidget(each)
        bar.addStretch()
        for name in ("cue.previous", "cue.next", "random"):
            bar.addWidget(firing := QToolButton())
            firing.setDefaultAction(window.actions_by_name[name])
            window.learning.offer(firing, [name])
        self._hint = note("Make a face, then press Add or C. G fires the next cue.")
        layout.addWidget(self._hint)
        layout.addWidget(self.table)
        layout.addLayout(bar)

    def add(self) -> None:
        channels = self.owner.snapshot().channels
        name = name_mix(evaluate(channels, self.owner.setup.recipe).emotions.tolist())
        self.owner.change_show(cues=(*self.owner.show.cues, Cue(name=name, mix=mix_of(channels))))

    def show_setup(self) -> None:
        cues = self.owner.show.cues
        self._hint.setVisible(not cues)
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(cues))
            for row, cue in enumerate(cues):
                mix = ", ".join(f"{name} {value:.0%}" for name, value in cue.mix.items())
                texts = self._number(row), cue.name, "natural" if cue.fade is None else f"{cue.fade:g}", mix
                for column, text in enumerate(texts):
                    self.table.setItem(row, column, item := QTableWidgetItem(text))
                    if column in (_FIRE, _MIX):
                        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        if snapshot.cue != self._current:
            before, self._current = self._current, snapshot.cue
            for item in filter(None, (self.table.item(row, _FIRE) for row in (before, self._current))):
                item.setText(self._number(item.row()))
                self.table.scrollToItem(item)

    def _number(self, row: int) -> str:
        return f"{'▶' if row == self._current else '▷'} {row + 1}"

    def _pressed(self, row: int, column: int) -> None:
        if column == _FIRE and QGuiApplication.mouseButtons() != Qt.MouseButton.RightButton:
            self.owner.send(FireCue(row + 1))

    def _chosen(self) -> int:
        if self.table.currentRow() < 0:
            raise EmoticonError("Choose a cue first.")
        return self.table.currentRow()

    def _swap(self, row: int, cues: list[Cue]) -> None:
        self.owner.change_show(cues=(*self.owner.show.cues[:row], *cues, *self.owner.show.cues[row + 1 :]))

    def _update(self) -> None:
        self._swap(
            row := self._chosen(), [self.owner.show.cues[row].changed(mix=mix_of(self.owner.snapshot().channels))]
        )

    def _move(self, by: int) -> None:
        cues, row = list(self.owner.show.cues), self._chosen()
        cues.insert(to := min(max(row + by, 0), len(cues) - 1), cues.pop(row))
        self.owner.change_show(cues=cues)
        self.table.selectRow(to)

    def _edited(self, item: QTableWidgetItem) -> None:
        row, text = item.row(), item.text().strip()
        cue = self.owner.show.cues[row]
        self.main.redraw(setup=True)
        if item.column() == _NAME:
            self._swap(row, [cue.changed(name=text)])
        elif item.column() == _FADE:
            self._swap(row, [cue.changed(fade=None if text.lower() in ("", "natural") else text.replace(",", "."))])
