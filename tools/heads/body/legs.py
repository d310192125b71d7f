"""The left leg of someone who stands at ease."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import PchipInterpolator

from tools.heads.body.form import Form
from tools.heads.mesh import Array, ramp, turned, vectors


def tube(stations: Array, sides: int) -> Array:
    """Each station is a centre, a half width and depth, and how far its ring tips from level towards upright."""
    x, y, z, wide, deep, tip = stations.T[..., None]
    turn = np.linspace(-np.pi / 2, 1.5 * np.pi, sides + 1)
    out = wide * np.sin(turn)
    return vectors(x + out * np.cos(tip), y + out * np.sin(tip), z + deep * np.cos(turn))


def _eased(stations: Sequence[tuple[float, ...]], count: int) -> Array:
    between: Array = PchipInterpolator(np.linspace(0, 1, len(stations)), stations)(np.linspace(0, 1, count))
    return between


def leg(form: Form, flare: float) -> Array:
    (hips, back, front), top, ground = form.build.rings[-2], form.seat, form.build.ground
    middle, deep, length = (back + front) / 2, (front - back) / 2 - 2, top - ground
    stations = [
        (0.35 * hips, top + 60, middle, 0.48 * hips, 0.7 * deep, 0),
        (0.4 * hips, top - 15, middle, 0.58 * hips, 0.94 * deep, 0),
        (0.5 * hips, top - 0.15 * length, middle + 4, 0.52 * hips, 0.85 * deep, 0),
        (0.52 * hips, top - 0.47 * length, middle + 12, 0.35 * hips, 0.38 * hips, 0),
        (0.54 * hips, top - 0.66 * length, middle - 6, 0.33 * hips, 0.37 * hips, 0),
        (0.56 * hips, ground + 68, middle - 10, 0.26 * hips * flare, 0.31 * hips * flare, 0),
    ]
    grid = tube(np.vstack([_eased(stations, 9), np.array([0.56 * hips, ground + 72, middle - 10, 0, 0, 0])]), 10)
    grid[..., 0] = grid[..., 0].clip(-4)
    return grid


def shoe(form: Form) -> Array:
    (hips, back, front), ground = form.build.rings[-2], form.build.ground
    rings = [(95, 0, 30, 36), (66, 14, 36, 58), (50, 44, 41, 96), (36, 62, 45, 118), (20, 66, 47, 125)]
    rings += [(19, 66, 49, 128), (0, 66, 48, 127), (0, 66, 0, 0)]
    grid = tube(np.array([(0, y, z, wide, deep, 0) for y, z, wide, deep in rings]), 10)
    grid[..., 0] *= 0.85 + 0.3 * ramp(0, 120, grid[..., 2])
    placed: Array = turned(grid * -ground / 1500, 1, 0.16) + np.array([0.56 * hips, ground, (back + front) / 2 - 12])
    return placed
