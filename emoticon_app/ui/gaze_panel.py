"""Pads for the eyes and the head."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLabel, QVBoxLayout

from emoticon_app.channels.events import Emit
from emoticon_app.facs.pose import HEAD_RANGE, Pose
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.ui.channel_widgets import ChannelSlider, Switch
from emoticon_app.ui.forms import row_of_widgets
from emoticon_app.ui.pad import Pad, draw_label
from emoticon_app.ui.panel import Panel
from emoticon_app.ui.theme import ACCENT, DIM, LINE, WELL

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow


class AimPad(Pad):
    def __init__(self, title: str, channels: tuple[str, str], emit: Emit) -> None:
        super().__init__(title, emit)
        self.channels, self._title, self._aim = channels, title, (0.0, 0.0)
        self.setMinimumSize(90, 90)

    def values_at(self, x: float, y: float) -> Mapping[str, float]:
        return dict(zip(self.channels, (x, y), strict=True))

    def show_aim(self, x: float, y: float) -> None:
        if (aim := (round(x, 2), round(y, 2))) != self._aim:
            self._aim = aim
            self.update()

    def paint_face(self, painter: QPainter) -> None:
        painter.setPen(QColor(LINE))
        painter.setBrush(QColor(WELL))
        for share in (1, 0.5):
            painter.drawEllipse(self.to_pixels(0, 0), self.radius * share, self.radius * share)

    def paint_words(self, painter: QPainter) -> None:
        painter.setPen(QColor(DIM))
        draw_label(painter, self.to_pixels(0, -0.75), self._title)

    def paint_state(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ACCENT))
        painter.drawEllipse(self.to_pixels(*self._aim), 3, 3)


class GazePanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.gaze = AimPad("gaze", ("gaze.x", "gaze.y"), window.play)
        self.head = AimPad("head", ("head.yaw", "head.pitch"), window.play)
        self.controls: list[ChannelSlider | Switch] = [
            ChannelSlider("head.roll", window.play, "Tilts the head"),
            ChannelSlider("blink", window.play, "Closes the eyes"),
            Switch("look", "Look at the camera", window.play, "Holds the eye line while the head turns"),
            Switch("posture", "Posture", window.play, "Lets emotions move the head"),
        ]
        layout = QVBoxLayout(self)
        layout.addLayout(row_of_widgets(self.gaze, self.head), 1)
        layout.addLayout(row_of_widgets(QLabel("tilt"), self.controls[0], QLabel("blink"), self.controls[1]))
        layout.addLayout(row_of_widgets(*self.controls[2:]))
        for pad in (self.gaze, self.head):
            window.adopt_pad(pad, pad.channels)
        for control in self.controls:
            window.learning.offer(control, [control.target])

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        self.gaze.show_aim(*pose.looks.tolist())
        self.head.show_aim(*(pose.head / HEAD_RANGE)[:2].clip(-1, 1).tolist())
        for control in self.controls:
            control.show_level(snapshot.focused_level)
