"""The Edit menu's work on the chosen take. Without a marked range, an edit applies to the whole take."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtWidgets import QInputDialog

from emoticon_app.channels.events import Arm, Seek
from emoticon_app.channels.names import CHANNELS, GENERATED, INDEX, REST
from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.audio import SOUND_SUFFIXES, read_sound
from emoticon_app.live.entry import Entry
from emoticon_app.offline.generating import generated
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.performance.cues import mix_of
from emoticon_app.takes import keys, layering, ranges
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Layer, Marker, Take
from emoticon_app.ui.dialogs import CancelledError, choose_file, in_background

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

Change = Callable[[Layer, tuple[str, ...], ranges.Span], Layer]


class EditCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._owner = window, window.owner

    def apply(self, title: str, take: Take, *, continuing: bool = False) -> None:
        self._owner.edit(title, take, continuing=continuing)
        self._window.take_panel.show_takes()
        self._window.status.tell(f"{title}. Ctrl+Z undoes it.", 4)

    def step_back(self, *, redo: bool = False) -> None:
        history = self._owner.chosen().history
        title = history.redo() if redo else history.undo()
        self._owner.hand_over()
        self._window.take_panel.show_takes()
        self._window.status.tell(
            f"{'Redone' if redo else 'Undone'}: {title}" if title else "Nothing more to undo or redo"
        )

    def mark(self, span: ranges.Span | None) -> None:
        self._owner.change_plan(span=span)
        if timeline := self._window.take_panel.timeline:
            timeline.show_span(span)

    def mark_here(self, *, out: bool) -> None:
        (first, last), here = self._span, self._here
        self.mark(
            (first if first < here else 0, here)
            if out
            else (here, last if last > here else max(self._take.length - 1, here + 1))
        )

    def step(self, frames: int) -> None:
        frame = TICK_RATE / self._window.take_panel.rate
        self._owner.send(Seek(round((round(self._here / frame) + frames) * frame)))

    def to_marker(self, direction: int) -> None:
        ahead = [
            tick
            for tick in (0, *(each.tick for each in self._take.markers), self._take.length - 1)
            if (tick - self._here) * direction > 0
        ]
        if ahead:
            self._owner.send(Seek(min(ahead, key=lambda tick: tick * direction)))

    def marker(self) -> None:
        """Adds one at the playhead. On a marker, it renames it, and an empty name removes it."""
        here, markers = self._here, {each.tick: each.text for each in self._take.markers}
        text = (
            self._text("Marker (leave it empty to remove it)", markers[here])
            if here in markers
            else str(len(markers) + 1)
        )
        kept = sorted(Marker(*each) for each in (markers | {here: text}).items() if each[1])
        self.apply("Marker", replace(self._take, markers=tuple(kept)))

    def star(self) -> None:
        self.apply("Star", replace(self._take, starred=not self._take.starred))

    def rename(self) -> None:
        entry = self._owner.chosen()
        entry.name = self._text("The take's name", entry.name) or entry.name
        self._window.take_panel.show_takes()

    def key_pose(self) -> None:
        """The keyed channels become armed, so that the hand sets the next pose outright."""
        snapshot = self._owner.snapshot()
        if self._owner.current is None:
            self._owner.add(Entry(self._owner.shelf.next_name(), Take((), self._owner.setup.recipe)))
        take, row = self._take, snapshot.channels
        below = mix(take.audible, snapshot.position)[0]
        posed = take.layers[-1].keys if take.layers and take.layers[-1].name == keys.POSE_LAYER else {}
        changed = mix_of(REST + row - below if snapshot.shows_take else row).keys() | posed.keys()
        changed |= {
            partner
            for name in changed
            for one, partner in (("valence", "arousal"), ("arousal", "valence"))
            if name == one
        }
        if not changed:
            raise EmoticonError("Make a pose first, with the circumplex, the faders or any other control.")
        values, earlier = ({name: float(each[INDEX[name]]) for name in changed} for each in (row, below))
        self.apply("Key the pose", keys.with_pose_key(take, snapshot.position, values, earlier))
        for name in changed:
            self._owner.send(Arm(name, True))
        self._owner.send(Seek(snapshot.position))
        self._window.status.tell("Keyed. Move the playhead, make the next pose, and press K again.")

    def arm_curves(self, *, on: bool) -> None:
        for name in (
            self._channels if on else [CHANNELS[column] for column in np.flatnonzero(self._owner.snapshot().armed)]
        ):
            self._owner.send(Arm(name, on))

    def to_keys(self) -> None:
        def keyed(layer: Layer, channels: tuple[str, ...], _: ranges.Span) -> Layer:
            for name in channels:
                layer = keys.with_keys(layer, name, keys.fitted(layer.curves[name]))
            return layer

        self._change("Curves to keys", keyed)

    def move_key(self, channel: str, before: int, tick: int, value: float, continuing: bool = False) -> None:
        self._rekey("Move key", channel, before, [[tick, value]], continuing)

    def delete_key(self, channel: str, tick: int) -> None:
        self._rekey("Delete key", channel, tick, [], False)

    def add_key(self) -> None:
        layer, here = self._layer, self._here
        if not (keyed := [name for name in self._channels if name in layer.keys]) or here < layer.start:
            raise EmoticonError("Turn the curve into keys first, and put the playhead on its layer.")
        for number, name in enumerate(keyed):
            self._rekey(
                "Add key",
                name,
                here,
                [[here, float(layer.curves[name][min(here - layer.start, layer.length - 1)])]],
                number > 0,
            )

    def smooth(self) -> None:
        seconds = self._number("Smooth over how many seconds?", 0.25, 0.02, 10)
        self._change("Smooth", partial(ranges.smoothed, seconds=seconds))

    def scale(self) -> None:
        factor = self._number("Scale the values by", 0.8, 0, 10)
        self._change("Scale", partial(ranges.scaled, factor=factor))

    def raise_values(self) -> None:
        amount = self._number("Add to the values", 0.1, -2, 2)
        self._change("Shift values", partial(ranges.raised, amount=amount))

    def shift(self) -> None:
        ticks = to_ticks(self._number("Shift by how many seconds? Below 0 is earlier.", 0.2, -600, 600))
        self._change("Shift in time", partial(ranges.shifted, by=ticks))

    def retime(self) -> None:
        first, last = span = self._span
        ticks = to_ticks(
            self._number(
                "The range's new duration in seconds", (last - first) / TICK_RATE, 0.01, MOST_TICKS / TICK_RATE
            )
        )
        self.apply("Retime", ranges.retimed(self._take, span, ticks))
        self.mark((first, first + ticks))

    def trim(self) -> None:
        self.apply("Trim", ranges.trimmed(self._take, self._span))
        self.mark(None)

    def generate(self, kind: str) -> None:
        take, role, span = self._take, self._window.role, self._span
        pools = self._owner.setup.pools[role]
        self.apply(
            kind,
            in_background(
                self._window,
                kind,
                lambda progress: generated(
                    take, kind, pools, partner=bool(role), span=span, otherwise=0.5, progress=progress
                ),
            ),
        )

    def load_sound(self, path: Path | None = None) -> None:
        source = path or choose_file(
            self._window, "Load dialogue or music", f"Sound and video (*{' *'.join(SOUND_SUFFIXES)})"
        )
        sound = in_background(self._window, "Reading the sound", lambda progress: read_sound(source, progress))
        if self._owner.current is None:
            self._owner.add(Entry(source.stem, Take((), self._owner.setup.recipe)))
        self.apply("Load sound", replace(self._take, sound=sound))

    def remove_sound(self) -> None:
        self.apply("Remove sound", replace(self._take, sound=None))

    def lip_sync(self, text: str = "", english: bool = True) -> None:
        if not (sound := self._take.sound):
            raise EmoticonError("This take has no sound. Load some, or record with the microphone on.")
        partner = bool(self._window.role)
        layer = in_background(
            self._window,
            "Listening",
            lambda progress: speech_layer(sound, text or None, english=english, partner=partner, progress=progress),
        )
        self.apply("Lip sync", layering.with_layer(self._take, layer))

    def apply_recipe(self) -> None:
        self.apply("Apply expressions", replace(self._take, recipe=self._owner.setup.recipe))

    @property
    def _take(self) -> Take:
        return self._owner.chosen().take

    @property
    def _here(self) -> int:
        return self._owner.snapshot().position

    @property
    def _span(self) -> ranges.Span:
        return self._owner.plan.span or (0, self._take.length - 1)

    @property
    def _layer(self) -> Layer:
        if self._take and (layer := self._window.take_panel.layer):
            return layer
        raise EmoticonError("This take has no layer yet.")

    @property
    def _channels(self) -> tuple[str, ...]:
        chosen = self._window.take_panel.channel
        return (chosen,) if chosen else tuple(name for name in self._layer.channels if not GENERATED[INDEX[name]])

    def _change(self, title: str, change: Change) -> None:
        where = self._layer, self._channels, self._span
        self._swap(title, in_background(self._window, title, lambda _: change(*where)), False)

    def _rekey(self, title: str, channel: str, without: int, added: list[list[float]], continuing: bool) -> None:
        layer = self._layer
        kept = layer.keys[channel][layer.keys[channel][:, 0] != without - layer.start]
        self._swap(
            title,
            keys.with_keys(layer, channel, np.vstack([kept, np.reshape(added, (-1, 2)) - (layer.start, 0)])),
            continuing,
        )

    def _swap(self, title: str, layer: Layer, continuing: bool) -> None:
        self.apply(
            title,
            layering.with_swapped_layer(self._take, self._window.take_panel.layers.place or 0, layer),
            continuing=continuing,
        )

    def _number(self, question: str, usual: float, least: float, most: float) -> float:
        self._owner.chosen()
        value, accepted = QInputDialog.getDouble(self._window, "EmotiCon", question, usual, least, most, 2, step=0.05)
        if not accepted:
            raise CancelledError
        return value

    def _text(self, question: str, usual: str) -> str:
        text, accepted = QInputDialog.getText(self._window, "EmotiCon", question, text=usual)
        if not accepted:
            raise CancelledError
        return text.strip()
