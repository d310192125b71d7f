"""Which variant each emotion of one character wears, tick by tick."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, VARIANT_AXES, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.variety.pool import Pool, size_for

_FAINT, _ONSET = 0.03, 0.08
_QUICK_SECONDS, _DRIFT_SECONDS = 0.45, (4.0, 8.0)
_DRIFT_CHOICE = 0.12  # a drift goes to one of this share of the accepted variants, the nearest


class Variation:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self.pools: Sequence[Pool | None] = ()
        self._from, self._to = np.zeros((2, len(EMOTIONS), VARIANT_AXES), np.float32)
        self._progress, self._rate = np.ones((2, len(EMOTIONS)), np.float32)
        self._levels = [0.0] * len(EMOTIONS)
        self._fresh_due = [True] * len(EMOTIONS)
        self._chosen = [False] * len(EMOTIONS)

    def reroll(self) -> None:
        self._chosen = [False] * len(EMOTIONS)
        self._fresh_due = [True] * len(EMOTIONS)

    def wear(self, emotion: int, variant: Sequence[float]) -> None:
        self._head_for(emotion, np.array(variant, np.float32), _QUICK_SECONDS)
        self._chosen[emotion], self._fresh_due[emotion] = True, False

    def advance(self, levels: NDArray[np.floating], variety: float, locked: bool) -> Floats:
        """The `variant.` channels. An emotion that is at 0 has none, which keeps takes small."""
        for emotion, (level, pool) in enumerate(zip(levels.tolist(), self.pools, strict=False)):
            if level and pool:
                self._choose(emotion, level, pool.accepted(variety), locked)
            elif not level:
                self._fresh_due[emotion] = True
            self._levels[emotion] = level
        self._progress[:] = np.minimum(self._progress + self._rate, 1)
        return np.asarray(
            self._worn() * ((levels[: len(EMOTIONS), None] > 0) * np.float32(size_for(variety))), np.float32
        ).ravel()

    def _choose(self, emotion: int, level: float, accepted: Floats, locked: bool) -> None:
        if locked and self._chosen[emotion]:
            self._fresh_due[emotion] = False
        elif self._fresh_due[emotion] and (level > _ONSET or not self._levels[emotion]):
            self._head_for(emotion, accepted[self._random.integers(len(accepted))], _QUICK_SECONDS)
            if not self._levels[emotion]:
                self._progress[emotion] = 1  # nothing shows yet, so there is nothing to ease from
            self._chosen[emotion], self._fresh_due[emotion] = True, False
        elif level < min(_FAINT, self._levels[emotion]):
            self._fresh_due[emotion] = True
        elif self._progress[emotion] == 1:
            nearest = np.argsort(np.square(accepted - self._to[emotion]).sum(axis=1))
            choice = nearest[self._random.integers(max(int(len(nearest) * _DRIFT_CHOICE), min(len(nearest), 5)))]
            self._head_for(emotion, accepted[choice], self._random.uniform(*_DRIFT_SECONDS))

    def _head_for(self, emotion: int, variant: Floats, seconds: float) -> None:
        self._from[emotion], self._to[emotion] = self._worn()[emotion], variant
        self._progress[emotion], self._rate[emotion] = 0, 1 / (seconds * TICK_RATE)

    def _worn(self) -> Floats:
        eased = self._progress * self._progress * (3 - 2 * self._progress)
        worn: Floats = self._from + (self._to - self._from) * eased[:, None]
        return worn
