"""The current take as the timeline works on it: the selection, the playhead, the range, and edits."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from psygnal import Signal

from emoticon_app.channels.events import Seek
from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import DEFAULT_RATE, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.offline.frames import Progress
from emoticon_app.takes import blinks, clips, layering
from emoticon_app.takes.take import MOST_GAIN, Clip, Layer, Span, Take
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.takes.selection import Selection
from emoticon_app.workspace.takes.take_list import TakeList

SlowEdit = Callable[[Take, Progress], Take]


class Editor:
    rate_changed = Signal()

    def __init__(self, services: Services, takes: TakeList) -> None:
        self._engine, self._jobs, self._user = services.engine, services.jobs, services.user
        self.takes, self.selection = takes, Selection(takes)
        self.range_changed = self._engine.plan_changed
        self.chosen_rate: Fraction | None = None  # for takes that are yet to be made
        self.is_watched: Callable[[], bool] = lambda: False  # by an audience
        self._by_frame = False
        takes.chosen.connect(self._unmark)

    @property
    def take(self) -> Take:
        return self.takes.required().take

    @property
    def layer(self) -> Layer:
        if self.take and (layer := self.selection.layer):
            return layer
        raise EmoticonError("This take has no layer yet.")

    @property
    def here(self) -> int:
        return self._engine.snapshot().position

    @property
    def marked(self) -> Span | None:
        return self._engine.plan.span

    @property
    def span(self) -> Span:
        """Without a marked range, the whole take."""
        return self.marked or (0, self.take.length - 1)

    @property
    def rate(self) -> Fraction:
        return (self.takes.take.rate if self.takes.take else self.chosen_rate) or DEFAULT_RATE

    @property
    def frame(self) -> float:
        """In ticks."""
        return float(TICK_RATE / self.rate)

    @property
    def first_frame(self) -> int:
        return self.takes.take.first_frame if self.takes.take else 0

    def frame_at(self, tick: float) -> float:
        """Its number on the ruler."""
        return self.first_frame + tick / self.frame

    def sound_peaks(self) -> Floats | None:
        return self._engine.link.sound_peaks()

    def seek(self, tick: float) -> None:
        if self._by_frame != self._engine.plan.exact_pause:
            self._engine.change_plan(exact_pause=self._by_frame)
        self._engine.send(Seek(round(tick)))

    def mark(self, span: Span | None) -> None:
        self._engine.change_plan(span=span)

    def work_by_frame(self, on: bool) -> None:
        """Keys are judged on the very frame that they make. Before an audience, that waits for the playhead to move."""
        self._by_frame = on
        if on and self.is_watched():
            return
        self._engine.change_plan(exact_pause=on)
        if on and self.takes.take and not self._engine.snapshot().shows_take and not self.takes.rolling:
            self.seek(self.here)

    def choose_rate(self, rate: Fraction) -> None:
        self.chosen_rate = rate
        if self.takes.take and self.takes.take.rate != rate:
            self.apply("Frame rate", replace(self.take, rate=rate))
        self.rate_changed.emit()

    def start_take(self, name: str | None = None) -> OpenTake:
        """The current take, or a new and empty one."""
        if self.takes.current is None:
            self.takes.check_stopped("start another take")
            self.takes.add(self.takes.new(Take((), self._engine.setup.recipe), name))
        return self.takes.required()

    def apply(self, title: str, take: Take, *, continuing: bool = False) -> None:
        self.commit(self.takes.required(), title, take, continuing=continuing)

    def commit(self, entry: OpenTake, title: str, take: Take, *, continuing: bool = False) -> None:
        if entry not in self.takes.entries:
            raise EmoticonError(f"{entry.name} was closed, so this was not done: {title}.")
        self.takes.edit(entry, title, take, continuing=continuing)
        self._user.tell(f"{title}{'' if entry is self.takes.current else f', in {entry.name}'}. Ctrl+Z undoes it.")

    def apply_slowly(self, entry: OpenTake, title: str, edit: SlowEdit) -> None:
        """To that take, whichever is current by then. If it has changed meanwhile, the edit is made again."""
        base = entry.take

        def commit(result: Take) -> None:
            if entry.take is base:
                self.commit(entry, title, result)
            else:
                self.apply_slowly(entry, title, edit)

        self._jobs.start(title, lambda progress: edit(base, progress), commit)

    def change_layer(self, layer_id: int, **changes: Any) -> None:
        if not 0 <= changes.get("gain", 1) <= MOST_GAIN:
            raise EmoticonError(f"A layer's gain is a number from 0 to {MOST_GAIN}.")
        self.apply("Change layer", layering.with_changed_layer(self.take, layer_id, **changes))

    def set_replacing(self, layer_id: int, on: bool) -> None:
        self.change_layer(layer_id, replaces=frozenset(self.take.layer(layer_id).curves if on else ()))

    def nudge(self, frames: int, rise: float) -> None:
        """The chosen clip or blink, and its gain."""
        if found := self._chosen_piece():
            take, clip, tick = found
            gain = min(max(round(clip.gain + rise, 2), 0), MOST_GAIN)
            self.place_clip(f"Move {clip.name}", replace(clip, gain=gain), tick + round(frames * self.frame), take=take)

    def piece_mover(self) -> Callable[[float], None]:
        """For a drag of the chosen clip or blink, which is one step to undo. It is told how far it has gone."""
        found, shown, moved = self._chosen_piece(), self.takes.take, False

        def move(ticks: float) -> None:
            nonlocal shown, moved
            # An undo, a finished job or another take may come in while the button is down.
            if found and (ticks or moved) and self.takes.take is shown:
                take, clip, tick = found
                on = self.take if moved else take
                self.place_clip(f"Move {clip.name}", clip, tick + round(ticks), take=on, continuing=moved)
                shown, moved = self.takes.take, True

        return move

    def place_clip(
        self, title: str, clip: Clip, tick: int, *, take: Take | None = None, continuing: bool = False
    ) -> None:
        home = blinks.BLINK_LAYER if self.selection.blink else clips.CLIP_LAYER
        self.apply(title, clips.with_clip(take or self.take, clip, max(tick, 0), home), continuing=continuing)
        self.selection.choose_clip(clip.id)

    @property
    def chosen_clip(self) -> Clip | None:
        """Or the chosen blink as one."""
        return found[1] if (found := self._chosen_piece()) else None

    def delete_piece(self) -> None:
        if found := self._chosen_piece():
            take, clip, _ = found
            self.apply(f"Delete {clip.name}", clips.without_clip(take, clip.id))

    def _chosen_piece(self) -> tuple[Take, Clip, int] | None:
        """A blink is lifted out of its curve first."""
        if self.selection.blink:
            take, clip = blinks.lifted(self.take, self.selection.blink)
            return take, clip, clip.start
        found = self.selection.clip
        return (self.take, found[1], found[0].start + found[1].start) if found else None

    def _unmark(self) -> None:
        if self.marked:
            self.mark(None)
