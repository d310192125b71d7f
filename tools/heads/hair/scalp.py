"""Where hair grows. Styles are laid out on the template's skull, and then carried over to each head's own."""

import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial import KDTree

from tools.heads.cast import Look
from tools.heads.head import Head
from tools.heads.mesh import Array, ramp, relaxed, unit, vectors

Guide = list[tuple[float, ...]]  # from root to tip: bearing, elevation, lift off the scalp, and any fall from there
SKULL = np.array([0, 30, -72])
# The hairline's height at each bearing from the nose: forehead, temple, sideburn, over the ear, nape.
_BEARINGS = (0, 18, 34, 46, 57, 68, 78, 88, 100, 112, 128, 150, 180)
_HAIRLINES = {
    "bob": (72, 72, 67, 56, 38, 16, 2, 14, 14, -4, -42, -60, -64),
    "crop": (71, 71, 70, 64, 38, 18, -8, 16, 18, 2, -36, -50, -52),
    "swept": (72, 71, 69, 58, 38, 16, 2, 14, 14, -4, -40, -54, -58),
}
_PADDING = 2.5


def hairline(bearing: Array, look: Look) -> Array:
    table = np.convolve(np.interp(np.arange(-4, 185), _BEARINGS, _HAIRLINES[look.style]), np.ones(9) / 9, "valid")
    height: Array = np.interp(np.abs(bearing), np.arange(181), table)
    return height


def bearing_of(points: Array) -> Array:
    degrees: Array = np.degrees(np.arctan2(points[..., 0], points[..., 2] - SKULL[2]))
    return degrees


def above_fade(points: Array) -> Array:
    """Height over a line that runs level round the temples, and drops behind the ears."""
    height: Array = points[..., 1] + 46 * ramp(70, 170, np.abs(bearing_of(points)))
    return height


def into_hair(points: Array, look: Look) -> Array:
    """Roughly how far inside the hairline template points lie; negative on bare skin."""
    bearing = bearing_of(points)
    slope = (hairline(bearing + 1, look) - hairline(bearing - 1, look)) / 2.8
    depth: Array = (points[..., 1] - hairline(bearing, look)) / np.hypot(1, np.minimum(np.abs(slope), 1.2))
    if look.style == "crop":
        # The sides and the nape fade into the skin, from the top down.
        fade = np.minimum(0.5 * depth - 0.6, (above_fade(points) - 8) / 5.6)
        depth = 0.8 * depth + (fade - 0.8 * depth) * ramp(42, 66, np.abs(bearing))
    return depth


def padding(head: Head) -> Array:
    """What the scalp gains from the short hair that is painted on it."""
    t = head.template
    thickness = ramp(1, 20, into_hair(t.points, head.look)) * (1 - t.ears)
    offsets: Array = unit(t.points - SKULL) * (relaxed(thickness, t.graph, 3) * _PADDING)[:, None]
    return offsets


def heading(bearing: Array | float, elevation: Array | float) -> Array:
    """From the middle of the skull, in degrees: to the character's left of the nose, and up."""
    across, up = np.radians(bearing), np.radians(elevation)
    return vectors(np.sin(across) * np.cos(up), np.sin(up), np.cos(across) * np.cos(up))


class Scalp:
    def __init__(self, head: Head) -> None:
        t, self.look = head.template, head.look
        outside = (relaxed(t.ears, t.graph, 6) < 0.03) & (t.eye_ring > 7) & (t.mouth_ring > 9) & (t.y > -130)
        spokes = t.points[outside] - SKULL
        self._tree, self._radii = KDTree(unit(spokes)), np.linalg.norm(spokes, axis=1)
        even = np.unique((spokes // 16).astype(int), axis=0, return_index=True)[1]
        self._shift = RBFInterpolator(spokes[even], (head.skin - t.points)[outside][even], smoothing=20)

    def radius(self, directions: Array) -> Array:
        distance, nearest = self._tree.query(directions, 10)
        weights = 1 / (distance + 0.03) ** 2
        radii: Array = (self._radii[nearest] * weights).sum(axis=-1) / weights.sum(axis=-1)
        return radii

    def at(self, directions: Array, lift: Array | float) -> Array:
        points: Array = SKULL + directions * (self.radius(directions) + lift)[..., None]
        return points

    def laid(self, guide: Guide) -> Array:
        bearing, elevation, lift, fall = np.array([(*each, 0)[:4] for each in guide]).T
        points: Array = self.at(heading(bearing, elevation), lift) - vectors(0, fall, 0)
        return points

    def inside_hairline(self, bearing: Array, depth: Array | float) -> Array:
        """The direction in which the scalp lies so far inside the hairline."""
        rays = heading(bearing[:, None], np.linspace(-65, 80, 290))
        chosen = np.abs(into_hair(self.at(rays, 0), self.look) - np.reshape(depth, (-1, 1))).argmin(axis=1)
        directions: Array = rays[np.arange(len(bearing)), chosen]
        return directions

    def fitted(self, points: Array) -> Array:
        moved: Array = points + self._shift((points - SKULL).reshape(-1, 3)).reshape(points.shape)
        return moved
