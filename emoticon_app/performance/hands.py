"""From input events to what the hands do on one more tick."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.events import (
    Action,
    Contribute,
    Event,
    MoveFader,
    Nudge,
    Refine,
    SetDesk,
    Toggle,
    channels_in,
)
from emoticon_app.channels.layout import MOST_LIVE_SHAPES, STANDARD, column_of
from emoticon_app.channels.names import PARTNER, Floats
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.performance.cue_stack import NATURAL_FADE_SECONDS, CueStack
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.desk import Desk
from emoticon_app.performance.smoothing import Ease, Glide, Row, StepRamp

PANIC_SECONDS = 0.4
_PLAIN_EASE_SECONDS = 0.08
# Hands that have been still for this long cost nothing more.
_SETTLING_TICKS = 40
Sources = dict[str, Mapping[str, float]]


class Hands:
    """Everything the performer is doing: the desk, and the sources that add to it."""

    def __init__(
        self, table: ExpressionTable, start: Mapping[str, float] | None = None, seed: int | None = None
    ) -> None:
        self.layout = layout = STANDARD.including(start or {})
        self.desk = Desk(layout, start)
        self.cues = CueStack(np.random.default_rng(seed))
        self.fired: list[Cue] = []  # on the last step
        # Counted, so that the pads and the devices know when to let go.
        self.clearings = self.panics = 0
        self.on_partner = False
        first = self.desk.values.copy()
        self._settling, self._row = _SETTLING_TICKS, first.astype(np.float32)
        self._following: Sources = {}
        self._parked: Sources = {}
        self._eased: Sources = {}
        self._keys = Ease(np.zeros_like(first))
        self._cleared = Ease(np.zeros_like(first))
        self._ramp = StepRamp(first)
        self._glide = Glide(first, layout)
        self._skips = False
        self.use_timing(table)

    @property
    def settled(self) -> bool:
        return not (self._settling or self.cues.busy)

    def use_timing(self, *tables: ExpressionTable) -> None:
        """The lead's, then the partner's."""
        self._onsets, self._offsets = np.full((2, *self.layout.rest.shape), np.nan)
        for prefix, table in zip(("", PARTNER), tables, strict=False):
            for feeling, expression in table.feelings.items():
                if prefix + feeling in self.layout:
                    place = self.layout[prefix + feeling]
                    self._onsets[place], self._offsets[place] = expression.onset, expression.offset
        # It outlasts every emotion, or a word would turn into its plain sum as it fades.
        self._offsets[:, column_of("fuse")] = np.nanmax(self._offsets)

    def include(self, channels: Collection[str]) -> bool:
        """Makes room in the row for shapes that are new to it. Returns whether all of the channels have a place."""
        if all(map(self.layout.__contains__, channels)):
            return True
        self.layout = layout = self.layout.including(channels, MOST_LIVE_SHAPES)
        for part in (self.desk, self._keys, self._cleared, self._ramp, self._glide):
            part.widen(layout)
        self._onsets, self._offsets = layout.widen(self._onsets, np.nan), layout.widen(self._offsets, np.nan)
        self._row = layout.widen(self._row)
        return all(name in layout for name in channels)

    def step(self, events: Sequence[Event]) -> Floats:
        self.fired = []
        if self.cues.busy:
            self._fire(self.cues.advance())
        placed = not events or self.include([name for event in events for name in channels_in(event)])
        for event in events:
            if not placed and isinstance(event, Contribute | Refine):
                self._apply(replace(event, values=self._placed(event.values)))
            elif placed or all(name in self.layout for name in channels_in(event)):
                self._apply(event)
            self._settling = _SETTLING_TICKS
        if self._settling:
            row = self._advance()
            moving = self._settling == _SETTLING_TICKS or self._keys.moving or self._cleared.moving or self.desk.fading
            self._settling = (
                _SETTLING_TICKS - 1 if moving or row.tobytes() != self._row.tobytes() else self._settling - 1
            )
            self._row = row
        return self._row.copy()

    def set(self, channel: str, value: float) -> None:
        """Between steps."""
        self.desk.set(channel, value)
        self._settling = _SETTLING_TICKS

    def skip_smoothing(self) -> None:
        """The next step lands at once on what the hands hold."""
        self._skips, self._settling = True, _SETTLING_TICKS

    def _advance(self) -> Floats:
        added = self._keys.advance() + self._cleared.advance()
        if self._following or self._parked:
            added = added + self._total(self._following, self._parked)
        desk = self.desk.advance()
        if self._skips:
            self._ramp, self._glide = (
                StepRamp(desk),
                Glide(self.layout.clamp(desk + added).astype(np.float64), self.layout),
            )
            self._skips = False
        target = self.layout.clamp(self._ramp.advance(desk) + added)
        return self._glide.advance(target.astype(np.float64)).astype(np.float32)

    def clear(self, seconds: float, sparing: NDArray[np.bool_] | bool = False) -> None:
        """Fades the desk to rest and every source away, but for the sources that play a spared channel."""
        spared = ~self.layout.cleared | sparing
        leaving = self._keys.value + self._let_go(self._following, spared) + self._let_go(self._parked, spared)
        self._eased.clear()
        self._keys = Ease(np.zeros_like(leaving))
        self._fade_away(leaving, seconds)
        self.desk.fade(np.where(spared, self.desk.targets, self.layout.rest), seconds)
        self.panics, self._settling = self.panics + 1, _SETTLING_TICKS

    def _apply(self, event: Event) -> None:
        match event:
            case MoveFader():
                self.desk.move_fader(event)
            case SetDesk(channel, value):
                self.desk.set(channel, value)
            case Nudge(channel, by, low, high):
                self.desk.set(channel, min(max(float(self.desk.values[self.layout[channel]]) + by, low), high))
            case Toggle(channel, off, on):
                now = self.desk.targets[self.layout[channel]]
                self.desk.set(channel, on if abs(now - off) < abs(now - on) else off)
            case Contribute(source, values, eased=False):
                (self._parked if event.parked else self._following)[source] = values
            case Contribute(source, values):
                self._eased[source] = values
                target = np.clip(self._total(self._eased), -1, 1)
                self._keys.aim(target, self._natural_seconds(self._keys.value, target, _PLAIN_EASE_SECONDS))
            case Refine(source, values):
                self._eased[source] = values
                self._keys.bend(np.clip(self._total(self._eased), -1, 1))
            case Action("panic"):
                self.cues.hear(event)
                self.fired = [cue.as_a_look() for cue in self.fired]
                self.clear(PANIC_SECONDS)
            case Action("switch"):
                self.on_partner = not self.on_partner
                self.desk.switch_faders()
            case _:
                self._fire(self.cues.hear(event))

    def _placed(self, values: Mapping[str, float]) -> dict[str, float]:
        """A shape that finds the row full is left out, and what came with it still plays."""
        return {name: value for name, value in values.items() if name in self.layout}

    def _fire(self, cues: Sequence[Cue]) -> None:
        self.fired += cues
        for cue in cues:
            self.include(cue.mix)
            if (places := cue.places(self.layout)).any():
                self._fade_to(cue, places)

    def _fade_to(self, cue: Cue, places: NDArray[np.bool_]) -> None:
        self._settling = _SETTLING_TICKS
        target = np.where(places, self.layout.rest, self.desk.targets)
        for channel, value in self._placed(cue.mix).items():
            target[self.layout[channel]] = value
        leaving = self._let_go(self._parked, ~self.layout.cleared | (self.layout.cued & ~places))
        natural = self._natural_seconds(self.desk.values + leaving, target, NATURAL_FADE_SECONDS)
        seconds = natural if cue.fade is None else cue.fade
        if leaving.any() or cue.sets != "named":
            self._fade_away(leaving, seconds)
        self.desk.fade(target, seconds, places)

    def _let_go(self, sources: Sources, spared: NDArray[np.bool_]) -> Row:
        going = [
            name for name, values in sources.items() if not any(spared[self.layout[channel]] for channel in values)
        ]
        if sources is self._parked and going:
            self.clearings += 1
        return self._total({name: sources.pop(name) for name in going})

    def _fade_away(self, leaving: Row, seconds: ArrayLike) -> None:
        self._cleared = Ease(leaving + self._cleared.value)
        self._cleared.aim(np.zeros_like(leaving), seconds)

    def _natural_seconds(self, start: Row, target: Row, otherwise: float) -> Row:
        seconds: Row = np.nan_to_num(np.where(target > start, self._onsets, self._offsets), nan=otherwise)
        return seconds

    def _total(self, *groups: Sources) -> Row:
        total: Row = np.zeros(self.layout.rest.shape)
        for sources in groups:
            # Sorted, so that not even rounding depends on which source spoke first.
            for source in sorted(sources):
                for channel, value in sources[source].items():
                    total[self.layout[channel]] += value
        return total
