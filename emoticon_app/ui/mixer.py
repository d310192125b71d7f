"""The eight emotion faders with mute, solo and arm; the master; and the character's manners."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QSizePolicy

from emoticon_app.channels.names import EMOTIONS, INDEX
from emoticon_app.facs.pose import Pose
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.ui.channel_widgets import ChannelSlider, Switch
from emoticon_app.ui.fader import Fader
from emoticon_app.ui.forms import row_of_widgets
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_SWITCHES = {
    "mute": ("M", "Mute {}"),
    "solo": ("S", "Solo {}"),
    "arm": ("R", "Arm {}: in an overdub, your hand replaces the take"),
}
_SLIDERS = {
    "idle": "Blinks, glances, breath and sway. At 0 the face is perfectly still.",
    "variety": "A fresh variant of an emotion each time. At 0 it is always the table's face.",
    "jaw": "Opens the mouth by hand.",
}


class Mixer(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.faders = {emotion: Fader(emotion, str(key), window.play) for key, emotion in enumerate(EMOTIONS, 1)}
        self.faders["master"] = Fader("master", "", window.play)
        self.controls: dict[str, Switch | ChannelSlider] = {}
        layout, manners = QGridLayout(self), QHBoxLayout()
        layout.setContentsMargins(6, 2, 6, 4)
        layout.setSpacing(3)
        for column, (channel, fader) in enumerate(self.faders.items()):
            layout.addWidget(fader, 0, column)
            layout.setColumnStretch(column, 1)
            window.learning.offer(fader, [channel])
            layout.addLayout(switches := row_of_widgets(spacing=1), 1, column)
            for kind, (letter, tip) in _SWITCHES.items() if channel != "master" else ():
                switch = self.controls[f"{kind}.{channel}"] = Switch(
                    f"{kind}.{channel}", letter, window.play, tip.format(channel)
                )
                switch.setObjectName(kind)
                switch.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                switches.addWidget(switch)
        for channel, tip in _SLIDERS.items():
            self.controls[channel] = ChannelSlider(channel, window.play, tip)
            manners.addWidget(QLabel(channel, indent=6))
            manners.addWidget(self.controls[channel])
        layout.addLayout(manners, 2, 0, 1, len(self.faders))
        for target, control in self.controls.items():
            window.learning.offer(control, [target])

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        levels = [*pose.emotions.tolist(), float(snapshot.channels[INDEX[snapshot.focused("master")]])]
        for (channel, fader), level in zip(self.faders.items(), levels, strict=True):
            column = INDEX[snapshot.focused(channel)]
            fader.show_state(float(snapshot.desk[column]), level, float(snapshot.ghosts[column]))
        for control in self.controls.values():
            control.show_level(snapshot.focused_level)
