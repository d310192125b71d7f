"""The flower, the circumplex and the meters, each showing the console."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.emotion.plutchik import flower_place
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.panel import Panel, listen
from emoticon_app.ui.widgets.playing.circumplex_pad import CircumplexPad
from emoticon_app.ui.widgets.playing.flower import Flower
from emoticon_app.ui.widgets.playing.meters import Meters
from emoticon_app.ui.widgets.playing.pad import Pad
from emoticon_app.workspace.console import Console


def connect_pad(pad: Pad, console: Console, actions: Actions, learnable: Sequence[str]) -> None:
    listen(pad, console.cleared, pad.let_go)
    listen(pad, console.switched, pad.swap_character)
    pad.setToolTip(pad.toolTip() + " Another right-click offers MIDI learn." * bool(learnable))
    pad.menu_wanted.connect(lambda at: actions.pop_up(pad, at, learnable))


def follow_pose(
    pad: Pad, console: Console, channels: Sequence[str], place_of: Callable[[list[float]], Sequence[float]] = list
) -> None:
    if console.posing:
        pad.show_place(*place_of([console.level(name) for name in channels]))
    else:
        pad.stop_following(holding=console.is_armed(channels))


def _fill(panel: Panel, widget: QWidget) -> None:
    layout = QVBoxLayout(panel)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(widget)


class FlowerPanel(Panel):
    def __init__(self, console: Console, actions: Actions) -> None:
        super().__init__()
        self.pad = Flower(partial(console.move, channels=(*EMOTIONS, "fuse")))
        _fill(self, self.pad)
        connect_pad(self.pad, console, actions, ())
        self.follow(lambda: self.pad.show_emotions(console.pose.emotions), console.moved)
        self.follow(partial(follow_pose, self.pad, console, EMOTIONS, flower_place), console.moved)


class CircumplexPanel(Panel):
    def __init__(self, console: Console, actions: Actions) -> None:
        super().__init__()
        self.pad = CircumplexPad(console.move, console.recipe.circumplex)
        _fill(self, self.pad)
        connect_pad(self.pad, console, actions, ("valence", "arousal"))
        self.follow(lambda: self.pad.show_channels(console.snapshot.channels[console.role]), console.moved)
        self.follow(partial(follow_pose, self.pad, console, ("valence", "arousal")), console.moved)


class MeterPanel(Panel):
    def __init__(self, console: Console, actions: Actions) -> None:
        super().__init__()
        self.meters = Meters()
        _fill(self, self.meters)
        actions.offer(self.meters, self.meters.channels_at)
        self.follow(lambda: self.meters.show_units(console.pose.units), console.moved)
