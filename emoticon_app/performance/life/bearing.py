"""The eyes and the head: darts, glances that the head follows, changes of posture, and sway."""

import math

from emoticon_app.performance.life.chance import STEP_SECONDS, Chance, Urge
from emoticon_app.performance.life.manners import Habits
from emoticon_app.performance.life.score import Score, ease, flick, there_and_back

_EYES, _HEAD = ("gaze.x", "gaze.y"), ("yaw", "pitch", "roll")
_HEAD_LAG = 0.12  # the eyes lead a small turn by 0.14 s, and a large one by less
_OVERSHOOT, _DIP = 0.12, 0.16
_SHIFT_SHARES, _SWAY_SHARES = (0.7, 0.6, 0.85), (1.0, 0.8, 0.7)
_SWAYS = 125  # a minute


class Bearing:
    def __init__(self, chance: Chance, score: Score) -> None:
        self._chance, self._score = chance, score
        self._darts, self._glances, self._shifts = (Urge(chance) for _ in range(3))
        self._sways = Urge(chance, 0.3)
        # Each kind of movement keeps its own offset, so that their sum never strays.
        self._dart, self._glance = [0.0] * 2, [0.0] * 2
        self._turn, self._posture, self._sway = [0.0] * 3, [0.0] * 3, [0.0] * 3
        self._away_for = 0.0

    def step(self, habits: Habits, stir: float, *, may_glance: bool) -> bool:
        """Returns whether the eyes have set off on a glance, or back from one."""
        chance, glanced = self._chance, False
        if self._away_for > 0:
            self._away_for -= STEP_SECONDS * (1 if may_glance else 4)
            if glanced := self._away_for <= 0:
                self._look(habits, 0, 0)
        elif glanced := may_glance and self._glances.comes(habits.glances * stir):
            self._away_for = chance.about(habits.glance_seconds, 0.45)
            size = chance.about(habits.glance_size, 0.3)
            self._look(habits, chance.side() * size, habits.glance_rise + chance.around(size / 4))
        if self._darts.comes(habits.darts) and not glanced:
            self._saccade(self._dart, [chance.around(habits.dart_size), chance.around(0.6 * habits.dart_size)])
        if self._shifts.comes(habits.shifts * stir):
            self._move_head(self._posture, [chance.around(habits.shift_size * each) for each in _SHIFT_SHARES], habits)
        if self._sways.comes(_SWAYS):
            stroke = ease(chance.about(0.9))
            for axis, (part, share) in enumerate(zip(_HEAD, _SWAY_SHARES, strict=True)):
                by = chance.around(habits.sway * share * (0.6 + 0.4 * stir)) - 0.5 * self._sway[axis]
                self._sway[axis] += by
                self._score.add(part, by, stroke)
        return glanced

    def _look(self, habits: Habits, across: float, up: float) -> None:
        self._saccade(self._glance, [across, up])
        share = self._chance.about(habits.head_follows)
        tilt = self._chance.around(0.2 * share * across)
        self._move_head(self._turn, [share * across, 0.7 * share * up, tilt], habits, _HEAD_LAG)

    def _saccade(self, offset: list[float], to: list[float]) -> None:
        stroke = ease(0.03 + 0.0022 * math.dist(offset, to))
        for part, start, end in zip(_EYES, offset, to, strict=True):
            self._score.add(part, end - start, stroke)
        offset[:] = to

    def _move_head(self, offset: list[float], to: list[float], habits: Habits, delay: float = 0.0) -> None:
        """A little too far and back, and on an arc that dips through a turn."""
        score, chance = self._score, self._chance
        seconds = chance.about(habits.head_seconds, 0.2) * (0.75 + math.dist(offset, to) / 24)
        beyond = chance.uniform(0, 2 * _OVERSHOOT)
        going, settling = flick(seconds), ease(seconds)
        for part, start, end in zip(_HEAD, offset, to, strict=True):
            score.add(part, (1 + beyond) * (end - start), going, delay)
            score.add(part, -beyond * (end - start), settling, delay + 0.6 * seconds)
        score.add("pitch", -_DIP * abs(to[0] - offset[0]), there_and_back(0.45 * seconds, 0, 0.7 * seconds), delay)
        offset[:] = to
