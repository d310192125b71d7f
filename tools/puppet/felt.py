"""Felt: one small tile of matted fibres, laid on from whichever side a triangle faces."""

import numpy as np
from scipy import ndimage

from tools.heads.mesh import Array, Ints, unit, vectors
from tools.heads.piece import encoded

_SIDE, _TILE_MILLIMETRES = 384, 80


def felt_textures() -> tuple[bytes, bytes]:
    """Its colour, which is nearly white, and its normals."""
    random, count = np.random.default_rng(7), 8000
    steps = np.linspace(-1, 1, 40)
    headings = random.uniform(0, 2 * np.pi, (count, 1)) + random.normal(0, 1.1, (count, 1)) * steps
    paths = np.cumsum([np.cos(headings), np.sin(headings)], axis=-1) * 0.6 + random.uniform(0, _SIDE, (2, count, 1))
    fibres = np.zeros((_SIDE, _SIDE))
    np.add.at(fibres, tuple(paths.astype(int) % _SIDE), random.normal(0, 1, (count, 1)) * (1 - steps**2))
    fibres, clumps = (_evened(ndimage.gaussian_filter(fibres, blur, mode="wrap")) for blur in (0.6, 3))
    height = fibres + 1.2 * clumps
    slopes = [np.roll(height, 1, axis) - np.roll(height, -1, axis) for axis in (1, 0)]
    colour = np.repeat((0.95 + 0.024 * fibres + 0.009 * clumps)[..., None], 3, axis=-1)
    return encoded(colour, "JPEG"), encoded(0.5 + 0.5 * unit(vectors(0.05 * slopes[0], -0.05 * slopes[1], 1)), "JPEG")


def unwrapped(points: Array, triangles: Ints) -> tuple[Ints, Ints, Array]:
    """The vertex that each new one copies, the new triangles, and the UVs. Noise hides the seams."""
    a, b, c = points[triangles.T]
    axes = np.abs(np.cross(b - a, c - a) * (1, 1, 1.3)).argmax(axis=1)
    keys, corners = np.unique(triangles * 3 + axes[:, None], return_inverse=True)
    copied, planes = keys // 3, np.array([[2, 1], [0, 2], [0, 1]])[keys % 3]
    return copied, corners.reshape(-1, 3), np.take_along_axis(points[copied], planes, axis=1) / _TILE_MILLIMETRES


def _evened(values: Array) -> Array:
    return np.asarray((values - values.mean()) / values.std())
