"""Measures how far mixes of a rig's shapes do the same thing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.model import Shape

_SAME_PLACE, _SAME_WAY = 0.2, 0.8
# Of a motion's furthest step; less is an exporter's noise.
_CLEARLY = 0.02


class Overlap:
    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes = shapes
        self._count = max((int(shape.vertices.max(initial=0)) for shape in shapes), default=0) + 1

    def motion(self, weights: Floats) -> Floats:
        """(vertex, 3)"""
        motion = np.zeros((self._count, 3), np.float32)
        for place in np.flatnonzero(weights).tolist():
            motion[self._shapes[place].vertices] += weights[place] * self._shapes[place].offsets
        return motion

    def same_place(self, first: Floats, second: Floats) -> bool:
        one, other = (_steps(self.motion(weights)) for weights in (first, second))
        return bool(one @ other > _SAME_PLACE * np.linalg.norm(one) * np.linalg.norm(other))

    def repeats(self, first: Floats, second: Floats) -> bool:
        """Whether the first goes the same way as the second, and at least half as far."""
        one, other = (self.motion(weights).ravel().astype(float) for weights in (first, second))
        return bool(one @ other > max(_SAME_WAY * np.linalg.norm(one) * np.linalg.norm(other), other @ other / 2))

    def along(self, weights: Floats, places: Sequence[int]) -> tuple[Floats, Floats]:
        """(shape): how much of this mix's motion each of some shapes makes, and its share that lies in that region."""
        motion = self.motion(weights).astype(float)
        steps = _steps(motion)
        region, size = steps > _CLEARLY * steps.max(), steps @ steps
        depth, inside = np.zeros((2, len(self._shapes)), np.float32)
        for place in places if size else ():
            shape = self._shapes[place]
            own = _steps(shape.offsets) ** 2
            depth[place] = np.vdot(motion[shape.vertices], shape.offsets) / size
            inside[place] = own[region[shape.vertices]].sum() / (own.sum() or 1)
        return depth, inside


def _steps(motion: Floats | NDArray[np.float64]) -> NDArray[np.float64]:
    steps: NDArray[np.float64] = np.sqrt(np.square(motion, dtype=float) @ np.ones(3))
    return steps
