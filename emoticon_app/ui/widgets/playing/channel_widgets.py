"""Small controls that play one channel and show the desk's value."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QToolButton

from emoticon_app.channels.events import Arm, Emit, SetDesk, Toggle
from emoticon_app.channels.table import channel_of

Levels = Callable[[str], float]


class ChannelSlider(QSlider):
    def __init__(self, channel: str, emit: Emit, tip: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.target = channel
        self.setRange(round(100 * channel_of(channel).lowest), 100)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(channel)
        self.setToolTip(tip)
        self.valueChanged.connect(lambda value: emit(SetDesk(channel, value / 100)))

    def show_level(self, levels: Levels) -> None:
        if (value := round(100 * levels(self.target))) != self.value() and not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(value)


class Switch(QToolButton):
    """For a channel that is on or off, or for `arm.CHANNEL`."""

    def __init__(self, target: str, title: str, emit: Emit, tip: str) -> None:
        super().__init__()
        self.target = target
        self.setText(title)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(tip)
        self.setToolTip(tip)
        self.clicked.connect(lambda: emit(Arm(target[4:]) if target.startswith("arm.") else Toggle(target)))

    def show_level(self, levels: Levels) -> None:
        self.setChecked(levels(self.target) > 0.5)
