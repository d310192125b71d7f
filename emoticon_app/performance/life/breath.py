"""Breathing: a shorter breath in than out, no two alike, and now and then a deep one."""

from emoticon_app.performance.life.chance import STEP_SECONDS, Chance
from emoticon_app.performance.life.manners import Habits
from emoticon_app.performance.life.score import Score, ease

_IN, _OUT = 0.38, 0.52  # shares of a breath; the rest is a pause
_DEEP_SHARE, _DEEP_SIZE, _DEEP_LENGTH = 0.07, 1.7, 1.35
_SHOULDERS = 0.16
_UNDER_ACCENTS = 0.3


class Breath:
    def __init__(self, chance: Chance, score: Score) -> None:
        self._chance, self._score = chance, score
        self._until_next = chance.random()
        self._empty = dict.fromkeys(("breath", "shoulders", "nose"), 0.0)

    def step(self, habits: Habits, *, accented: bool) -> None:
        """The voice's accents take their own breaths."""
        self._until_next -= STEP_SECONDS
        if self._until_next > 0:
            return
        chance = self._chance
        seconds, depth = chance.about(60 / habits.breaths, 0.12), chance.about(habits.breath_depth, 0.15)
        if accented:
            depth *= _UNDER_ACCENTS
        elif chance.random() < _DEEP_SHARE:
            seconds, depth = seconds * _DEEP_LENGTH, depth * _DEEP_SIZE
        self._until_next = seconds
        spans = {"breath": (-depth, depth), "shoulders": (-_SHOULDERS * depth, _SHOULDERS * depth)}
        for part, (empty, full) in (spans | {"nose": (0.0, 2 * habits.flare * depth)}).items():
            self._score.add(part, full - self._empty[part], ease(_IN * seconds))
            self._score.add(part, empty - full, ease(_OUT * seconds), _IN * seconds)
            self._empty[part] = empty
