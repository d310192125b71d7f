"""The eight emotion faders with mute, solo and arm; the master; and the character's manners."""

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QSizePolicy

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.forms import row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.playing.channel_widgets import ChannelSlider, Switch
from emoticon_app.ui.widgets.playing.fader import Fader
from emoticon_app.workspace.console import Console

_SWITCHES = {
    "mute": ("M", "Mute {}"),
    "solo": ("S", "Solo {}"),
    "arm": ("R", "Arm {}: in an overdub, your hand replaces the take"),
}
_SLIDERS = {
    "idle": "Blinks, glances, breath and sway. At 0 the face is perfectly still.",
    "variety": "A fresh variant of an emotion each time. At 0 it is always the table's face.",
    "jaw": "Opens the mouth by hand.",
    "fuse": "From the plain sum of the emotions to the face of their word. The flower and words bring their own.",
}


class Mixer(Panel):
    def __init__(self, console: Console, actions: Actions) -> None:
        super().__init__()
        self._console = console
        self.faders = {emotion: Fader(emotion, str(key), console.move) for key, emotion in enumerate(EMOTIONS, 1)}
        self.faders["master"] = Fader("master", "", console.play)
        self.controls: dict[str, Switch | ChannelSlider] = {}
        layout, manners = QGridLayout(self), QHBoxLayout()
        layout.setContentsMargins(6, 2, 6, 4)
        layout.setSpacing(3)
        for column, (channel, fader) in enumerate(self.faders.items()):
            layout.addWidget(fader, 0, column)
            layout.setColumnStretch(column, 1)
            actions.offer(fader, [channel])
            layout.addLayout(switches := row_of_widgets(spacing=1), 1, column)
            for kind, (letter, tip) in _SWITCHES.items() if channel != "master" else ():
                switch = self.controls[f"{kind}.{channel}"] = Switch(
                    f"{kind}.{channel}", letter, console.play, tip.format(channel)
                )
                switch.setObjectName(kind)
                switch.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                switches.addWidget(switch)
        for channel, tip in _SLIDERS.items():
            self.controls[channel] = ChannelSlider(channel, console.move, tip)
            manners.addWidget(QLabel(channel, indent=6))
            manners.addWidget(self.controls[channel])
        layout.addLayout(manners, 2, 0, 1, len(self.faders))
        for target, control in self.controls.items():
            actions.offer(control, [target])
        self.follow(self._show, console.moved)

    def _show(self) -> None:
        snapshot, pose = self._console.snapshot, self._console.pose
        levels = [*pose.emotions.tolist(), snapshot.value(snapshot.focused("master"))]
        for (channel, fader), level in zip(self.faders.items(), levels, strict=True):
            column = snapshot.layout[snapshot.focused(channel)]
            fader.show_state(self._console.level(channel), level, float(snapshot.ghosts[column]))
        for control in self.controls.values():
            control.show_level(self._console.level)
