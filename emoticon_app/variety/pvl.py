"""Precision-Variety Learning (Sohre et al. 2018): train on the m positives farthest from any negative."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError

Points = NDArray[np.float64]  # (point, feature)
Flags = NDArray[np.bool_]
Sampler = Callable[[int, np.random.Generator], Points]
NEVER = 1 << 30
VARIETY_SAMPLES = 1000
_LEAST_OF_EACH = 6
_MOST_DRAWS = 20_000


@dataclass(frozen=True)
class Neighbourhood:
    """Restricted Neighborhood Search: at least k witnesses within r, of which a share t are positive."""

    k: int = 6
    r: float = 0.4
    t: float = 0.3

    @classmethod
    def spaced_for(cls, points: Points, k: int = 6, t: float = 0.3) -> "Neighbourhood":
        """The paper's r suits its own data. This one holds about 2k witnesses."""
        points = np.unique(points, axis=0)
        nearest = np.sort(distances(points[:: len(points) // 1000 + 1], points), axis=1)
        return cls(k, float(np.median(nearest[:, min(2 * k, len(points) - 1)])) or 1e-6, t)


@dataclass(frozen=True)
class CurvePoint:
    m: int
    precision: float
    specificity: float
    variety: float


def distances(some: Points, others: Points) -> Points:
    squares = (some * some).sum(axis=1)[:, None] + (others * others).sum(axis=1) - 2 * some @ others.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def box_around(points: Points) -> Sampler:
    return lambda count, random: random.uniform(points.min(axis=0), points.max(axis=0), (count, points.shape[1]))


def check_balance(positive: Flags, target: str) -> None:
    for count, what in (
        (int(positive.sum()), f"faces that are {target}"),
        (int((~positive).sum()), "faces that are not"),
    ):
        if count < _LEAST_OF_EACH:
            raise EmoticonError(
                f"too few or one-sided ratings for {target}: rate at least {_LEAST_OF_EACH - count} more {what}"
            )


class Pvl:
    """Algorithm 1 with the neighbourhood classifier. What it accepts only grows with m, so one pass serves every m."""

    def __init__(self, points: Points, positive: Flags, rule: Neighbourhood, sampler: Sampler | None = None) -> None:
        self._points, self._positive, self.rule = points, positive, rule
        self.uniform = sampler or box_around(points)
        self._positives, self._negatives = points[positive], points[~positive]
        self._gaps = distances(self._positives, self._negatives)
        self._order = np.argsort(-self._gaps.min(axis=1), kind="stable")

    def least_m(self, samples: Points) -> NDArray[np.int64]:
        """The smallest m at which each sample is accepted, or NEVER."""
        against = (distances(samples, self._negatives) <= self.rule.r).sum(axis=1)
        return self._first_accepted(distances(samples, self._positives[self._order]) <= self.rule.r, against)

    def draw(self, m: int, count: int, random: np.random.Generator) -> Points:
        """Rejection sampling, bounded: where the accepted region is tiny or empty, the safest positives fill in."""
        found: list[Points] = []
        for _ in range(_MOST_DRAWS // 1000):
            samples = self.uniform(1000, random)
            found += list(samples[self.least_m(samples) <= m])
            if len(found) >= count:
                break
        safest = self._positives[self._order[: max(m, 1)]]
        return np.array([*found[:count], *random.choice(safest, max(count - len(found), 0))])

    @cached_property
    def curve(self) -> list[CurvePoint]:
        """Precision and specificity by leave-one-out, from the first m at which anything is accepted."""
        held_out, uniform = self._held_out(), self.least_m(self.uniform(VARIETY_SAMPLES, np.random.default_rng(0)))
        points = (
            score(m, held_out <= m, self._positive, float((uniform <= m).mean()))
            for m in range(1, len(self._order) + 1)
        )
        return [point for point in points if point]

    def _first_accepted(self, near: Flags, against: NDArray[np.int64]) -> NDArray[np.int64]:
        witnesses = np.cumsum(near, axis=-1, dtype=np.int32)
        total = witnesses + np.asarray(against)[..., None]
        accepted = (total >= self.rule.k) & (witnesses >= self.rule.t * total - 1e-9) & (witnesses > 0)
        return np.where(accepted.any(axis=-1), accepted.argmax(axis=-1) + 1, NEVER)

    def _held_out(self) -> NDArray[np.int64]:
        least = np.empty(len(self._points), np.int64)
        near_positives = distances(self._positives, self._positives[self._order]) <= self.rule.r
        others = near_positives[self._order != np.arange(len(self._order))[:, None]].reshape(len(self._order), -1)
        least[self._positive] = self._first_accepted(others, (self._gaps <= self.rule.r).sum(axis=1))
        # Leaving a negative out also moves the positives that it was nearest to up the order.
        nearest, two_gaps = self._gaps.argmin(axis=1), np.sort(self._gaps, axis=1)[:, :2]
        without = np.where(nearest == np.arange(len(self._negatives))[:, None], two_gaps[:, -1], two_gaps[:, 0])
        near = np.take_along_axis(self.rule.r >= self._gaps.T, np.argsort(-without, axis=1, kind="stable"), axis=1)
        against = (distances(self._negatives, self._negatives) <= self.rule.r).sum(axis=1) - 1
        least[~self._positive] = self._first_accepted(near, against)
        return least


def score(m: int, accepted: Flags, positive: Flags, variety: float) -> CurvePoint | None:
    if not accepted.any():
        return None
    return CurvePoint(m, float(positive[accepted].mean()), float(1 - accepted[~positive].mean()), variety)


def point_for(curve: Sequence[CurvePoint], precision: float) -> CurvePoint:
    """The most variety that keeps the precision; where none does, the most precise point with some variety."""
    usable = [point for point in curve if point.variety] or list(curve)
    if kept := [point for point in usable if point.precision >= precision]:
        return max(kept, key=lambda point: (point.variety, point.precision))
    return max(usable, key=lambda point: (point.precision, point.variety))
