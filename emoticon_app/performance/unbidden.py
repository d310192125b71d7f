"""All that one character does by itself: its idle life and its variants."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.names import INDEX, LIFE, VARIANTS, VISEMES, Floats, columns_of
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.performance.life import Life
from emoticon_app.performance.variation import Variation
from emoticon_app.variety.pool import Pool

UNBIDDEN = columns_of((*LIFE, *VARIANTS))
_VISEMES = columns_of(VISEMES[1:])
_READ = [INDEX[name] for name in ("idle", "variety", "lock", "gaze.x", "gaze.y")]


class Unbidden:
    def __init__(self, seed: int | Sequence[int] | None) -> None:
        life, variation = np.random.default_rng(seed).spawn(2)
        self._life, self.variation = Life(life), Variation(variation)

    def use(self, recipe: Recipe, pools: Sequence[Pool | None]) -> None:
        self._recipe, self.variation.pools = recipe, pools

    def advance(self, own: Floats, feelings: Floats | None = None) -> Floats:
        """From a character's channels to the columns `UNBIDDEN` of them."""
        idle, variety, lock, *gaze = own[_READ].tolist()
        made = np.zeros(len(LIFE) + len(VARIANTS), np.float32)
        arousal, speaking = 0.0, False
        if idle or variety:
            felt = feelings_of(own, self._recipe) if feelings is None else feelings
            arousal = min(max(float(felt @ self._recipe.circumplex.arousals), -1), 1)
            speaking = bool(own[_VISEMES].any())
            if variety:
                made[len(LIFE) :] = self.variation.advance(felt, variety, lock > 0.5)
        made[: len(LIFE)] = self._life.advance(idle, arousal, (gaze[0], gaze[1]), speaking)
        return made
