"""What one character does unbidden: blinks, saccades, breath and sway, and a head that follows the eyes."""

import math
from collections import deque

import numpy as np

from emoticon_app.channels.ticks import TICK_RATE

# Blinks a minute at rest and while talking (Bentivoglio et al. 1997), and their timing (Trutoiu et al. 2011).
_RESTING_BLINKS, _TALKING_BLINKS = 17, 26
_CLOSING, _CLOSED, _OPENING = 0.085, 0.025, 0.2
_UNEVENNESS = 0.6
_LARGE_SHIFT, _SHIFT_TICKS = 0.6, 24
_FOLLOW_SHARE, _FOLLOW_SECONDS = 0.45, 0.16
_SACCADE_SIZE, _SACCADE_SECONDS = (0.11, 0.07), 0.012
_SWAY_SIZE, _SWAY_SECONDS = (0.075, 0.06, 0.06), 0.8
_TICK = 1 / TICK_RATE


class _Lag:
    """Two equal poles: it starts gently and never overshoots."""

    def __init__(self, seconds: float) -> None:
        self._share = 1 - math.exp(-_TICK / seconds)
        self._first = self._second = 0.0

    def towards(self, target: float) -> float:
        if self._first == self._second == target:
            return target
        self._first += (target - self._first) * self._share
        self._second += (self._first - self._second) * self._share
        if abs(target - self._first) + abs(target - self._second) < 1e-4:
            self._first = self._second = target
        return self._second


class Life:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._until_blink, self._since_blink = self._uneven() / 2, 9.0
        self._until_saccade = self._until_sway = self._breath = self._talking = 0.0
        self._fixation, self._posture = [0.0, 0.0], [0.0, 0.0, 0.0]
        self._eyes = [_Lag(_SACCADE_SECONDS) for _ in _SACCADE_SIZE]
        self._sway = [_Lag(_SWAY_SECONDS) for _ in _SWAY_SIZE]
        self._follow = [_Lag(_FOLLOW_SECONDS) for _ in range(2)]
        self._gazes: deque[tuple[float, float]] = deque(maxlen=_SHIFT_TICKS)

    def advance(self, idle: float, arousal: float, gaze: tuple[float, float], speaking: bool) -> list[float]:
        """The `life.` channels."""
        follow = [lag.towards(_FOLLOW_SHARE * aim) for lag, aim in zip(self._follow, gaze, strict=True)]
        self._gazes.append(gaze)
        if not idle:
            return [0.0] * 7 + follow
        pace = 1 + 0.45 * arousal
        self._talking = 1.0 if speaking else max(self._talking - _TICK, 0)
        self._until_saccade -= _TICK * pace
        if self._until_saccade <= 0:
            self._until_saccade = 1.1 * self._uneven()
            self._fixation = (
                (self._random.normal(0, _SACCADE_SIZE) * (self._random.random() < 0.7)).clip(-0.3, 0.3).tolist()
            )
        self._until_sway -= _TICK * pace
        if self._until_sway <= 0:
            self._until_sway = 1.8 * self._uneven()
            self._posture = (
                (self._random.normal(0, _SWAY_SIZE) * pace * (1 + 0.6 * self._talking)).clip(-0.3, 0.3).tolist()
            )
        self._breath += _TICK * pace * math.tau / 4.2
        moves = [
            lag.towards(aim) for lag, aim in zip(self._eyes + self._sway, self._fixation + self._posture, strict=True)
        ]
        return [self._blink(arousal), *(idle * each for each in moves), idle * math.sin(self._breath), *follow]

    def _blink(self, arousal: float) -> float:
        rate = (_RESTING_BLINKS + (_TALKING_BLINKS - _RESTING_BLINKS) * self._talking) * (1 + 0.3 * arousal)
        self._until_blink -= _TICK * rate / 60
        self._since_blink += _TICK / (1 + 0.5 * max(-arousal, 0))
        shifted = math.dist(self._gazes[0], self._gazes[-1]) > _LARGE_SHIFT and self._since_blink > 0.8
        if (self._until_blink <= 0 or shifted) and self._since_blink > 0.4:
            self._until_blink, self._since_blink = self._uneven(), 0.0
        if self._since_blink < _CLOSING:
            along = self._since_blink / _CLOSING
            return along * along * (3 - 2 * along)
        left = min(max(1 - (self._since_blink - _CLOSING - _CLOSED) / _OPENING, 0), 1)
        return math.pow(left, 2.5) * (3.5 - 2.5 * left)

    def _uneven(self) -> float:
        """Log-normal, with a mean of 1."""
        return float(self._random.lognormal(-(_UNEVENNESS**2) / 2, _UNEVENNESS))
