"""All that one character does by itself: its idle life and its variants."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.names import INDEX, LIFE, VARIANTS, VISEMES, Floats, columns_of
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.life import Life
from emoticon_app.performance.variation import Variation
from emoticon_app.variety.pool import Pool

UNBIDDEN = columns_of((*LIFE, *VARIANTS))
_VISEMES = columns_of(VISEMES[1:])
_NO_VARIANTS = [0.0] * len(VARIANTS)
_READ = np.array([INDEX[name] for name in ("idle", "variety", "lock", "gaze.x", "gaze.y")])


class Unbidden:
    def __init__(self, seed: int | Sequence[int] | None) -> None:
        life, variation = np.random.default_rng(seed).spawn(2)
        self._life, self.variation = Life(life), Variation(variation)

    def use(self, recipe: Recipe, pools: Sequence[Pool | None]) -> None:
        self._recipe, self.variation.pools = recipe, pools

    def advance(self, own: Floats, feelings: Floats) -> list[float]:
        """From a character's channels to the columns `UNBIDDEN` of them."""
        idle, variety, lock, *gaze = own[_READ].tolist()
        variants = _NO_VARIANTS
        arousal, speaking = 0.0, False
        if idle or variety:
            arousal = min(max(float(feelings @ self._recipe.circumplex.arousals), -1), 1)
            speaking = bool(np.count_nonzero(own[_VISEMES]))
            if variety:
                variants = self.variation.advance(feelings, variety, lock > 0.5)
        return self._life.advance(idle, arousal, (gaze[0], gaze[1]), speaking) + variants
