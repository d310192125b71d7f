"""Blinks: quick down and slower up, not all complete, and sometimes in pairs."""

from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.easing import smoothstep
from emoticon_app.performance.life.chance import Chance, Urge
from emoticon_app.performance.life.manners import Habits

_CLOSING, _CLOSED = 0.33, 0.05  # shares of the whole blink
_PARTIAL_DEPTHS = (0.5, 0.9)
_PAIR_GAP = 0.22
# Blinks a minute are 17 at rest and 26 while talking (Bentivoglio et al. 1997).
_MORE_IN_SPEECH = 26 / 17 - 1
_SOONEST, _SOONEST_AFTER_PLAYED = to_ticks(0.5), to_ticks(1.2)
_NEARLY_DUE = 0.45


class Blinks:
    def __init__(self, chance: Chance) -> None:
        self._chance, self._urge = chance, Urge(chance, 0.65)
        self._lids: list[float] = []  # what is still to come, last first
        self._wait = 0

    def advance(self) -> float:
        self._wait -= 1
        return self._lids.pop() if self._lids else 0.0

    def step(self, habits: Habits, *, talking: bool, glancing: bool) -> None:
        """A blink that is nearly due goes with a glance."""
        if self._wait <= 0:
            rate = habits.blinks * (1 + _MORE_IN_SPEECH * talking) / (1 + habits.doubled)
            # The urge stands still through each blink and the wait after it.
            rate /= max(1 - rate / 60 * (habits.blink_seconds + _SOONEST / TICK_RATE), 0.2)
            if self._urge.comes(rate):
                self._blink(habits)
            elif glancing and self._urge.left < _NEARLY_DUE:
                self._urge.left += self._chance.about(1, 0.65)
                self._blink(habits)

    def with_a_large_shift(self, habits: Habits) -> None:
        if self._wait <= 0:
            self._urge.spend()
            self._start(self._shape(habits, 1.0))

    def give_way(self) -> None:
        """To a blink that a hand, a gesture or the voice has played. The second of a pair is dropped."""
        if self._wait < _SOONEST_AFTER_PLAYED - 1:
            self._urge.spend()
            while 0.0 in self._lids:
                del self._lids[0]
        self._wait = _SOONEST_AFTER_PLAYED

    def stop(self) -> None:
        self._lids.clear()

    def _blink(self, habits: Habits) -> None:
        chance = self._chance
        lids = self._shape(habits, self._depth(habits))
        if chance.random() < habits.doubled:
            lids += [0.0] * max(to_ticks(chance.about(_PAIR_GAP, 0.5)), 1) + self._shape(habits, self._depth(habits))
        self._start(lids)

    def _depth(self, habits: Habits) -> float:
        return self._chance.uniform(*_PARTIAL_DEPTHS) if self._chance.random() < habits.partial else 1.0

    def _shape(self, habits: Habits, depth: float) -> list[float]:
        ticks = self._chance.about(habits.blink_seconds, 0.15) * (0.6 + 0.4 * depth) * TICK_RATE
        closing, opening = max(round(_CLOSING * ticks), 2), round((1 - _CLOSING - _CLOSED) * ticks)
        down = [tick / closing for tick in range(1, closing + 1)]
        up = [tick / opening for tick in range(opening - 1, 0, -1)]
        return [
            *(depth * smoothstep(along) for along in down),
            *[depth] * round(_CLOSED * ticks),
            *(depth * left**2.5 * (3.5 - 2.5 * left) for left in up),
        ]

    def _start(self, lids: list[float]) -> None:
        self._lids, self._wait = lids[::-1], len(lids) + _SOONEST
