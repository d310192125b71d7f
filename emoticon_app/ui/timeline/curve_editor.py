"""The timeline with its lists and tools. Small, it shows the layers and the curves; opened, all the rest."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from emoticon_app.channels.table import channel_of
from emoticon_app.takes.overview import clip_motion
from emoticon_app.takes.take import Sound
from emoticon_app.ui.timeline.channel_list import ChannelList
from emoticon_app.ui.timeline.drawing import Scene
from emoticon_app.ui.timeline.key_bar import KeyBar
from emoticon_app.ui.timeline.layer_list import LayerList
from emoticon_app.ui.timeline.timeline import Timeline
from emoticon_app.ui.timeline.timeline_keys import TimelineKeys
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.takes.key_editor import KeyEditor
from emoticon_app.workspace.takes.open_take import OpenTake

_FOR_KEYS = (
    "clip.copy", "clip.paste", "delete", "", "keys.move", "keys.stretch", "keys.scale", "keys.reverse", "keys.mirror",
    "keys.snap", "", "key.smooth", "key.linear", "key.stepped", "key.flat",
)  # fmt: skip
_FOR_A_CLIP = ("clip.copy", "delete", "clip.gain", "clip.speed")
_OTHERWISE = ("key.add", "key.all", "key.fit", "clip.paste", "", "blink.add", "marker", "gesture.keep", "range.clear")


class CurveEditor(Panel):
    def __init__(self, keys: KeyEditor, console: Console, actions: Actions) -> None:
        super().__init__()
        self._editor, self._takes, self._actions = (editor := keys.editor), editor.takes, actions
        self._plotted: OpenTake | None = None
        self._sound: Sound | None = None
        self.timeline = timeline = Timeline(keys)
        self.layers = LayerList(editor, [actions[f"layer.{each}"] for each in ("up", "down", "delete")])
        self.channels, self.bar = ChannelList(editor.selection), KeyBar(timeline, actions)
        self._tracks: list[QWidget] = []
        TimelineKeys(timeline, actions, lambda: console.snapshot.level("play") > 0)
        scroll = self.channels.table.verticalScrollBar()
        scroll.valueChanged.connect(self._scroll_to)
        timeline.scroll_wanted.connect(lambda pixels: scroll.setValue(scroll.value() + pixels))
        timeline.menu_wanted.connect(self._offer)
        self._lay_out()
        self.follow(
            self._show, editor.selection.changed, editor.rate_changed, self._takes.recorded, keys.snapping_changed
        )
        self.follow(lambda: timeline.show_span(editor.marked), editor.range_changed)
        self.set_open(False)

    def set_open(self, opened: bool) -> None:
        self.timeline.editing = opened
        self.timeline.setMinimumHeight(150 if opened else 105)
        for widget in (self.bar, self.channels, *self._tracks):
            widget.setVisible(opened)
        self.bar.show_choices()
        if not opened:
            self.channels.filter.clear()
            self._editor.selection.show_only("", ())
        self._show()

    def add_track(self, track: QWidget) -> None:
        """Below the sound, while the editor is open. It draws by `timeline.view`."""
        self._tracks.append(track)
        self._column.addWidget(track)
        track.setVisible(self.timeline.editing)

    def _lay_out(self) -> None:
        whole, body, self._column = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(4)
        self._column.setSpacing(0)
        self._column.addWidget(self.timeline, 1)
        body.addWidget(self.layers)
        body.addWidget(self.channels)
        body.addLayout(self._column, 1)
        whole.addWidget(self.bar)
        whole.addLayout(body, 1)

    def _show(self) -> None:
        timeline, selection = self.timeline, self._editor.selection
        take, recording = self._takes.take, self._takes.recording
        timeline.rate = self._editor.rate
        if recording and recording.chunks:
            layer = recording.recent()
            played = tuple(name for name in layer.channels if not channel_of(name).generated_by)
            timeline.show_scene(Scene(take if recording.opening.overdub else None, layer, played, played))
            if len(recording.chunks) == 1 and not recording.opening.overdub and not self._sound:
                timeline.view.fit()
            return
        self.layers.setVisible(bool(take))
        self.layers.show_layers()
        if timeline.editing:
            self.channels.show_channels()
            self.bar.show_keys()
        scene = Scene(take, selection.layer, selection.shown, selection.channels, selection.keys)
        if found := selection.clip:
            layer, clip = found
            scene = replace(scene, clip=replace(clip_motion(clip), start=layer.start + clip.start), clip_id=clip.id)
        timeline.show_scene(scene)
        if (sound := take.sound if take else None) is not self._sound:
            self._sound, self._plotted = sound, None
            timeline.show_sound(self._editor.sound_peaks())
        if self._takes.current is not self._plotted:
            self._plotted = self._takes.current
            timeline.fit()

    def _scroll_to(self, pixels: int) -> None:
        self.timeline.dope_sheet.scrolled = pixels
        self.timeline.redraw()

    def _offer(self, at: QPointF) -> None:
        selection, menu = self._editor.selection, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        names = _FOR_KEYS if selection.keys else _FOR_A_CLIP if selection.clip else _OTHERWISE
        for name in ("clip.copy", "delete") if selection.blink else names:
            menu.addAction(self._actions[name]) if name else menu.addSeparator()
        menu.popup(self.timeline.mapToGlobal(at.toPoint()))
