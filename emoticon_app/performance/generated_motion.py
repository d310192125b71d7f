"""All that one character does by itself: its idle life and its variants."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.layout import columns_of
from emoticon_app.channels.names import LIFE, VARIANTS, Floats
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.life.living import Life
from emoticon_app.performance.life.manners import Manners, MannerTable, load_manners
from emoticon_app.performance.variation import Variation
from emoticon_app.variety.pool import Pool

GENERATED = (*LIFE, *HOLD, *VARIANTS)
_NO_VARIANTS = [0.0] * len(VARIANTS)
_READ = columns_of(("idle", "variety", "lock", "gaze.x", "gaze.y"))


class GeneratedMotion:
    def __init__(self, seed: int | Sequence[int] | None, manners: MannerTable | None = None) -> None:
        life, variation = np.random.default_rng(seed).spawn(2)
        self._life, self.variation = Life(life), Variation(variation)
        self._manners = manners or load_manners()

    def use(self, recipe: Recipe, pools: Sequence[Pool | None]) -> None:
        self._life.use(Manners(self._manners, recipe.table))
        self.variation.pools = pools

    def advance(self, own: Floats, feelings: Floats, gaze: Sequence[float] | None = None) -> list[float]:
        """From a character's channels to its `GENERATED` ones. The head follows `gaze`, or else the character's own."""
        idle, variety, lock, *own_gaze = own[_READ].tolist()
        variants = self.variation.advance(feelings, variety, lock > 0.5) if variety else _NO_VARIANTS
        return self._life.advance(idle, own, feelings, own_gaze if gaze is None else gaze) + variants
