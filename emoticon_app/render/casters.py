"""A coarse stand-in for a rig, to cast its shadow. It is made of the rig's own vertices, so it moves as they do."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.material import Material
from emoticon_app.rig.structure.model import Indices, Rig

# In heights of the portrait.
_FACE_CELL, _OTHER_CELL, _FACE_RADIUS = 0.022, 0.06, 0.24
_FURTHEST = 1.3
_FINE_EDGE = 0.045
_MOST_DRIFT = 0.002  # a sixth of one of the map's texels


def casting_triangles(rig: Rig) -> Indices:
    """Vertices that share a cell become the one nearest to their middle."""
    parts = [part.fewest_triangles for part in rig.parts if _casts(part.material)]
    if not parts:
        return np.zeros((0, 3), np.intp)
    triangles = np.concatenate(parts)
    near = np.linalg.norm(rig.positions - rig.portrait[0], axis=1) < _FURTHEST * rig.portrait[1]
    triangles = triangles[near[triangles].any(axis=1)]
    used = np.flatnonzero(np.bincount(triangles.ravel()))
    points = (rig.positions[used] - rig.eye_point) / rig.portrait[1]
    in_face = np.linalg.norm(points - (0, -0.13, 0.12), axis=1) < _FACE_RADIUS
    cells = np.floor(points / np.where(in_face, _FACE_CELL, _OTHER_CELL)[:, None]).astype(np.int64)
    # A collar that merged with the neck would cast a bruise on it.
    is_skin = np.zeros(len(rig.positions), bool)
    for part in rig.parts:
        is_skin[part.triangles] = part.material.shading == "skin"
    keys = (cells % 4096) @ (4, 4 << 12, 4 << 24) + 2 * is_skin[used] + in_face
    cell = np.unique(keys, return_inverse=True)[1]
    middles = np.column_stack([np.bincount(cell, axis) for axis in points.T]) / np.bincount(cell)[:, None]
    furthest_first = np.argsort(-np.square(points - middles[cell]).sum(axis=1))
    chosen, stand_in = np.zeros(len(middles), np.intp), np.zeros(len(rig.positions), np.intp)
    chosen[cell[furthest_first]] = used[furthest_first]
    stand_in[used] = chosen[cell]
    coarse = stand_in[triangles]
    coarse = coarse[(coarse != np.roll(coarse, 1, axis=1)).all(axis=1)]
    once = np.unique(np.sort(coarse, axis=1) @ (1, 1 << 21, 1 << 42), return_index=True)[1]
    return np.asarray(coarse[np.sort(once)])


class Drift:
    """How far the casters have moved since their shadow was cast, which costs an eighth of a software frame."""

    def __init__(self, rig: Rig, casters: Indices) -> None:
        middle, height = rig.portrait
        casts = np.bincount(casters.ravel(), minlength=len(rig.positions)) > 0
        reaches = (np.abs(each.offsets[casts[each.vertices]]).max(initial=0) for each in rig.shapes)
        self._reaches = np.fromiter(reaches, np.float32) / height
        around = middle + np.vstack([np.eye(3), -np.eye(3)]) * height / 3
        self._probes = np.vstack([around.T, np.ones(len(around))]) / height
        self._cast: tuple[object, Floats, Floats] | None = None

    def needs_casting(self, light: object, bends: Floats, weights: Floats, *, roughly: bool) -> bool:
        """If so, this is taken to be the pose that is cast."""
        if roughly and self._cast and light == self._cast[0]:
            by_joints = np.abs((bends - self._cast[1]) @ self._probes).max()
            if by_joints + (np.abs(weights - self._cast[2]) * self._reaches).max() < _MOST_DRIFT:
                return False
        self._cast = light, bends, weights.copy()
        return True


def is_fine(positions: Floats, triangles: Indices, portrait_height: float) -> bool:
    """Whether a soft shadow's edge spans several triangles, so that it is enough to look it up at the vertices."""
    corners = positions[triangles[:: len(triangles) // 500 + 1]]
    longest = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max(axis=1)
    return bool(len(longest) and np.median(longest) < _FINE_EDGE * portrait_height)


def _casts(material: Material) -> bool:
    """What is inside the head casts nothing, nor do lashes, veils and lenses."""
    if material.shading in ("eye", "mouth"):
        return False
    return material.alpha == "OPAQUE" or material.shading == "hair"
