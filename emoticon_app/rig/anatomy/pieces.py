"""A model's loose pieces, such as its skin, each eyeball and a hat, however its file groups or splits them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import Face
from emoticon_app.rig.structure.armature import Indices, Mask
from emoticon_app.rig.structure.model import Rig

_WELD = 2e-5  # metres, on an adult's head
_MOST_BALLS = 20
_SCATTER = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


@dataclass(frozen=True, eq=False)
class Pieces:
    of_vertex: Indices
    sizes: Indices
    low: Floats  # (piece, 3), in the face's own measure
    high: Floats
    balls: Mask  # those that hold the whole face and have no neck: a bare head, or a mascot's ball or box

    @classmethod
    def of(cls, rig: Rig, face: Face) -> Self:
        of_vertex, sizes, low, high = joined(rig, face.local)
        return cls(of_vertex, sizes, low, high, _balls(face.local, of_vertex, low, high))

    @property
    def around_the_face(self) -> Mask:
        return _around_the_face(self.low, self.high)

    def mean(self, values: Floats | Mask) -> Floats:
        return np.asarray(np.bincount(self.of_vertex, values) / self.sizes, np.float32)

    def any(self, marked: Mask) -> Mask:
        return np.bincount(self.of_vertex[marked], minlength=len(self.sizes)) > 0


def joined(rig: Rig, local: Floats) -> tuple[Indices, Indices, Floats, Floats]:
    """Each vertex's piece, and each piece's size and bounds. `local` has the vertices at about an adult's scale."""
    # Seams of texture and material split vertices that lie in one place.
    cells = np.round(local.clip(-1e6, 1e6) / _WELD).astype(np.int64).view(np.uint64) @ _SCATTER
    places, place_of = np.unique(cells, return_inverse=True)
    corners = place_of[rig.triangles]
    roots = _roots(len(places), np.tile(corners[:, 0], 2), corners[:, 1:].T.ravel())
    of_vertex = (np.cumsum(roots == np.arange(len(roots))) - 1)[roots][place_of]
    sizes = np.bincount(of_vertex)
    ordered, starts = local[np.argsort(of_vertex, kind="stable")], np.cumsum(sizes) - sizes
    return of_vertex, sizes, np.minimum.reduceat(ordered, starts), np.maximum.reduceat(ordered, starts)


def _around_the_face(low: Floats, high: Floats) -> Mask:
    return np.asarray((low < (-0.035, -0.05, -0.02)).all(axis=1) & (high > (0.035, -0.02, -0.04)).all(axis=1))


def _balls(local: Floats, of_vertex: Indices, low: Floats, high: Floats) -> Mask:
    width, height = (high - low)[:, :2].T
    balls: Mask = _around_the_face(low, high) & (height < 2.5 * width) & (width < 2.5 * height) & (width < 1)
    for piece in np.flatnonzero(balls)[:_MOST_BALLS]:
        x, y, z = local[of_vertex == piece].T
        up, out = (y - low[piece, 1]) / height[piece], 2 * np.abs(x) / width[piece]
        slices = [each for step in range(1, 8) if (each := (up * 10).astype(int) == step).any()]
        squat = 1 / 1.7 < height[piece] / width[piece] < 1.7 and high[piece, 1] > 0.02
        below = -low[piece, 1] / high[piece, 1] if squat else np.inf
        # Neither shoulders at the bottom, nor a neck above it.
        bare = below < 1.6 and out[up < 0.08].max() < 0.8 and out[up < 0.25].max() > 0.55
        # A box is as wide at the bottom as shoulders are, but goes straight up from there, with no throat.
        box = below < 3 and all(out[each].max() > 0.85 and z[each].max() > -0.025 for each in slices)
        # Eyes that sit high leave room for a neck below, but one would pinch the outline.
        oval = 2 * np.sqrt((up * (1 - up)).clip(0))
        egg = out[up < 0.01].max() < 0.6 and all(out[each].max() > oval[each].max() - 0.08 for each in slices)
        balls[piece] = bare or box or egg
    return balls


def _roots(count: int, first: Indices, second: Indices) -> Indices:
    """The lowest point that each point is joined to."""
    roots = np.arange(count)
    while (apart := first != second).any():
        first, second = first[apart], second[apart]
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(above := roots[roots], roots):
            roots = above
        first, second = roots[first], roots[second]
    return roots
