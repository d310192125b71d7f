"""`step`: from input events to one more tick of the live layer. The only stage with memory."""

from collections.abc import Iterable, Mapping

import numpy as np

from emoticon_app.channels.events import Action, Contribute, Event, MoveFader, SetDesk
from emoticon_app.channels.names import INDEX, REST, Floats, clamp
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.performance.desk import Desk
from emoticon_app.performance.smoothing import Ease, Glide, Row, StepRamp

PANIC_SECONDS = 0.4
_PLAIN_EASE_SECONDS = 0.08


def _total(sources: Mapping[str, Mapping[str, float]]) -> Row:
    total = np.zeros(len(REST))
    # Sorted, so that not even rounding depends on which source spoke first.
    for source in sorted(sources):
        for channel, value in sources[source].items():
            total[INDEX[channel]] += value
    return total


class Hands:
    """Everything the performer is doing: the desk, and the sources that add to it."""

    def __init__(self, table: ExpressionTable) -> None:
        self.desk = Desk()
        self.clearings = 0
        self._following: dict[str, Mapping[str, float]] = {}
        self._eased: dict[str, Mapping[str, float]] = {}
        rest = REST.astype(np.float64)
        self._keys = Ease(np.zeros_like(rest))
        self._cleared = Ease(np.zeros_like(rest))
        self._ramp = StepRamp(rest)
        self._glide = Glide(rest)
        self.use_timing(table)

    def use_timing(self, table: ExpressionTable) -> None:
        self._onsets = np.full(len(REST), _PLAIN_EASE_SECONDS)
        self._offsets = self._onsets.copy()
        for feeling, expression in table.feelings.items():
            if feeling in INDEX:
                self._onsets[INDEX[feeling]] = expression.onset
                self._offsets[INDEX[feeling]] = expression.offset

    def step(self, events: Iterable[Event]) -> Floats:
        for event in events:
            self._apply(event)
        added = _total(self._following) + self._keys.advance() + self._cleared.advance()
        target = clamp(self._ramp.advance(self.desk.advance()) + added)
        return self._glide.advance(target.astype(np.float64)).astype(np.float32)

    def clear(self, seconds: float) -> None:
        """Fades the desk to rest and every source away."""
        leaving = _total(self._following) + self._keys.value + self._cleared.value
        self._following.clear()
        self._eased.clear()
        self._keys = Ease(np.zeros_like(leaving))
        self._cleared = Ease(leaving)
        self._cleared.aim(np.zeros_like(leaving), seconds)
        self.desk.fade(REST.astype(np.float64), seconds)
        self.clearings += 1

    def _apply(self, event: Event) -> None:
        match event:
            case SetDesk(channel, value):
                self.desk.set(channel, value)
            case MoveFader():
                self.desk.move_fader(event)
            case Contribute(source, values, eased=False):
                self._following[source] = values
            case Contribute(source, values):
                self._eased[source] = values
                target = np.clip(_total(self._eased), -1, 1)
                self._keys.aim(target, self._natural_seconds(self._keys.value, target))
            case Action("panic"):
                self.clear(PANIC_SECONDS)

    def _natural_seconds(self, start: Row, target: Row) -> Row:
        return np.where(target > start, self._onsets, self._offsets)
