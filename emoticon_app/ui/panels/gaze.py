"""Pads for the eyes and the head, and sliders for tears, blush and shoulders."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout

from emoticon_app.channels.events import Emit
from emoticon_app.facs.pose import HEAD_RANGE
from emoticon_app.ui.panels.pads import connect_pad, follow_pose
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.forms import row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.playing.channel_widgets import ChannelSlider, Switch
from emoticon_app.ui.widgets.playing.pad import Pad, draw_label
from emoticon_app.ui.widgets.theme import ACCENT, DIM, LINE, WELL
from emoticon_app.workspace.console import Console

_SLIDERS = {
    "tilt": ("head.roll", "Tilts the head"),
    "blink": ("blink", "Closes the eyes"),
    "tears": ("tears", "Adds to the tears that the feeling brings, or holds them back"),
    "blush": ("blush", "From pallor to a blush, added to what the feeling brings"),
    "shoulders": ("shoulders", "From slumped to raised, added to what the feeling brings"),
}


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
    def __init__(self, console: Console, actions: Actions) -> None:
        super().__init__()
        self._console = console
        self.gaze = AimPad("gaze", ("gaze.x", "gaze.y"), console.move)
        self.head = AimPad("head", ("head.yaw", "head.pitch"), console.move)
        sliders = {name: ChannelSlider(channel, console.move, tip) for name, (channel, tip) in _SLIDERS.items()}
        switches = [
            Switch("look", "Look at the camera", console.play, "Holds the eye line while the head turns"),
            Switch("posture", "Posture", console.play, "Lets emotions move the head"),
        ]
        self.controls: list[ChannelSlider | Switch] = [*sliders.values(), *switches]
        layout, grid = QVBoxLayout(self), QGridLayout()
        for place, (name, slider) in enumerate(sliders.items()):
            row, column = divmod(place, 2)
            grid.addWidget(QLabel(name), row, 2 * column)
            grid.addWidget(slider, row, 2 * column + 1)
        layout.addLayout(row_of_widgets(self.gaze, self.head), 1)
        layout.addLayout(grid)
        layout.addLayout(row_of_widgets(*switches))
        for pad in (self.gaze, self.head):
            connect_pad(pad, console, actions, pad.channels)
        for control in self.controls:
            actions.offer(control, [control.target])
        self.follow(self._show, console.moved)

    def _show(self) -> None:
        console, pose = self._console, self._console.pose
        self.gaze.show_aim(*pose.looks.tolist())
        self.head.show_aim(*(pose.head / HEAD_RANGE)[:2].clip(-1, 1).tolist())
        for pad in (self.gaze, self.head):
            follow_pose(pad, console, pad.channels)
        for control in self.controls:
            control.show_level(console.level)
