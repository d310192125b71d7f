"""The chosen keys, and what the dope sheet and the graph do to them."""

from collections.abc import Callable, Iterable

import numpy as np
from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.takes import key_sets
from emoticon_app.takes.curves import Keys, keys_through
from emoticon_app.takes.key_sets import Edited, KeySet, Transform
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Layer
from emoticon_app.workspace.base.history import History
from emoticon_app.workspace.takes.editor import Editor

KeyEdit = Callable[[Layer, KeySet], Edited]


class KeyDrag:
    """Each change is made to the keys as they were at the start, and all are one step to undo."""

    def __init__(self, editor: Editor, history: History, title: str) -> None:
        self._editor, self._history, self._title = editor, history, title
        self.layer, self.chosen = editor.layer, editor.selection.keys
        self._take, self._begun = editor.take, False
        if not self.chosen:
            raise EmoticonError("Choose some keys on the timeline first.")

    def change(self, edit: KeyEdit) -> None:
        editor = self._editor
        if editor.takes.take is not self._take:
            return  # a job or an undo has come between
        layer, chosen = edit(self.layer, self.chosen)
        self._take = with_layer(editor.take, layer)
        editor.selection.choose_keys(chosen, quietly=True)
        editor.apply(self._title, self._take, continuing=self._begun)
        self._begun = True

    def transform(self, how: Transform) -> None:
        self.change(lambda layer, chosen: key_sets.transformed(layer, chosen, how))

    def cancel(self) -> None:
        if self._begun and self._editor.takes.take is self._take:
            self._history.retract(self._title)
            self._editor.selection.choose_keys(self.chosen)


class KeyEditor:
    snapping_changed = Signal()

    def __init__(self, editor: Editor, history: History) -> None:
        self.editor, self._history, self._selection = editor, history, editor.selection
        self.snaps = True
        self.clipboard: dict[str, Keys] = {}

    @property
    def frame(self) -> float:
        """The ticks that keys snap to, or 0."""
        return self.editor.frame * self.snaps

    @property
    def rows(self) -> dict[str, Keys]:
        layer = self._selection.layer
        return key_sets.rows_of(layer, self._selection.keys) if layer else {}

    @property
    def pivot(self) -> float:
        """In the layer's time: the playhead if it is among the chosen keys, or else the first of them."""
        (first, last), here = key_sets.extent(self._selection.keys), self.editor.here - self.editor.layer.start
        return here if first <= here <= last else first

    def toggle_snapping(self) -> None:
        self.snaps = not self.snaps
        self.snapping_changed.emit()

    def snapped(self, ticks: float) -> float:
        return round(ticks / self.frame) * self.frame if self.snaps else round(ticks)

    def drag(self, title: str) -> KeyDrag:
        return KeyDrag(self.editor, self._history, title)

    def edit(self, title: str, edit: KeyEdit) -> None:
        self.drag(title).change(edit)

    def move(self, frames: float = 0, value: float = 0) -> None:
        self.drag("Move keys").transform(Transform(frames * self.editor.frame, value))

    def move_to(self, frame: float) -> None:
        """The first of them."""
        drag = self.drag("Move keys")
        now = self.editor.frame_at(drag.layer.start + key_sets.extent(drag.chosen)[0])
        drag.transform(Transform((frame - now) * self.editor.frame))

    def choose_all(self, channels: Iterable[str], span: tuple[float, float] = (-np.inf, np.inf)) -> None:
        layer = self.editor.layer
        self._selection.choose_keys(
            key_sets.keys_between(layer, channels, (span[0] - layer.start, span[1] - layer.start))
        )

    def add(self, channel: str, tick: float, value: float | None = None) -> None:
        """Without a value, on the curve. A played curve is turned into keys first."""
        layer = self.editor.layer
        if tick < layer.start:
            raise EmoticonError("This layer begins later.")
        own = round(tick - layer.start, 6)
        level = float(layer.curves[channel].at(np.array([own]))[0]) if value is None else value
        self._commit("Add key", *key_sets.pasted(layer, {channel: keys_through([(own, level)])}, own))

    def jump(self, direction: int, *, choosing: bool = False) -> None:
        """The playhead goes to the next key, or to the one before."""
        layer, channels = self.editor.layer, self._selection.channels
        here, curves = self.editor.here - layer.start + 0.51 * direction, layer.keyed
        ahead = [curves[name].neighbours(here)[direction > 0] for name in channels if name in curves]
        if np.isfinite(tick := min(ahead, key=lambda each: each * direction, default=np.inf)):
            self.editor.seek(layer.start + tick)
            if choosing:
                self._selection.choose_keys(key_sets.keys_between(layer, channels, (tick, tick)))

    def copy(self) -> None:
        self.clipboard = self.rows

    def paste(self) -> None:
        """At the playhead. One channel's keys go to the channels that are chosen by name, if any are."""
        layer, rows, named = self.editor.layer, self.clipboard, self._selection.named
        if len(rows) == 1 and named:
            rows = dict.fromkeys(named, *rows.values())
        if (tick := self.snapped(self.editor.here) - layer.start) < 0:
            raise EmoticonError("This layer begins later. Move the playhead, or choose another layer.")
        self._commit("Paste keys", *key_sets.pasted(layer, rows, tick))

    def _commit(self, title: str, layer: Layer, chosen: KeySet) -> None:
        self._selection.choose_keys(chosen, quietly=True)
        self.editor.apply(title, with_layer(self.editor.take, layer))
