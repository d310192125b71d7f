"""The rest of a character whose objects have neither an armature nor a parent, found by where they lie."""

from typing import Any

import numpy as np

_LARGEST = 8  # times the size of the face; anything larger is scenery
_FLAT, _MARGIN = 0.1, 0.05  # of an object's size


def lying_with(part: Any, others: list[Any]) -> list[Any]:
    """The head that it sits on, all else that sits there, and whatever touches those and has no shape keys."""
    meshes = [part, *others]
    corners = np.array([each.bound_box for each in meshes])
    matrices = np.array([each.matrix_world for each in meshes])
    corners = corners @ matrices[:, :3, :3].swapaxes(1, 2) + matrices[:, None, :3, 3]
    sides, middles = np.ptp(corners, axis=1), corners.mean(axis=1)
    sizes = sides.max(axis=1)
    reach = sides / 2 + _MARGIN * sizes[:, None]
    keyed = np.array([each.data.shape_keys is not None for each in meshes])
    flat = sides.min(axis=1) < _FLAT * sizes  # as a floor or a wall is

    around = (np.abs(middles - middles[0]) <= reach).all(axis=1) & ~flat & (sizes <= _LARGEST * sizes[0])
    head = max([0, *np.flatnonzero(around)], key=lambda each: sizes[each])
    found = (np.abs(middles - middles[head]) <= reach[head]).all(axis=1) & (sizes < sizes[head])
    found[[0, head]] = True
    face = np.ptp(corners[found & keyed if keyed[found].any() else found], axis=(0, 1)).max()
    limbs = ~keyed & (sizes <= _LARGEST * face) & ~(flat & (sizes > sizes[head]))
    waiting = list(np.flatnonzero(found))
    while waiting:
        at = waiting.pop()
        touching = limbs & ~found & (np.abs(middles - middles[at]) <= reach + reach[at]).all(axis=1)
        found |= touching
        waiting += list(np.flatnonzero(touching))
    return [meshes[each] for each in np.flatnonzero(found)]
