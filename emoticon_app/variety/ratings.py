"""Rated faces: points of a feature space, each with a label."""

from dataclasses import dataclass

import numpy as np

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.variety.pvl import Flags, Points

NONE = "none"
INTENSITIES = (NONE, "mild", "basic", "intense")
MOST_RATINGS = 5000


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

    def with_rating(self, point: Points, label: str) -> "Ratings":
        if len(self.labels) >= MOST_RATINGS:
            raise EmoticonError(f"a set holds {MOST_RATINGS} ratings at most")
        return Ratings(self.features, np.vstack([self.points, point]), (*self.labels, label))
