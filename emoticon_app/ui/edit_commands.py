"""Edits of a range or of the whole take, and undo."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.audio import SOUND_SUFFIXES, read_sound
from emoticon_app.live.entry import Entry
from emoticon_app.offline.generating import generated
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.takes import layering, ranges
from emoticon_app.takes.take import Take
from emoticon_app.ui.dialogs import choose_file, in_background
from emoticon_app.ui.editing import Editing


class EditCommands(Editing):
    def step_back(self, *, redo: bool = False) -> None:
        history = self._owner.chosen().history
        title = history.redo() if redo else history.undo()
        self._owner.hand_over()
        self._window.take_panel.show_takes()
        self._window.status.tell(
            f"{'Redone' if redo else 'Undone'}: {title}" if title else "Nothing more to undo or redo"
        )

    def star(self) -> None:
        self.apply("Star", replace(self.take, starred=not self.take.starred))

    def rename(self) -> None:
        entry = self._owner.chosen()
        entry.name = self.ask_text("The take's name", entry.name) or entry.name
        self._window.take_panel.show_takes()

    def smooth(self) -> None:
        seconds = self.ask_number("Smooth over how many seconds?", 0.25, 0.02, 10)
        self.change_layer("Smooth", partial(ranges.smoothed, seconds=seconds))

    def scale(self) -> None:
        factor = self.ask_number("Scale the values by", 0.8, 0, 10)
        self.change_layer("Scale", partial(ranges.scaled, factor=factor))

    def raise_values(self) -> None:
        amount = self.ask_number("Add to the values", 0.1, -2, 2)
        self.change_layer("Shift values", partial(ranges.raised, amount=amount))

    def shift(self) -> None:
        ticks = to_ticks(self.ask_number("Shift by how many seconds? Below 0 is earlier.", 0.2, -600, 600))
        self.change_layer("Shift in time", partial(ranges.shifted, by=ticks))

    def retime(self) -> None:
        first, last = span = self.span
        ticks = to_ticks(
            self.ask_number(
                "The range's new duration in seconds", (last - first) / TICK_RATE, 0.01, MOST_TICKS / TICK_RATE
            )
        )
        self.apply("Retime", ranges.retimed(self.take, span, ticks))
        self._window.places.mark((first, first + ticks))

    def trim(self) -> None:
        self.apply("Trim", ranges.trimmed(self.take, self.span))
        self._window.places.mark(None)

    def generate(self, kind: str) -> None:
        take, role, span = self.take, self._window.role, self.span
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
        self.apply("Load sound", replace(self.take, sound=sound))

    def remove_sound(self) -> None:
        self.apply("Remove sound", replace(self.take, sound=None))

    def lip_sync(self, text: str = "", english: bool = True) -> None:
        if not (sound := self.take.sound):
            raise EmoticonError("This take has no sound. Load some, or record with the microphone on.")
        partner = bool(self._window.role)
        layer = in_background(
            self._window,
            "Listening",
            lambda progress: speech_layer(sound, text or None, english=english, partner=partner, progress=progress),
        )
        self.apply("Lip sync", layering.with_layer(self.take, layer))

    def apply_recipe(self) -> None:
        self.apply("Apply expressions", replace(self.take, recipe=self._owner.setup.recipe))
