"""Puts blended triangles in order from far to near, within a material and between materials."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.model import Indices, Rig

Run = tuple[int, int, int]  # a layer, the first of its triangles, and how many
_MOST_RUNS = 48  # each is a draw call
_STALE = np.radians(2)
_SPINE = 2  # the neck and the head; other joints and shapes move a triangle too little to matter


class DepthOrder:
    def __init__(self, rig: Rig, layers: Sequence[Indices]) -> None:
        """Each layer is the triangles of one material."""
        triangles = np.concatenate(layers)
        self._layer = np.repeat(np.arange(len(layers)), [len(each) for each in layers])
        self._starts = np.cumsum([0, *map(len, layers)])
        self._middles = np.vstack([rig.positions[triangles].mean(axis=1).T, np.ones(len(triangles), np.float32)])
        self._shares = np.ascontiguousarray(rig.skeleton.weights[triangles[:, 0], :_SPINE].T)
        self._seen_along = np.full((1 + _SPINE, 3), np.inf, np.float32)
        self.runs: list[Run] = []

    def update(self, forward: Floats, bends: Floats) -> list[Indices] | None:
        """Each layer's new order, or None while the view and the head have hardly turned."""
        bent = forward @ bends[:_SPINE]
        along = np.vstack([forward, forward + bent[:, :3]])
        if np.abs(along - self._seen_along).max() < _STALE:
            return None
        self._seen_along = along
        depth = forward @ self._middles[:3] + (self._shares * (bent @ self._middles)).sum(axis=0)
        # numpy sorts 16 bits in linear time.
        steps = ((depth.max() - depth) / (float(np.ptp(depth)) or 1) * 65535).astype(np.uint16)
        order = np.argsort(steps, kind="stable")
        layers = self._layer[order]
        self.runs = _runs(layers, len(self._starts) - 1)
        return [order[layers == layer] - start for layer, start in enumerate(self._starts[:-1])]


def _runs(layers: NDArray[np.intp], count: int) -> list[Run]:
    """Where layers alternate too often, depth is cut into slabs, and each slab draws a layer in one go."""
    changes = np.flatnonzero(np.diff(layers)) + 1
    slabs = (
        np.split(layers, changes) if len(changes) < _MOST_RUNS else np.array_split(layers, max(_MOST_RUNS // count, 1))
    )
    runs, drawn = list[Run](), [0] * count
    for slab in slabs:
        sizes = np.bincount(slab, minlength=count)
        places = np.bincount(slab, np.arange(len(slab)), count) / np.maximum(sizes, 1)
        for layer in np.argsort(places, kind="stable").tolist():
            if size := int(sizes[layer]):
                runs.append((layer, drawn[layer], size))
                drawn[layer] += size
    return runs
