"""One character's idle life, tick by tick, and a head that follows the eyes."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.layout import column_of, columns_of
from emoticon_app.channels.names import ACCENTS, VISEMES, Floats
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.easing import clamped
from emoticon_app.facs.pose import GAZE_RANGE, HEAD_RANGE
from emoticon_app.performance.life.bearing import Bearing
from emoticon_app.performance.life.blinks import Blinks
from emoticon_app.performance.life.breath import Breath
from emoticon_app.performance.life.chance import STEP_SECONDS, STEP_TICKS, Chance
from emoticon_app.performance.life.face import HeldFace
from emoticon_app.performance.life.manners import Manners
from emoticon_app.performance.life.score import PARTS, PLACE, Score

_LARGE_SHIFT, _SHIFT_TICKS = 0.6, 24
_FOLLOW_SHARE, _FOLLOW_SECONDS = 0.45, 0.16
_WAKING_SECONDS, _HUSHING_SECONDS = 0.12, 0.04
# Stirring and resting by turns: the mean seconds of each, and how much of the usual happens in it.
_BOUTS = {True: (2.3, 1.9), False: (2.0, 0.12)}
_MORE_IN_SPEECH = 0.3
# How long after its last sign each is taken to go on.
_TALK_TICKS, _ACCENT_TICKS, _STEER_TICKS = to_ticks(0.6), to_ticks(2), to_ticks(1.5)
_PLAYED_BLINK = 0.3

_ACCENTS, _VISEMES = columns_of(ACCENTS), columns_of(VISEMES[1:])
_BLINK, _ACCENT_BLINK, _JAW, _LOOK = map(column_of, ("blink", "accent.blink", "jaw", "look"))
_MOUTH = [PLACE[part] for part in ("lips", "chin")]
_FIRST_HELD = len(PARTS) - len(HOLD)
_TO_CHANNELS = np.concatenate((1 / np.degrees([*GAZE_RANGE, *HEAD_RANGE]), np.ones(len(PARTS) - 5)))
_STILL = [0.0] * len(PARTS)


def _size(idle: float) -> float:
    """The manners are written for an `idle` of 0.5. Above that, life grows less than in proportion."""
    return idle * (2.6 - 1.2 * idle)


_REACH = 1 / _size(1)


class _Lag:
    """Two equal poles: it starts gently and never overshoots."""

    def __init__(self, seconds: float) -> None:
        self._share = 1 - math.exp(-1 / TICK_RATE / seconds)
        self.stop()

    def stop(self) -> None:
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
        self._chance, self._score = Chance(int(random.integers(1 << 62))), Score()
        parts = self._chance, self._score
        self._blinks, self._bearing = Blinks(self._chance), Bearing(*parts)
        self._face, self._breath = HeldFace(*parts), Breath(*parts)
        self._follow_x, self._follow_y = _Lag(_FOLLOW_SECONDS), _Lag(_FOLLOW_SECONDS)
        self._awake, self._hush = _Lag(_WAKING_SECONDS), _Lag(_HUSHING_SECONDS)
        self._gazes: deque[tuple[float, float]] = deque(maxlen=_SHIFT_TICKS)
        self._coming: list[list[float]] = []  # the rest of this step, last first
        self._stirring, self._bout_left = False, 0.0
        self._talk_left = self._accents_left = self._steering_left = 0
        self._jaw = self._played_blink = 0.0
        self._accents = bytes(4 * len(ACCENTS))

    def use(self, manners: Manners) -> None:
        self._manners, self._feelings = manners, b""

    def advance(self, idle: float, own: Floats, feelings: Floats, gaze: Sequence[float]) -> list[float]:
        """The `LIFE` channels, and then those of `HOLD`."""
        across, up = gaze
        follow = self._follow_x.towards(_FOLLOW_SHARE * across), self._follow_y.towards(_FOLLOW_SHARE * up)
        self._gazes.append((across, up))
        if not idle:
            self._awake.stop()
            self._blinks.stop()
            return [0.0, *_STILL[:_FIRST_HELD], *follow, *_STILL[_FIRST_HELD:]]
        # Only a change counts, since a paused take holds whatever it was doing.
        blink = max(own.item(_BLINK), own.item(_ACCENT_BLINK))
        if blink != self._played_blink and max(blink, self._played_blink) > _PLAYED_BLINK:
            self._blinks.give_way()
        self._played_blink = blink
        if not self._coming:
            self._step(idle, own, feelings)
        if shift := math.dist(self._gazes[0], self._gazes[-1]):
            self._steering_left = _STEER_TICKS
            if shift > _LARGE_SHIFT:
                self._blinks.with_a_large_shift(self._manner.habits)
        size = _size(min(idle, self._awake.towards(idle)))
        moves = [size * each for each in self._coming.pop()]
        if hush := self._hush.towards(float(self._talk_left > 0)):
            for place in _MOUTH:
                moves[place] *= 1 - hush
        return [self._blinks.advance(), *moves[:_FIRST_HELD], *follow, *moves[_FIRST_HELD:]]

    def _step(self, idle: float, own: Floats, feelings: Floats) -> None:
        if (mix := feelings.tobytes()) != self._feelings:
            self._feelings, self._manner = mix, self._manners.of(feelings)
        self._listen(own)
        accented, habits = self._accents_left > 0, self._manner.habits
        talking = self._talk_left > 0 and not accented  # with accents, they are what speech adds
        stir = self._stir() * (0.8 + 0.4 * idle) * (1 + _MORE_IN_SPEECH * talking)
        may_glance = self._steering_left <= 0 and own.item(_LOOK) < 0.5
        glancing = self._bearing.step(habits, stir / 2 if accented else stir, may_glance=may_glance)
        self._blinks.step(habits, talking=talking, glancing=glancing)
        self._face.step(self._manners, self._manner, stir, accented=accented)
        self._breath.step(habits, accented=accented)
        played = self._score.play(STEP_TICKS)[::-1] * _TO_CHANNELS
        self._coming = clamped(played, -_REACH, _REACH).tolist()

    def _listen(self, own: Floats) -> None:
        jaw, accents = own.item(_JAW), own[_ACCENTS].tobytes()
        speaking = jaw != self._jaw or np.count_nonzero(own[_VISEMES])
        self._talk_left = _TALK_TICKS if speaking else self._talk_left - STEP_TICKS
        self._accents_left = _ACCENT_TICKS if accents != self._accents else self._accents_left - STEP_TICKS
        self._steering_left -= STEP_TICKS
        self._jaw, self._accents = jaw, accents

    def _stir(self) -> float:
        self._bout_left -= STEP_SECONDS
        if self._bout_left <= 0:
            self._stirring = not self._stirring
            self._bout_left = self._chance.about(_BOUTS[self._stirring][0], 0.5)
        return _BOUTS[self._stirring][1]
