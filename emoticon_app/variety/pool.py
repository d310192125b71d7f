"""Variants sampled ahead of the show, so that a tick only has to pick one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import DETAILS
from emoticon_app.variety.pvl import NEVER, CurvePoint, Neighbourhood, Pvl, check_balance, point_for
from emoticon_app.variety.ratings import Ratings
from emoticon_app.variety.space import NO_WAY, channels_of, details_among, leading_way, sampler_for

_SAMPLES, _SAMPLES_OF_WAYS, _LEAST_CHOICE = 2000, 1000, 40
# Most of an emotion's space reads as that emotion, so the paper's t of 0.3 would accept nearly all of it.
_POSITIVE_SHARE = 0.7
_NEAR_SHARE, _LEAST_NEAR = 0.12, 5
# Below this much `variety`, variants also shrink towards the table's face.
FULL_SIZE_VARIETY = 0.4


def precision_for(variety: float) -> float:
    return 1 - 0.25 * variety**3


def way_of(variant: Sequence[float] | Floats) -> int:
    most = max(shares := list(variant[DETAILS:]))
    return shares.index(most) if most > 0 else NO_WAY


@dataclass(frozen=True, eq=False)
class Pool:
    variants: Floats  # (variant, axis), the safest first
    ways: dict[int, NDArray[np.intp]]  # where each way's variants are
    curve: tuple[CurvePoint, ...]
    counts: tuple[int, ...]  # how many are accepted at each twentieth of `variety`

    def accepted(self, variety: float, way: int | None = None) -> Floats:
        count = self.counts[round(variety * 20)]
        if way not in self.ways:
            return self.variants[:count]
        return self.variants.take(self.ways[way][: self.ways[way].searchsorted(count)], axis=0)

    def draw(self, variety: float, random: np.random.Generator, unlike: int | None = None) -> Floats:
        """Every way is as likely, however few of its variants are accepted."""
        ways = [way for way in self.ways if way != unlike] or list(self.ways)
        accepted = self.accepted(variety, ways[random.integers(len(ways))])
        variant: Floats = accepted[random.integers(len(accepted))]
        return variant

    def near(self, variant: Sequence[float], variety: float, random: np.random.Generator) -> Floats:
        """Another of the same way."""
        accepted = self.accepted(variety, way_of(variant))
        nearest = np.argsort(np.square(accepted - variant).sum(axis=1))[len(accepted) > 1 :]
        choice = max(int(len(nearest) * _NEAR_SHARE), min(len(nearest), _LEAST_NEAR))
        near: Floats = accepted[nearest[random.integers(choice)]]
        return near

    def assortment(self, variety: float, count: int, random: np.random.Generator) -> list[Floats]:
        """Of each way in turn, and none twice."""
        each = [random.permutation(self.accepted(variety, way)) for way in self.ways]
        return [variants[turn] for turn in range(count) for variants in each if turn < len(variants)][:count]


def size_for(variety: float) -> float:
    return min(variety / FULL_SIZE_VARIETY, 1)


def pool_of(ratings: Ratings, emotion: str) -> Pool:
    check_balance(positive := ratings.are("any"), emotion)
    if not (sampler := sampler_for(ratings)) and (details := details_among(ratings.features)):
        ratings = ratings.over(details)
    pvl = Pvl(ratings.points, positive, Neighbourhood.spaced_for(ratings.points, t=_POSITIVE_SHARE), sampler)
    samples = pvl.uniform(_SAMPLES_OF_WAYS if sampler else _SAMPLES, np.random.default_rng(0))
    order = np.argsort(least := pvl.least_m(samples), kind="stable")[: (least < NEVER).sum()]
    if not pvl.curve or not len(order):
        raise EmoticonError(f"no region is clearly {emotion} yet: rate more faces that are")
    variants, least = channels_of(ratings.features, samples[order]), least[order]
    leads = leading_way(variants[:, DETAILS:])
    # The safest few of every way are always in, or a high precision would leave only the likeliest way.
    for way in (ways := sorted(set(leads.tolist()))):
        least[np.flatnonzero(leads == way)[: _LEAST_CHOICE // len(ways)]] = 0
    order = np.argsort(least, kind="stable")
    steps = [point_for(pvl.curve, precision_for(step / 20)).m for step in range(21)]
    places = {way: np.flatnonzero(leads[order] == way) for way in ways}
    return Pool(variants[order], places, tuple(pvl.curve), tuple(int((least <= m).sum()) for m in steps))
