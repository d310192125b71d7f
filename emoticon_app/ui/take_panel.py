"""The transport and the choice of take, above the timeline."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFontDatabase, QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QToolButton, QVBoxLayout, QWidget

from emoticon_app.channels.events import Action, ActionName
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.live.owner import Owner
from emoticon_app.live.shelf import Entry
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.mix import flattened
from emoticon_app.ui.icons import icon

if TYPE_CHECKING:
    from emoticon_app.ui.timeline import Timeline

_TRANSPORT: dict[ActionName, tuple[str, str]] = {
    "rewind": ("To start", "Home"),
    "play": ("Play or pause", "Space"),
    "stop": ("Stop, and go live", "S"),
    "record": ("Record", "R"),
    "panic": ("Neutral", "Esc"),
}
_MODE_TITLES = {Mode.LIVE: "LIVE", Mode.PLAYING: "PLAYING", Mode.PAUSED: "PAUSED", Mode.RECORDING: "RECORDING"}


def clock_text(ticks: int) -> str:
    minutes, hundredths = divmod(ticks * 100 // TICK_RATE, 6000)
    return f"{minutes:02}:{hundredths / 100:05.2f}"


class TakePanel(QWidget):
    def __init__(self, owner: Owner) -> None:
        super().__init__()
        self._owner = owner
        self._plotted: Entry | None = None
        self._mode = Mode.LIVE
        self.timeline: Timeline | None = None
        self.transport = {name: self._action(name, *wording) for name, wording in _TRANSPORT.items()}
        self.buttons = {name: QToolButton() for name in _TRANSPORT}
        self.clock, self._state = QLabel(), QLabel(_MODE_TITLES[Mode.LIVE])
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(16)
        self.clock.setFont(font)
        self.takes = QComboBox(placeholderText="No take yet: press R to record")
        self.takes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.takes.setMinimumWidth(240)
        self.takes.activated.connect(self._choose)

        bar = QHBoxLayout()
        for name, button in self.buttons.items():
            button.setObjectName(name)
            button.setDefaultAction(self.transport[name])
            if name != "panic":
                bar.addWidget(button)
        for widget in (self.clock, self._state):
            bar.addSpacing(10)
            bar.addWidget(widget)
        bar.addStretch()
        bar.addWidget(self.takes)
        bar.addWidget(self.buttons["panic"])
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(6, 4, 6, 4)
        self._column.setSpacing(4)
        self._column.addLayout(bar)
        self._column.addStretch()
        self.setMinimumHeight(120)

    def add_timeline(self) -> None:
        """Called once the face is up, since pyqtgraph is slow to import."""
        from emoticon_app.ui.timeline import Timeline

        self.timeline = Timeline(self._owner.send)
        self._column.takeAt(1)
        self._column.addWidget(self.timeline, 1)
        self.show_takes()

    def sizeHint(self) -> QSize:
        return QSize(900, 150)

    def show_takes(self) -> None:
        entries, current = self._owner.shelf.entries, self._owner.current
        self.takes.clear()
        self.takes.addItems([entry.name + ("" if entry.saved else "  (not saved)") for entry in entries])
        self.takes.setCurrentIndex(entries.index(current) if current else -1)
        if self.timeline and current is not self._plotted:
            self._plotted = current
            self.timeline.show_take(flattened(current.take) if current else None)

    def show_recording(self) -> None:
        if self.timeline and (recording := self._owner.shelf.recording) and recording.stretches:
            self.timeline.show_recording(recording.stretches)

    def show_state(self, snapshot: Snapshot) -> None:
        current, recording = self._owner.current, snapshot.mode is Mode.RECORDING
        length = snapshot.position if recording or not current else current.take.length - 1
        self.clock.setText(f"{clock_text(snapshot.position)} / {clock_text(length)}")
        if self.timeline:
            self.timeline.show_position(snapshot.position, follow=snapshot.mode is Mode.PLAYING)
        self.transport["record"].setChecked(recording)
        for control in (self.transport["play"], self.transport["rewind"], self.takes):
            control.setEnabled(bool(current) and not recording)
        if snapshot.mode is not self._mode:
            self._mode = snapshot.mode
            self._state.setText(_MODE_TITLES[snapshot.mode])
            self.transport["play"].setIcon(icon("pause" if snapshot.mode is Mode.PLAYING else "play"))

    def _action(self, name: ActionName, title: str, shortcut: str) -> QAction:
        action = QAction(title, self, checkable=name == "record", shortcut=QKeySequence(shortcut), autoRepeat=False)
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setToolTip(f"{title} ({shortcut})")
        if name != "panic":
            action.setIcon(icon(name))
        action.triggered.connect(lambda: self._owner.send(Action(name)))
        return action

    def _choose(self, index: int) -> None:
        self._owner.choose(self._owner.shelf.entries[index])
        self.show_takes()
