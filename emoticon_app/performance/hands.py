"""From input events to what the hands do on one more tick."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.events import Action, Contribute, Event, MoveFader, Nudge, Refine, SetDesk, Toggle
from emoticon_app.channels.names import INDEX, MANNERS, PARTNER, REST, Floats, clamp, mask_of
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.performance.cues import EXPRESSIVE, Cue, CueList
from emoticon_app.performance.desk import Desk
from emoticon_app.performance.smoothing import Ease, Glide, Row, StepRamp

PANIC_SECONDS = 0.4
_PLAIN_EASE_SECONDS = 0.08
_CUE_EASE_SECONDS = 0.5
# Hands that have been still for this long cost nothing more.
_SETTLING_TICKS = 40
_MANNERS = mask_of(MANNERS)
Sources = dict[str, Mapping[str, float]]


def _total(*groups: Sources) -> Row:
    total = np.zeros(len(REST))
    for sources in groups:
        # Sorted, so that not even rounding depends on which source spoke first.
        for source in sorted(sources):
            for channel, value in sources[source].items():
                total[INDEX[channel]] += value
    return total


class Hands:
    """Everything the performer is doing: the desk, and the sources that add to it."""

    def __init__(self, table: ExpressionTable, start: Floats = REST, seed: int | None = None) -> None:
        self.desk = Desk(start)
        self.cues = CueList(np.random.default_rng(seed))
        # Counted, so that the pads and the devices know when to let go.
        self.clearings = self.panics = 0
        self.on_partner = False
        self._settling, self._row = _SETTLING_TICKS, start
        self._following: Sources = {}
        self._parked: Sources = {}
        self._eased: Sources = {}
        first = start.astype(np.float64)
        self._keys = Ease(np.zeros_like(first))
        self._cleared = Ease(np.zeros_like(first))
        self._ramp = StepRamp(first)
        self._glide = Glide(first)
        self._skips = False
        self.use_timing(table)

    @property
    def settled(self) -> bool:
        return not self._settling

    def use_timing(self, *tables: ExpressionTable) -> None:
        """The lead's, then the partner's."""
        self._onsets, self._offsets = np.full((2, len(REST)), np.nan)
        for prefix, table in zip(("", PARTNER), tables, strict=False):
            for feeling, expression in table.feelings.items():
                if (column := INDEX.get(prefix + feeling)) is not None:
                    self._onsets[column], self._offsets[column] = expression.onset, expression.offset

    def step(self, events: Iterable[Event]) -> Floats:
        for event in events:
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

    def skip_smoothing(self) -> None:
        """The next step lands at once on what the hands hold."""
        self._skips, self._settling = True, _SETTLING_TICKS

    def _advance(self) -> Floats:
        added = self._keys.advance() + self._cleared.advance()
        if self._following or self._parked:
            added = added + _total(self._following, self._parked)
        desk = self.desk.advance()
        if self._skips:
            self._ramp, self._glide = StepRamp(desk), Glide(clamp(desk + added).astype(np.float64))
            self._skips = False
        target = clamp(self._ramp.advance(desk) + added)
        return self._glide.advance(target.astype(np.float64)).astype(np.float32)

    def clear(self, seconds: float, sparing: NDArray[np.bool_] | None = None) -> None:
        """Fades the desk to rest and every source away, but for the sources that play a spared channel."""
        spared = _MANNERS if sparing is None else _MANNERS | sparing
        leaving = self._keys.value + self._let_go(self._following, spared) + self._let_go(self._parked, spared)
        self._eased.clear()
        self._keys = Ease(np.zeros_like(leaving))
        self._fade_away(leaving, seconds)
        self.desk.fade(np.where(spared, self.desk.targets, REST), seconds)
        self.panics, self._settling = self.panics + 1, _SETTLING_TICKS

    def _apply(self, event: Event) -> None:
        match event:
            case MoveFader():
                self.desk.move_fader(event)
            case SetDesk(channel, value):
                self.desk.set(channel, value)
            case Nudge(channel, by, low, high):
                self.desk.set(channel, min(max(float(self.desk.values[INDEX[channel]]) + by, low), high))
            case Toggle(channel, off, on):
                now = self.desk.targets[INDEX[channel]]
                self.desk.set(channel, on if abs(now - off) < abs(now - on) else off)
            case Contribute(source, values, eased=False):
                (self._parked if event.parked else self._following)[source] = values
            case Contribute(source, values):
                self._eased[source] = values
                target = np.clip(_total(self._eased), -1, 1)
                self._keys.aim(target, self._natural_seconds(self._keys.value, target, _PLAIN_EASE_SECONDS))
            case Refine(source, values):
                self._eased[source] = values
                self._keys.bend(np.clip(_total(self._eased), -1, 1))
            case Action("panic"):
                self.clear(PANIC_SECONDS)
            case Action("switch"):
                self.on_partner = not self.on_partner
                self.desk.switch_faders()
            case _ if cue := self.cues.cue_for(event):
                self._fire(cue)

    def _fire(self, cue: Cue) -> None:
        target = np.where(EXPRESSIVE, REST, self.desk.targets)
        for channel, value in cue.mix.items():
            target[INDEX[channel]] = value
        leaving = self._let_go(self._parked, _MANNERS)
        natural = self._natural_seconds(self.desk.values + leaving, target, _CUE_EASE_SECONDS)
        seconds = natural if cue.fade is None else cue.fade
        self._fade_away(leaving, seconds)
        self.desk.fade(target, seconds)

    def _let_go(self, sources: Sources, spared: NDArray[np.bool_]) -> Row:
        going = [name for name, values in sources.items() if not any(spared[INDEX[channel]] for channel in values)]
        if sources is self._parked and going:
            self.clearings += 1
        return _total({name: sources.pop(name) for name in going})

    def _fade_away(self, leaving: Row, seconds: ArrayLike) -> None:
        self._cleared = Ease(leaving + self._cleared.value)
        self._cleared.aim(np.zeros_like(leaving), seconds)

    def _natural_seconds(self, start: Row, target: Row, otherwise: float) -> Row:
        return np.nan_to_num(np.where(target > start, self._onsets, self._offsets), nan=otherwise)
