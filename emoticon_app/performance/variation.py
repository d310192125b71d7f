"""Which variant each emotion of one character wears, tick by tick."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, VARIANT_AXES
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.easing import smoothstep
from emoticon_app.variety.pool import Pool, size_for, way_of

_PLAIN = [0.0] * VARIANT_AXES
_FAINT, _ONSET = 0.03, 0.08
_QUICK_SECONDS, _DRIFT_SECONDS = 0.45, (4.0, 8.0)


class Variation:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self.pools: Sequence[Pool | None] = ()
        self._to = [_PLAIN] * len(EMOTIONS)
        # Each axis that is in use, with its start and its change. Most ways are at 0, and cost a tick nothing.
        self._moves: list[list[tuple[int, float, float]]] = [[] for _ in EMOTIONS]
        self._progress, self._rate = [1.0] * len(EMOTIONS), [1.0] * len(EMOTIONS)
        self._levels = [0.0] * len(EMOTIONS)
        self._fresh_due = [True] * len(EMOTIONS)
        self._chosen = [False] * len(EMOTIONS)

    def reroll(self) -> None:
        self._chosen = [False] * len(EMOTIONS)
        self._fresh_due = [True] * len(EMOTIONS)

    def wear(self, emotion: int, variant: Sequence[float]) -> None:
        self._head_for(emotion, variant, _QUICK_SECONDS)
        self._chosen[emotion], self._fresh_due[emotion] = True, False

    def advance(self, levels: NDArray[np.floating], variety: float, locked: bool) -> list[float]:
        """The `variant.` channels. An emotion that is at 0 has none, which keeps takes small."""
        worn, size = _PLAIN * len(EMOTIONS), size_for(variety)
        for emotion, (level, pool) in enumerate(zip(levels.tolist(), self.pools, strict=False)):
            if level and pool:
                self._choose(emotion, level, pool, variety, locked)
                self._progress[emotion] = min(self._progress[emotion] + self._rate[emotion], 1)
                coming, first = size * self._eased(emotion), emotion * VARIANT_AXES
                for axis, start, change in self._moves[emotion]:
                    worn[first + axis] = size * start + coming * change
            else:
                self._fresh_due[emotion], self._progress[emotion] = True, 1
            self._levels[emotion] = level
        return worn

    def _choose(self, emotion: int, level: float, pool: Pool, variety: float, locked: bool) -> None:
        if locked and self._chosen[emotion]:
            self._fresh_due[emotion] = False
        elif self._fresh_due[emotion] and (level > _ONSET or not self._levels[emotion]):
            self._head_for(emotion, pool.draw(variety, self._random, unlike=way_of(self._to[emotion])), _QUICK_SECONDS)
            if not self._levels[emotion]:
                self._progress[emotion] = 1  # nothing shows yet, so there is nothing to ease from
            self._chosen[emotion], self._fresh_due[emotion] = True, False
        elif level < min(_FAINT, self._levels[emotion]):
            self._fresh_due[emotion] = True
        elif self._progress[emotion] == 1:
            near = pool.near(self._to[emotion], variety, self._random)
            self._head_for(emotion, near, self._random.uniform(*_DRIFT_SECONDS))

    def _head_for(self, emotion: int, variant: Iterable[float], seconds: float) -> None:
        now, eased, self._to[emotion] = [*_PLAIN], self._eased(emotion), [*map(float, variant)]
        for axis, start, change in self._moves[emotion]:
            now[axis] = start + eased * change
        ends = enumerate(zip(now, self._to[emotion], strict=True))
        self._moves[emotion] = [(axis, start, end - start) for axis, (start, end) in ends if start or end]
        self._progress[emotion], self._rate[emotion] = 0, 1 / (seconds * TICK_RATE)

    def _eased(self, emotion: int) -> float:
        return smoothstep(self._progress[emotion])
