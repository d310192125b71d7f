"""The transport and the list of takes, above the timeline."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from emoticon_app.channels.names import PARTNER
from emoticon_app.channels.ticks import timecode
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.overview import circumplex_path
from emoticon_app.ui.timeline.curve_editor import CurveEditor
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import row_of_widgets
from emoticon_app.ui.widgets.icons import icon
from emoticon_app.ui.widgets.panel import Panel, listen
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.takes.key_editor import KeyEditor
from emoticon_app.workspace.takes.open_take import OpenTake

_BUTTONS = ("rewind", "play", "stop", "record", "overdub", "loop", "panic")


class TakePanel(Panel):
    path_changed = Signal(object)  # on the circumplex, of what the timeline has in view

    def __init__(self, keys: KeyEditor, console: Console, actions: Actions, go_to: Callable[[OpenTake], None]) -> None:
        super().__init__()
        self._editor, self._takes, self._console, self._actions = keys.editor, keys.editor.takes, console, actions
        self.curves = CurveEditor(keys, console, actions)
        self.timeline = self.curves.timeline
        self._mode: Mode | None = None
        self.buttons = {name: actions.button(name) for name in _BUTTONS}
        self.clock, self._state = QLabel(), QLabel()
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(14)
        self.clock.setFont(font)
        self.takes = QComboBox(placeholderText="No take yet: R records")
        self.takes.activated.connect(lambda place: guarded(self, lambda: go_to(self._takes.entries[place]))())
        self.star = QToolButton()
        self.star.setToolTip("Star this take")
        self.star.clicked.connect(actions["take.star"].trigger)
        self.opener = QToolButton()
        self.opener.setToolTip("The graph and the dope sheet (Ctrl+G)")
        self.opener.setText("Edit curves")
        self.opener.setCheckable(True)
        self.opener.clicked.connect(actions["curves"].trigger)
        self._path_due = QTimer(self, singleShot=True, interval=120)
        self._path_due.timeout.connect(self._announce_path)
        self._lay_out()
        self.follow(self._show_takes, self._takes.listed)
        self.follow(self._show_transport, console.moved, self._editor.rate_changed)
        self.follow(self._path_due.start, console.switched, self._editor.selection.changed)
        listen(self, self.timeline.view.moved, self._path_due.start)

    def put_on_top(self, widget: QWidget) -> None:
        self._column.insertWidget(0, widget)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self.curves.set_in_view(in_view)

    def set_editing(self, editing: bool) -> None:
        self.opener.setChecked(editing)
        self.curves.set_open(editing)
        self._editor.work_by_frame(editing)
        self._show_takes()
        if editing:
            self.timeline.setFocus()
            self.timeline.fit()

    def sizeHint(self) -> QSize:
        return QSize(900, 190)

    def _lay_out(self) -> None:
        bar = row_of_widgets(*(self.buttons[name] for name in _BUTTONS[:-1]), self.clock, self._state)
        bar.addStretch(1)
        self.takes.setMaximumWidth(180)
        self.takes.setMinimumWidth(70)
        self.takes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for widget in (self.opener, self.takes, self.star, self.buttons["panic"]):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            bar.addWidget(widget, 180 * (widget is self.takes))
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(6, 4, 6, 4)
        self._column.setSpacing(4)
        self._column.addLayout(bar)
        self._column.addWidget(self.curves, 1)

    def _show_takes(self) -> None:
        entries, current, take = self._takes.entries, self._takes.current, self._takes.take
        titles = ["★ " * entry.take.starred + entry.name + " (not saved)" * (not entry.saved) for entry in entries]
        if titles != [*map(self.takes.itemText, range(self.takes.count()))]:
            self.takes.clear()
            self.takes.addItems(titles)
        self.takes.setCurrentIndex(entries.index(current) if current else -1)
        self.star.setText("★" if take and take.starred else "☆")
        self.star.setVisible(bool(take))
        self.opener.setVisible(bool(take) or self.timeline.editing)

    def _show_transport(self) -> None:
        snapshot, take, rate = self._console.snapshot, self._takes.take, self._editor.rate
        mode = snapshot.mode
        length = snapshot.position if mode is Mode.RECORDING or not take else take.length - 1
        self.clock.setText(f" {timecode(snapshot.position, rate)} / {timecode(length, rate)} ")
        self.timeline.show_position(snapshot.position, follow=mode is Mode.PLAYING or mode.records)
        for name, on in (
            ("record", mode is Mode.RECORDING),
            ("overdub", mode is Mode.OVERDUBBING),
            ("loop", snapshot.looping),
        ):
            self._actions[name].setChecked(on)
        self.takes.setEnabled(bool(take) and not mode.records)
        self._state.setText(mode.name + " + CLIP" * bool(snapshot.clips))
        if mode is not self._mode:
            self._mode = mode
            self._actions["play"].setIcon(icon("pause" if mode is Mode.PLAYING else "play"))

    def _announce_path(self) -> None:
        take, view = None if self._takes.recording else self._takes.take, self.timeline.view
        path = circumplex_path(take, view.first, view.last, PARTNER * self._console.role) if take else None
        self.path_changed.emit(path)
