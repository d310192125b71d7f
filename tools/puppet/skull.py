"""The head's resting surface, and how the whole of it squashes and stretches."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, turned, unit, vectors
from tools.puppet.dials import Dials

EYE_CENTRE, EYE_RADII = (44.0, 14.0), (33.5, 37.0)
_RADII = np.array([110.0, 108.0, 90.0])
_MOUTH_LATITUDE, _CHART_RADIUS = np.radians(33.5), 104
_MIDDLE = 8


def charted(chart: Array) -> Array:
    """The surface at a place that is measured along it, left and up from the middle of the mouth."""
    angle = np.linalg.norm(chart, axis=-1, keepdims=True) / _CHART_RADIUS
    direction = np.concatenate([chart / _CHART_RADIUS * np.sinc(angle / np.pi), np.cos(angle)], axis=-1)
    x, y, z = np.moveaxis(turned(direction, 0, _MOUTH_LATITUDE) * _RADII + (0, _MIDDLE, 0), -1, 0)
    x = x * _breadth(y)
    return vectors(x, y, z + _relief(x, y) * ramp(0, 45, z))


def front(x: Array, y: Array) -> Array:
    """How far forward the face lies."""
    z = _RADII[2] * np.sqrt(np.maximum(1 - (x / _breadth(y) / _RADII[0]) ** 2 - ((y - _MIDDLE) / _RADII[1]) ** 2, 0.01))
    depth: Array = z + _relief(x, y) * ramp(0, 45, z)
    return depth


def away_from_the_skull(points: Array) -> tuple[Array, Array]:
    """The way out of the cranium, and roughly how far outside it each point is."""
    scaled = (points - (0, _MIDDLE, 0)) / (_RADII * vectors(_breadth(points[..., 1]), 1, 1))
    return unit(scaled / _RADII), (np.linalg.norm(scaled, axis=-1) - 1) * _RADII.mean()


def from_the_eye(x: Array, y: Array) -> Array:
    """1 on the outline of the nearer eye."""
    distance: Array = np.hypot((np.abs(x) - EYE_CENTRE[0]) / EYE_RADII[0], (y - EYE_CENTRE[1]) / EYE_RADII[1])
    return distance


def stretched(points: Array, dials: Dials) -> Array:
    """The crown rises as the sides draw in. The eyes keep their shape, or a stretched lid could not shut."""
    x, y, _ = np.moveaxis(points, -1, 0)
    narrowing = (
        (0.45 * dials["stretch"] + 0.14 * dials["jaw"] * ramp(40, -10, y)) * ramp(74, 128, np.abs(x)) * np.sign(x)
    )
    moved: Array = points + vectors(-narrowing, dials["stretch"] * ramp(44, 120, y), 0)
    return moved


def _breadth(y: Array) -> Array:
    return 1.0 + 0.15 * bell(y, -46, 54) + 0.05 * ramp(10, 110, y) + 0.07 * ramp(-50, -105, y)


def _relief(x: Array, y: Array) -> Array:
    """The muzzle narrows upward into a bridge, so that it passes between the eyes and does not warp them."""
    muzzle = 48 * bell(x, 0, 20 + 33 * ramp(2, -52, y)) * bell(y, -41, 26 + 9 * ramp(-30, -60, y))
    chin = 20 * bell(x, 0, 58) * bell(y, -80, 22)
    cheeks = 11 * bell(np.abs(x), 72, 30) * bell(y, -36, 26)
    brow = 5 * bell(x, 0, 75) * bell(y, 60, 22)
    return np.asarray(muzzle + chin + cheeks + brow - 6 * ramp(1.6, 0.3, from_the_eye(x, y)))
