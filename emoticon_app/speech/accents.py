"""What a speaker's head, brows, lids and chest do about stresses and phrases. Sizes follow real captures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from emoticon_app.channels.names import ACCENTS, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.easing import smoothstep
from emoticon_app.facs.pose import HEAD_RANGE

BROWS, BLINK, YAW, PITCH, ROLL, BREATH = range(len(ACCENTS))
_YAW_DEGREE, _PITCH_DEGREE, _ROLL_DEGREE = (1 / np.degrees(HEAD_RANGE)).tolist()
_STRESSED = 0.6  # the least prominence
_NOD_CHANCE, _NOD_DEGREES, _NOD_APART = 0.85, 4.5, 0.5
_BROW_CHANCE, _BROW_HEIGHT, _BROW_APART = 0.55, 0.37, 0.95
_TURN_DEGREES, _TILT_DEGREES, _TURN_APART = 3.5, 2.2, 1.0
_BLINKS_APART = (1.6, 3.6)
_BLINK_KEYS = ((0, 0), (0.08, 1), (0.105, 1), (0.27, 0))
BLINK_TICKS = round(_BLINK_KEYS[-1][0] * TICK_RATE) + 1
_FULL_BREATH, _BREATHS_APART = 0.45, 2.5  # seconds


class Move(NamedTuple):
    start: int  # tick
    channel: int
    curve: Floats

    def add_to(self, accents: Floats, first: int = 0) -> None:
        """`accents` is (tick, accent), from the tick `first`."""
        start = self.start - first
        part = accents[max(start, 0) : max(start + len(self.curve), 0), self.channel]
        curve = self.curve[max(-start, 0) :][: len(part)]
        # A brow that is still up goes on from there, and no higher than it would have.
        part += curve * (1 - np.minimum(part / curve.max(initial=1e-6), 1)) if self.channel == BROWS else curve


def eased(tick: int, channel: int, keys: Sequence[tuple[float, float]], size: float = 1.0) -> Move:
    """Through keys of seconds from `tick`, and values."""
    times, values = np.array(keys).T
    ticks = np.arange(round(times[0] * TICK_RATE), round(times[-1] * TICK_RATE) + 1)
    along, key = np.modf(np.interp(ticks / TICK_RATE, times, np.arange(len(keys))))
    curve = np.interp(key + smoothstep(along), np.arange(len(keys)), values * size)
    return Move(tick + int(ticks[0]), channel, curve.astype(np.float32))


def settle(accents: Floats, ticks: int) -> None:
    """Whatever is under way comes to rest within this many ticks."""
    along = np.linspace(1, 0, ticks, dtype=np.float32)[: len(accents), None]
    accents[:ticks] *= smoothstep(along)
    accents[ticks:] = 0


class Speaker:
    """It marks some stresses, and no two alike. With `foresight`, a move starts ahead of its sound."""

    def __init__(self, seed: int | Sequence[int] | None, *, foresight: bool) -> None:
        self._random, self._foresight = np.random.default_rng(seed), foresight
        self._free = dict.fromkeys((BROWS, BLINK, YAW, PITCH, BREATH), 0.0)  # the tick from which each may move again
        self._side, self._marked = 1.0, False

    def syllable(self, tick: int, prominence: float) -> list[Move]:
        if prominence < _STRESSED:
            return []
        strength = (prominence - _STRESSED) / (1 - _STRESSED)
        # A phrase's first strong stress is never let pass, or a short line might get nothing.
        sure, moves = not self._marked and strength > 0.5, []
        if self._takes(PITCH, tick, 1 if sure else _NOD_CHANCE * (0.6 + 0.4 * strength), _NOD_APART):
            moves += self._nod(tick, self._varied(0.7 + 0.5 * strength))
        if self._takes(
            BROWS, tick, 1 if sure and not self._free[BROWS] else _BROW_CHANCE * (0.5 + strength), _BROW_APART
        ):
            moves.append(self._brow_raise(tick, self._varied(0.75 + 0.4 * strength)))
        if moves and self._takes(YAW, tick, 0.7, _TURN_APART):
            moves += self._turn(tick)
        self._marked |= bool(moves)
        return moves

    def phrase_end(self, tick: int) -> list[Move]:
        self._marked = False
        blinks = self._takes(BLINK, tick, 1, self._random.uniform(*_BLINKS_APART))
        return [eased(tick, BLINK, _BLINK_KEYS, self._random.uniform(0.9, 1))] if blinks else []

    def breath(self, tick: int, pause: float, phrase: float) -> list[Move]:
        """In during the pause, deeper for a longer phrase, and out along it. Without foresight it is a quick catch."""
        if not self._takes(BREATH, tick, 1, _BREATHS_APART) and pause < _FULL_BREATH:
            return []
        drawing = min(max(pause, 0.25), _FULL_BREATH)
        depth = min(self._varied(0.45 + 0.15 * min(phrase, 3)) * (drawing / _FULL_BREATH) ** 0.5, 1)
        start, full = (-drawing, 0.0) if self._foresight else (0.0, 0.25)
        chest, chin = (((start, 0), (full, 1), (full + out, 0)) for out in (max(phrase, 0.4), 0.5))
        return [eased(tick, BREATH, chest, depth), eased(tick, PITCH, chin, 1.2 * depth * _PITCH_DEGREE)]

    def _nod(self, tick: int, size: float) -> list[Move]:
        """The head lifts, falls through the syllable, and comes back a little too far."""
        pace = self._random.uniform(0.85, 1.2)
        if self._random.random() < 0.12:  # now and then the chin jabs up instead
            size *= -0.6
        lift = ((-0.45, 0), (-0.17, 0.28), (0.09, -0.8)) if self._foresight else ((0, 0), (0.17, -1))
        keys = (*lift, (lift[-1][0] + 0.32, 0.07), (lift[-1][0] + 0.55, 0))
        degrees = _NOD_DEGREES * size
        paced = [(seconds * pace, value) for seconds, value in keys]
        return [
            eased(tick, PITCH, paced, degrees * _PITCH_DEGREE),
            eased(tick + 3, ROLL, paced, degrees * self._random.normal(0, 0.18) * _ROLL_DEGREE),
        ]

    def _brow_raise(self, tick: int, size: float) -> Move:
        rise, hold, fall = self._varied(0.25 if self._foresight else 0.17), self._varied(0.08), self._varied(0.55)
        top = -0.04 if self._foresight else rise
        keys = ((top - rise, 0), (top, 1), (top + hold, 0.95), (top + hold + fall, 0))
        return eased(tick, BROWS, keys, _BROW_HEIGHT * size)

    def _turn(self, tick: int) -> list[Move]:
        """A new attitude for the next few words, mostly to the other side."""
        self._side *= -1 if self._random.random() < 0.75 else 1
        start, held = -0.25 if self._foresight else 0, self._varied(0.7)
        keys = ((start, 0), (start + 0.4, 1), (start + 0.4 + held, 0.8), (start + 1.1 + held, 0))
        return [
            eased(tick, YAW, keys, self._side * self._varied(_TURN_DEGREES) * _YAW_DEGREE),
            eased(tick + 6, ROLL, keys, self._random.normal(0, _TILT_DEGREES) * _ROLL_DEGREE),
        ]

    def _takes(self, channel: int, tick: int, chance: float, apart: float) -> bool:
        if taken := tick >= self._free[channel] and self._random.random() < chance:
            self._free[channel] = tick + apart * TICK_RATE
        return taken

    def _varied(self, value: float) -> float:
        return value * float(np.exp(self._random.uniform(-0.35, 0.35)))
