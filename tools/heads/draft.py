"""A coarser mesh over a piece's own vertices, for a software rasteriser, whose cost goes by triangles more than pixels.

Vertices are merged into a neighbour for as long as no shape moves the surface visibly away from the fine one.
"""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from tools.heads.mesh import Array, Ints, vertex_normals

# What may be lost: millimetres, the length of a change in a unit normal, and `_DETAIL` or colour.
_POSITION, _NORMAL, _SHADING = 0.7, 0.33, 0.25
_LONGEST_EDGE = 14.0  # the shadow is looked up at the vertices
_POSES, _ROUNDS, _CARRIED = 14, 18, 0.4


def stand_ins(
    triangles: Ints, rest: Array, added: Sequence[Array], uvs: Array, colours: Array | None, kept: Collection[int]
) -> Ints:
    """For each vertex, the one that takes its place. `rest` and `added` hold positions and then the detail."""
    features = _features(triangles, rest, added, colours)
    locked = np.isin(np.arange(len(rest)), [*kept, *_border(triangles)])
    stand_in, lost = np.arange(len(rest)), np.zeros(len(rest))
    for _ in range(_ROUNDS):
        going, staying, errors = _merges(triangles, rest[:, :3], uvs, features, locked)
        errors += _CARRIED * lost[going]
        around, busy = _neighbours(triangles, len(rest)), np.zeros(len(rest), bool)
        step = np.arange(len(rest))
        for place in np.argsort(errors, kind="stable")[: np.count_nonzero(errors < 1)].tolist():
            if not busy[vertex := going[place]]:
                ring = around.indices[around.indptr[vertex] : around.indptr[vertex + 1]]
                busy[ring] = busy[vertex] = True
                step[vertex], lost[ring] = staying[place], np.maximum(lost[ring], errors[place])
        stand_in, triangles = step[stand_in], step[triangles]
        triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    return stand_in


def _features(triangles: Ints, rest: Array, added: Sequence[Array], colours: Array | None) -> Array:
    """(vertex, quantity, 3), each over what may be lost of it. Every shape is at its fullest in one of the poses."""
    poses = [rest, *(rest + sum(added[first::_POSES]) for first in range(_POSES))]
    parts = [] if colours is None else [colours[:, 1:] / _SHADING]
    for pose in poses:
        parts += [pose[:, :3] / _POSITION, vertex_normals(pose[:, :3], triangles) / _NORMAL, pose[:, 3:6] / _SHADING]
    return np.stack(parts, axis=1).astype(np.float32)


def _edges(triangles: Ints) -> tuple[Ints, Ints, Ints]:
    """Each corner, with the next two."""
    return triangles.ravel(), np.roll(triangles, -1, axis=1).ravel(), np.roll(triangles, -2, axis=1).ravel()


def _neighbours(triangles: Ints, count: int) -> Any:
    start, end, _ = _edges(triangles)
    return sparse.csr_matrix((np.ones(len(start)), (start, end)), (count, count))


def _border(triangles: Ints) -> Ints:
    """Holes, and seams of the texture."""
    edges = _neighbours(triangles, triangles.max() + 1)
    return np.unique((edges != edges.T).nonzero())


def _area(a: Array, b: Array, c: Array) -> Array:
    area: Array = (b[:, 0] - a[:, 0]) * (c[:, 1] - a[:, 1]) - (b[:, 1] - a[:, 1]) * (c[:, 0] - a[:, 0])
    return area


def _merges(triangles: Ints, points: Array, uvs: Array, features: Array, locked: Array) -> tuple[Ints, Ints, Array]:
    """Every vertex that could go, the neighbour that it would go to, and the error where it was."""
    corners = np.column_stack(_edges(triangles))
    corners = corners[~locked[corners[:, 0]]]
    going, staying, beyond = corners[np.argsort(corners[:, 0], kind="stable")].T
    # Each merge, with every triangle of its fan that would remain.
    firsts, sizes = np.searchsorted(going, going), np.bincount(going)[going]
    merge = np.repeat(np.arange(len(going)), sizes)
    fan = firsts[merge] + np.arange(len(merge)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    remains = (staying[fan] != staying[merge]) & (beyond[fan] != staying[merge])
    merge, fan = merge[remains], fan[remains]
    old, new, b, c = going[merge], staying[merge], staying[fan], beyond[fan]

    area, was = _area(uvs[new], uvs[b], uvs[c]), _area(uvs[old], uvs[b], uvs[c])
    facing, faced = (np.cross(points[b] - points[a], points[c] - points[a]) for a in (new, old))
    sizes = np.linalg.norm(facing, axis=1)
    longest = np.linalg.norm(points[np.stack([new, new, b])] - points[np.stack([b, c, c])], axis=2).max(axis=0)
    sound = (area * was > 0) & ((facing * faced).sum(axis=1) > 0.6 * sizes * np.linalg.norm(faced, axis=1))
    sound &= (longest < _LONGEST_EDGE) & (sizes > 0.08 * longest**2)
    shares = np.column_stack([was, _area(uvs[new], uvs[old], uvs[c]), _area(uvs[new], uvs[b], uvs[old])])
    shares /= np.where(sound, area, 1)[:, None]
    holds = np.flatnonzero((np.bincount(merge, ~sound)[merge] == 0) & (shares > -1e-6).all(axis=1))
    drawn = sum(
        shares[holds, at, None, None].astype("f") * features[each[holds]] for at, each in enumerate((new, b, c))
    )
    errors = np.full(len(going), np.inf)
    errors[merge[holds]] = np.linalg.norm(drawn - features[old[holds]], axis=2).max(axis=1)
    return going, staying, errors
