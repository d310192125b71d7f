"""The left arm of someone who stands at ease, and how its sleeve flows into the trunk."""

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from tools.heads.body.fabric import Join
from tools.heads.body.form import Form
from tools.heads.body.legs import tube
from tools.heads.mesh import Array, bell, ramp, turned, unit, vectors

CUFF = 36
_SIDES, _FINE = 14, 120


class Arm:
    """A place on it is millimetres along from the shoulder."""

    def __init__(self, form: Form) -> None:
        self._form, build = form, form.build
        joints = np.array([build.shoulder, build.elbow, build.wrist])
        reach = np.append(0, np.linalg.norm(np.diff(joints, axis=0), axis=1).cumsum())
        self.elbow, self.length = float(reach[1]), float(reach[2])
        self._along = np.linspace(0, self.length, _FINE)
        spine = np.column_stack([np.interp(self._along, reach, each) for each in joints.T])
        spine[:, 0] += 7 * ramp(0, 60, self._along) * ramp(self.elbow, 60, self._along)  # the deltoid
        self._spine = gaussian_filter1d(spine, 2.5, axis=0, mode="nearest")
        cuff = self.length - CUFF
        stops = (0, 0.45 * self.elbow, self.elbow, self.elbow + 60, cuff - 16, cuff)
        self._radii = PchipInterpolator(stops, build.sleeve)(np.minimum(self._along, cuff))

    def place(self, points: Array) -> Array:
        """The place of the nearest part."""
        places: Array = self._along[self._clearances(points).argmin(axis=-1)]
        return places

    def distance(self, points: Array) -> tuple[Array, Array]:
        """How far outside either sleeve each point lies, and the way out."""
        mirror = vectors(np.where(points[..., 0] < 0, -1, 1), 1, 1)
        clearances = self._clearances(points * mirror)
        return clearances.min(axis=-1), unit(points * mirror - self._spine[clearances.argmin(axis=-1)]) * mirror

    def sleeve(self, slack: float) -> tuple[Array, Join]:
        """A dome over the shoulder, and rings down to the wrist. Slack cloth bunches at the elbow and the cuff."""
        cuff, dome = self.length - CUFF, np.array([0, 0.5, 0.9, 1.25])
        along = np.r_[0 * dome, np.linspace(0, self.elbow - 62, 6), np.linspace(self.elbow - 44, cuff - 14, 10)]
        along = np.r_[along, cuff - 2, cuff + 2, self.length, self.length]
        rows = np.rint(along / self.length * (_FINE - 1)).astype(int)
        onward = unit(np.gradient(self._spine, axis=0))[rows]
        outward = unit(np.cross((0, 0, 1), onward))
        centres, radii = self._spine[rows], self._radii[rows]
        centres[: len(dome)] -= onward[0] * (radii[0] * np.cos(dome))[:, None]
        radii[: len(dome)] *= np.sin(dome)
        radii[-4] += 5
        radii[-1] = 0
        turn, along = np.linspace(-np.pi / 2, 1.5 * np.pi, _SIDES + 1), along[:, None]
        bunched = bell(along, self.elbow, 62) * (0.6 + 0.4 * np.cos(turn)) + 0.7 * bell(along, cuff - 45, 40)
        ripples = slack * bunched * np.sin(along / 8.5 + 1.7 * np.sin(turn + along / 70)) * (along < cuff - 5)
        spokes = outward[:, None] * np.sin(turn)[:, None] + np.cross(onward, outward)[:, None] * np.cos(turn)[:, None]
        grid = centres[:, None] + spokes * (radii[:, None] + ripples)[..., None]
        # The dome leans along the slope of the shoulder, so that it meets the trunk with no notch.
        grid[: len(dome)] += np.outer(np.cos(dome) ** 2, (-12, 3, 0))[:, None]
        return _welded(grid, self.distance(grid)[1], *self._form.distance(grid), self._form.build.shoulder[1])

    def joined(self, trunk: Array) -> tuple[Array, Join]:
        return _welded(trunk, self._form.distance(trunk)[1], *self.distance(trunk), self._form.build.shoulder[1])

    def hand(self) -> list[Array]:
        """The palm faces the thigh, and the fingers curl a little, the last most."""
        palm = [(0, 12, 0, 16, 22, 0), (0, -12, 1, 16, 25, 0), (0, -42, 4, 17, 36, 0), (0, -82, 4, 12, 38, 0)]
        parts = [tube(np.array([*palm, (-3, -96, 4, 0, 24, 0)]), 8)]
        along, girth = np.array([0, 0.5, 0.9, 1]), np.array([10.5, 9.8, 8, 0])
        for z, length, curl in ((31, 82, 0.25), (13, 90, 0.36), (-5, 85, 0.45), (-23, 68, 0.5)):
            columns = (2 - curl * length * along**2, -74 - length * along * (1 - 0.3 * curl * along), z, girth, girth)
            parts.append(tube(np.column_stack(np.broadcast_arrays(*columns, -2 * curl * along)), 5))
        thumb = (-6 - 16 * along, -22 - 82 * along, 18 + 32 * np.sqrt(along), girth * (1.6 - 0.6 * along))
        parts.append(tube(np.column_stack([*thumb, thumb[-1], 0 * along]), 5))
        return [self._spine[-1] + turned(part, 0, -0.36) * self.length / 480 for part in parts]

    def _clearances(self, points: Array) -> Array:
        clearances: Array = np.linalg.norm(points[..., None, :] - self._spine, axis=-1) - self._radii
        return clearances


def _welded(grid: Array, own: Array, distance: Array, other: Array, shoulder: float) -> tuple[Array, Join]:
    """Fills the crease where a surface meets another, at the shoulder and less and less towards the armpit.

    The sleeve stays a piece of its own, since that is how a rig with no bones is found to have arms.
    """
    above = ramp(shoulder - 105, shoulder - 15, grid[..., 1])
    near = np.clip(1 - distance / (4 + 40 * above), 0, 1.6)
    normals = unit(own + (other - own) * near[..., None] / 2)
    fill = 6 * above * np.linalg.norm(own - other, axis=-1) * np.minimum(near, 2.6 * (1.6 - near)).clip(0, 1) ** 2
    return grid + normals * fill[..., None], Join(normals, ramp(0, 0.5, near) * above, (-distance).clip(0, 30) * above)
