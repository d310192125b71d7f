"""The transport and the list of takes, above the layers and the timeline."""

from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QSizePolicy, QToolButton, QVBoxLayout

from emoticon_app.channels.names import PARTNER
from emoticon_app.channels.ticks import timecode
from emoticon_app.facs.pose import Pose
from emoticon_app.live.entry import Entry
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.overview import circumplex_path
from emoticon_app.takes.take import Layer, Sound, Take
from emoticon_app.ui.dialogs import guarded
from emoticon_app.ui.forms import row_of_widgets
from emoticon_app.ui.icons import icon
from emoticon_app.ui.layer_list import LayerList
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow
    from emoticon_app.ui.timeline import Timeline


class TakePanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.rate = Fraction(30)
        self.timeline: Timeline | None = None
        self._plotted: Entry | None = None
        self._sound: Sound | None = None
        self._mode: Mode | None = None
        self.buttons = {
            name: QToolButton() for name in ("rewind", "play", "stop", "record", "overdub", "loop", "panic")
        }
        self.clock, self._state = QLabel(), QLabel()
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(14)
        self.clock.setFont(font)
        self.layers = LayerList(window.edits.apply, self._show_layer)
        self.channels, self.takes = QComboBox(), QComboBox(placeholderText="No take yet: R records")
        self.channels.setToolTip("The curve that edits apply to")
        self.channels.activated.connect(self._show_curves)
        self.takes.activated.connect(
            lambda place: guarded(self, lambda: self.owner.choose(self.owner.shelf.entries[place]))()
        )
        self.star = QToolButton()
        self.star.setToolTip("Star this take")
        self.star.clicked.connect(guarded(self, window.edits.star))
        self._path_due = QTimer(self, singleShot=True, interval=120)
        self._path_due.timeout.connect(self._show_path)

        bar, self._body = row_of_widgets(spacing=4), QHBoxLayout()
        for name, button in self.buttons.items():
            button.setObjectName(name)
            button.setDefaultAction(window.actions_by_name[name])
            window.learning.offer(button, [name])
        for widget in (*list(self.buttons.values())[:-1], self.clock, self._state):
            bar.addWidget(widget)
        bar.addStretch(1)
        for box, width in ((self.channels, 120), (self.takes, 180)):
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            box.setMaximumWidth(width)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.setMinimumWidth(70)
            bar.addWidget(box, width)
        bar.addWidget(self.star)
        bar.addWidget(self.buttons["panic"])
        self._body.addWidget(self.layers)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(bar)
        column.addLayout(self._body, 1)
        self.setMinimumHeight(130)

    @property
    def take(self) -> Take | None:
        return self.owner.current.take if self.owner.current else None

    @property
    def layer(self) -> Layer | None:
        return self.take.layers[place] if self.take and (place := self.layers.place) is not None else None

    @property
    def channel(self) -> str | None:
        """None for all of the layer's."""
        return self.channels.currentText() if self.channels.currentIndex() > 0 else None

    def add_timeline(self) -> None:
        """Called once the face is up, since pyqtgraph is slow to import."""
        from emoticon_app.ui.timeline import Timeline

        self.timeline = Timeline(self.owner.send)
        self.timeline.span_marked.connect(self.main.places.mark)
        self.timeline.key_moved.connect(self.main.keys.move_key)
        self.timeline.key_deleted.connect(self.main.keys.delete_key)
        self.timeline.view_moved.connect(self._path_due.start)
        self._body.addWidget(self.timeline, 1)
        self.show_takes()

    def sizeHint(self) -> QSize:
        return QSize(900, 180)

    def use_rate(self, rate: Fraction) -> None:
        self.rate = rate
        if self.timeline:
            self.timeline.time_axis.rate, self.timeline.time_axis.picture = rate, None
            self.timeline.time_axis.update()
        self.main.redraw()

    def show_takes(self) -> None:
        entries, current, take = self.owner.shelf.entries, self.owner.current, self.take
        self.takes.clear()
        self.takes.addItems(
            ["★ " * entry.take.starred + entry.name + " (not saved)" * (not entry.saved) for entry in entries]
        )
        self.takes.setCurrentIndex(entries.index(current) if current else -1)
        self.star.setText("★" if take and take.starred else "☆")
        self.layers.show_take(take)
        for widget in (self.layers, self.channels, self.star):
            widget.setVisible(bool(take))
        self._show_layer()
        if self.timeline and (sound := take.sound if take else None) is not self._sound:
            self._sound = sound
            self.timeline.show_sound(self.owner.link.sound_peaks())
            self._plotted = None
        if self.timeline and current is not self._plotted:
            self._plotted = current
            self.timeline.fit()

    def show_recording(self) -> None:
        if self.timeline and (recording := self.owner.shelf.recording) and recording.stretches:
            if len(recording.stretches) == 1 and not recording.opening.overdub and not self._sound:
                self.timeline.setXRange(0, 20, padding=0)
            self.timeline.show_take(self.take if recording.opening.overdub else None, recording.recent(), None)

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        take, mode, actions = self.take, snapshot.mode, self.main.actions_by_name
        length = snapshot.position if mode is Mode.RECORDING or not take else take.length - 1
        self.clock.setText(f" {timecode(snapshot.position, self.rate)} / {timecode(length, self.rate)} ")
        if self.timeline:
            self.timeline.show_position(snapshot.position, follow=mode is Mode.PLAYING or mode.records)
        for name, on in (
            ("record", mode is Mode.RECORDING),
            ("overdub", mode is Mode.OVERDUBBING),
            ("loop", snapshot.looping),
        ):
            actions[name].setChecked(on)
        self.takes.setEnabled(bool(take) and not mode.records)
        if mode is not self._mode:
            self._mode = mode
            self._state.setText(mode.name)
            actions["play"].setIcon(icon("pause" if mode is Mode.PLAYING else "play"))

    def _show_layer(self) -> None:
        chosen = self.channel
        with QSignalBlocker(self.channels):
            self.channels.clear()
            self.channels.addItems(["All curves", *(self.layer.channels if self.layer else ())])
            self.channels.setCurrentText(chosen or "")
        self._show_curves()

    def _show_curves(self) -> None:
        if self.timeline:
            self.timeline.show_take(self.take, self.layer, self.channel)

    def _show_path(self) -> None:
        take, timeline = None if self.owner.shelf.recording else self.take, self.timeline
        self.main.circumplex.show_path(
            circumplex_path(take, *timeline.ticks_in_view, PARTNER * self.main.role) if take and timeline else None
        )
