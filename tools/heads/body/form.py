"""A dress form that starts on the head's own neck and has a build's measures."""

import numpy as np
import trimesh
from scipy.interpolate import PchipInterpolator, RegularGridInterpolator
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree

from tools.heads.body.builds import Build
from tools.heads.head import Head
from tools.heads.mesh import Array, bell, ramp, unit, vectors
from tools.heads.template import NECK_HEIGHT, NECK_SLOPE, neckline

_BEARINGS = np.linspace(0, 360, 97)
# Bearings crowd towards the front and back of the trunk, so that a cut at one bearing runs straight down from the neck.
_SPREAD = np.radians(_BEARINGS) - 0.26 * np.sin(2 * np.radians(_BEARINGS))
_NECK_RINGS = (24, 16, 8, 0)  # above the neckline
_SQUARENESS = 2.25
OUTER = 7.0  # the lift of a jacket


class Form:
    """A place on it is a bearing in degrees from the front, and millimetres down the cloth from the neckline."""

    def __init__(self, head: Head, build: Build) -> None:
        self.build, self.seat = build, build.heights[-2]
        (back, side, front), forward = build.yoke, np.cos(_SPREAD)
        yoke = side + (np.where(forward > 0, front, back) - side) * forward**2
        rings = [*_neck(head), *map(_ring, (yoke, *build.heights), build.rings)]
        grid = np.stack(rings)
        steps = np.linalg.norm(np.diff(grid, axis=0), axis=-1)
        lengths = np.vstack([np.zeros(len(_BEARINGS)), steps.cumsum(axis=0)])
        lengths -= lengths[len(_NECK_RINGS) - 1]
        # Lower down, one length is one height all the way round, so that hems hang level.
        lengths[-4:] = lengths[-4:].mean(axis=1, keepdims=True)
        self.length = float(lengths[-2, 0])
        down = np.arange(-60, self.length + 90, 3)
        cloth = np.stack([PchipInterpolator(*each)(down) for each in zip(lengths.T, grid.swapaxes(0, 1), strict=True)])
        snug, eased = (gaussian_filter1d(cloth, each, axis=1, mode="nearest") for each in (1.5, 6))
        cloth = _modelled(snug + (eased - snug) * ramp(10, 70, down)[:, None], build)
        rounded = gaussian_filter1d(cloth[:-1], 3, axis=1, mode="nearest")
        outward = unit(np.cross(np.gradient(rounded, axis=1), np.roll(rounded, -1, 0) - np.roll(rounded, 1, 0)))
        both = np.concatenate([cloth, np.vstack([outward, outward[:1]])], axis=-1)
        self._surface = RegularGridInterpolator((_BEARINGS, down), both, bounds_error=False, fill_value=None)
        self._samples = both.reshape(-1, 6)
        self._tree = KDTree(self._samples[:, :3])

    def at(self, bearing: Array | float, down: Array | float, lift: Array | float) -> Array:
        place = vectors(np.mod(bearing, 360), down, lift)
        found = self._surface(place[..., :2]).reshape(*place.shape[:-1], 6)
        points: Array = found[..., :3] + found[..., 3:] * place[..., 2:]
        return points

    def distance(self, points: Array) -> tuple[Array, Array]:
        """How far outside a jacket each point lies, and the way out."""
        gaps, nearest = self._tree.query(points, 12)
        weights = (gaps + 2) ** -2 / ((gaps + 2) ** -2).sum(axis=-1, keepdims=True)
        foot, outward = np.split((self._samples[nearest] * weights[..., None]).sum(axis=-2), 2, axis=-1)
        return ((points - foot) * unit(outward)).sum(axis=-1) - OUTER, unit(outward)


def _ring(height: Array | float, measures: tuple[float, float, float]) -> Array:
    (width, back, front), across, forward = measures, np.sin(_SPREAD), np.cos(_SPREAD)
    reach = (np.abs(across) ** _SQUARENESS + np.abs(forward) ** _SQUARENESS) ** (-1 / _SQUARENESS)
    return vectors(width * across * reach, height, (back + front + (front - back) * forward * reach) / 2)


def _modelled(cloth: Array, build: Build) -> Array:
    """Adds the bust, which cloth bridges, and the folds that hang from it."""
    (x, y, z), (height, fullness) = np.moveaxis(cloth, -1, 0), build.bust
    across, middle = np.abs(x) / build.rings[2][0], build.shoulder[2]
    bust = bell(y, height, np.where(y > height, 58, 46)) * ramp(1.05, 0.45, across) * (1 - 0.22 * bell(across, 0, 0.26))
    turn = _SPREAD[:, None]
    waves = np.sin(9 * turn + 1.3 * np.sin(2 * turn + 1) + np.sin(turn) * y / 55)
    folds = build.drape * waves * ramp(height - 10, height - 110, y) * ramp(0.1, 0.4, across)
    shaped: Array = cloth + unit(vectors(x, 0, z - middle)) * folds[..., None]
    return shaped + vectors(0, 0, fullness * bust * ramp(middle, middle + 60, z))


def _neck(head: Head) -> Array:
    t, turn = head.template, np.radians(_BEARINGS[:-1]) + 1e-4
    height = neckline(t.points)
    rays = trimesh.Trimesh(t.points, t.triangles, process=False).ray
    rings = []
    for level in _NECK_RINGS:
        centre = np.array([0, level + NECK_HEIGHT, -92])
        directions = vectors(np.sin(turn), -NECK_SLOPE * np.cos(turn), np.cos(turn))
        hits, ray, face = rays.intersects_location(np.tile(centre, (len(turn), 1)), directions, multiple_hits=False)
        assert len(hits) == len(turn) and np.abs(height[t.triangles[face]] - level).min(axis=1).max() < 12
        shares = trimesh.triangles.points_to_barycentric(t.points[t.triangles[face]], hits)
        ring = (head.skin[t.triangles[face]] * shares[..., None]).sum(axis=1)[np.argsort(ray)]
        ring = gaussian_filter1d(ring, 3, axis=0, mode="wrap")
        rings.append(np.vstack([ring, ring[:1]]))
    return np.stack(rings)
