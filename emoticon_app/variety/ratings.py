"""Rated faces: points of a feature space, each with a label."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.variety.pvl import Flags, Points

NONE = "none"
INTENSITIES = (NONE, "mild", "basic", "intense")
MOST_RATINGS = 5000
WAY = "way."  # begins the name of a feature that is the share of a way


@dataclass(frozen=True, eq=False)
class Ratings:
    features: tuple[str, ...]
    points: Points
    labels: tuple[str, ...]  # in lower case

    def are(self, target: str) -> Flags:
        """`any` stands for every label but `none`, unless it is a label itself."""
        target = target.strip().lower()
        if target == "any" and target not in self.labels:
            return np.array([label != NONE for label in self.labels], bool)
        if target not in self.labels:
            known = sorted(set(self.labels))
            raise EmoticonError(
                f"nothing is labelled {target!r}{suggestion(target, known)}; "
                f"rate some, or choose from {', '.join(known[:12])}"
            )
        return np.array([label == target for label in self.labels], bool)

    def scaled(self) -> Points:
        """Each feature's range becomes -1 to 1."""
        low, span = self.points.min(axis=0), np.ptp(self.points, axis=0)
        return np.asarray(2 * (self.points - low) / np.where(span, span, 1) - 1)

    def over(self, features: tuple[str, ...]) -> "Ratings":
        """A way that was not rated was not worn. A face that wore a way outside `features` is left out."""
        columns = dict(zip(self.features, self.points.T, strict=True))
        others = [name.startswith(WAY) and name not in features for name in self.features]
        kept = np.count_nonzero(self.points[:, others], axis=1) == 0
        points = np.stack([columns.get(name, np.zeros(len(kept))) for name in features], axis=1)
        return Ratings(features, points[kept], tuple(compress(self.labels, kept)))

    def with_rating(self, point: Points, label: str) -> "Ratings":
        if len(self.labels) >= MOST_RATINGS:
            raise EmoticonError(f"a set holds {MOST_RATINGS} ratings at most")
        return Ratings(self.features, np.vstack([self.points, point]), (*self.labels, label))
