"""Variants sampled ahead of the show, so that a tick only has to pick one."""

from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import VARIANT_AXES, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.variety.pvl import NEVER, CurvePoint, Neighbourhood, Pvl, check_balance, point_for
from emoticon_app.variety.ratings import Ratings

_SAMPLES, _LEAST_CHOICE = 2000, 40
# Most of an emotion's space reads as that emotion, so the paper's t of 0.3 would accept nearly all of it.
_POSITIVE_SHARE = 0.7
# Below this much `variety`, variants also shrink towards the table's face.
FULL_SIZE_VARIETY = 0.4


def precision_for(variety: float) -> float:
    return 1 - 0.25 * variety**3


@dataclass(frozen=True, eq=False)
class Pool:
    variants: Floats  # (variant, axis), the safest first
    curve: tuple[CurvePoint, ...]
    counts: tuple[int, ...]  # how many are accepted at each twentieth of `variety`

    def accepted(self, variety: float) -> Floats:
        return self.variants[: self.counts[round(variety * 20)]]

    def draw(self, variety: float, random: np.random.Generator) -> Floats:
        accepted = self.accepted(variety)
        variant: Floats = accepted[random.integers(len(accepted))]
        return variant


def size_for(variety: float) -> float:
    return min(variety / FULL_SIZE_VARIETY, 1)


def pool_of(ratings: Ratings, emotion: str) -> Pool:
    check_balance(positive := ratings.are("any"), emotion)
    pvl = Pvl(ratings.points, positive, Neighbourhood.spaced_for(ratings.points, t=_POSITIVE_SHARE))
    samples = pvl.uniform(_SAMPLES, np.random.default_rng(0))
    order = np.argsort(least := pvl.least_m(samples), kind="stable")[: (least < NEVER).sum()]
    if not pvl.curve or not len(order):
        raise EmoticonError(f"no region is clearly {emotion} yet: rate more faces that are")
    steps = [point_for(pvl.curve, precision_for(step / 20)).m for step in range(21)]
    counts = tuple(max(int((least <= m).sum()), _LEAST_CHOICE) for m in steps)
    variants = np.pad(samples[order], ((0, 0), (0, VARIANT_AXES - samples.shape[1])))
    return Pool(variants.astype(np.float32), tuple(pvl.curve), counts)
