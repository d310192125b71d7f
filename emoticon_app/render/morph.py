"""Blends shapes on the CPU and recomputes the normals of the result.

Any number of shapes may be active, and normals are exact for the mix rather than a sum of each shape's own.
Vertices are reordered, so that a shape is one contiguous block in the draft and one beyond it: moving ones come first,
the draft's before the others, and then by height.
"""

from collections.abc import Iterator

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.render.casters import casting_triangles
from emoticon_app.render.skin_chart import skin_chart
from emoticon_app.rig.anatomy.posture import at_ease
from emoticon_app.rig.structure.model import Indices, Rig

_MOST_ROUNDS = 32
_Block = tuple[slice, slice, Floats]  # rows and places of the state, and what a shape adds there


def _unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.maximum((vectors * vectors).sum(axis=0), 1e-36))
    return vectors / lengths


def _welded(rig: Rig) -> Indices:
    """One number for the vertices that a UV seam has split, so that the seam does not show in the shading."""
    motion = np.zeros(len(rig.positions), np.float32)
    for number, shape in enumerate(rig.shapes):
        motion[shape.vertices] += shape.offsets.sum(axis=1) * np.float32(1 + number / 7)
    # Closed lips and hard edges share a position too, but not their motion or their normal.
    keys = np.ascontiguousarray(np.column_stack([rig.positions, rig.normals, motion]) + np.float32(0))
    return np.unique(keys.view(f"V{keys.shape[1] * 4}").ravel(), return_inverse=True)[1]


class _Normals:
    """Area-weighted normals of the first `count` vertices.

    Gathering is four times as quick as scattering, so each round adds one more face to every vertex that has one left.
    """

    def __init__(self, triangles: Indices, weld: Indices, count: int) -> None:
        groups, group_of = np.unique(weld[:count], return_inverse=True)
        number = np.full(len(weld), -1)
        number[groups] = np.arange(len(groups))
        corner_groups = number[weld[triangles]]
        near = (corner_groups >= 0).any(axis=1)
        self._corners = np.ascontiguousarray(triangles[near].T)
        # A row of 16 bytes is gathered in one move.
        self._faces = np.zeros((near.sum(), 4), np.float32)

        corner_groups = corner_groups[near].ravel()
        faces = np.argsort(corner_groups, kind="stable")[(corner_groups < 0).sum() :] // 3
        valences = np.bincount(corner_groups[corner_groups >= 0], minlength=len(groups))
        busiest_first = np.argsort(-valences, kind="stable")
        firsts, valences = (np.cumsum(valences) - valences)[busiest_first], valences[busiest_first]
        rounds = range(min(int(valences.max(initial=0)), _MOST_ROUNDS))
        self._rounds = [faces[firsts[valences > turn] + turn] for turn in rounds]
        self._poles = [
            faces[first + _MOST_ROUNDS : first + valence]
            for first, valence in zip(firsts, valences[valences > _MOST_ROUNDS], strict=False)
        ]
        self._sum_of = np.argsort(busiest_first)[group_of]
        self._groups = len(groups)

    def of(self, positions: Floats) -> Floats:
        a, u, v = (positions.take(corner, axis=1, mode="wrap") for corner in self._corners)
        u -= a
        v -= a
        for axis, (one, other) in enumerate(((1, 2), (2, 0), (0, 1))):
            self._faces[:, axis] = u[one] * v[other] - u[other] * v[one]
        sums = np.zeros((self._groups, 4), np.float32)
        for faces in self._rounds:
            sums[: len(faces)] += self._faces.take(faces, axis=0)
        for pole, faces in enumerate(self._poles):
            sums[pole] += self._faces[faces].sum(axis=0)
        return _unit(np.ascontiguousarray(sums.take(self._sum_of, axis=0).T[:3]))


class _Level:
    """The first `count` vertices, with the triangles that give them their normals."""

    def __init__(self, triangles: Indices, weld: Indices, count: int, rest: Floats) -> None:
        self.count, self.normals = count, _Normals(triangles, weld, count)
        self.artist_bias = rest[3:6, :count] - self.normals.of(rest[:3])


class Morpher:
    """Needs no OpenGL, so it can be prepared on another thread."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig = at_ease(rig)
        self.chart = skin_chart(rig)
        self.casters = casting_triangles(rig)
        triangles = rig.triangles
        draft = np.concatenate([part.fewest_triangles for part in rig.parts])
        has_draft, weld = len(draft) < len(triangles), _welded(rig)
        moves, drafted = np.zeros((2, len(rig.positions)), bool)
        for shape in rig.shapes:
            moves[shape.vertices] = True
        drafted[draft if has_draft else ...] = True
        # A still vertex beside a moving one changes its normal.
        changes = np.isin(weld, weld[triangles[moves[triangles].any(axis=1)]]) | moves
        self.order = np.lexsort((rig.positions[:, 1], ~drafted, ~changes))
        self.place = np.argsort(self.order)
        self.changing = int(changes.sum())

        triangles, weld = self.place[triangles], weld[self.order]
        positions, given = np.ascontiguousarray(rig.positions[self.order].T), rig.normals[self.order].T
        normals = _unit(given)
        if not (stated := given.any(axis=0)).all():
            normals = np.where(stated, normals, _Normals(triangles, weld, len(weld)).of(positions))
        self._rest = np.ascontiguousarray(np.concatenate([positions, normals, rig.detail[self.order].T]))
        self._state = self._rest.copy()
        self._whole = self._draft = _Level(triangles, weld, self.changing, self._rest)
        if has_draft:
            self._draft = _Level(self.place[draft], weld, int((changes & drafted).sum()), self._rest)
        self._blocks = [
            [*self._blocks_of(shape.vertices, shape.offsets, 0), *self._blocks_of(shape.vertices, shape.detail, 6)]
            for shape in rig.shapes
        ]

    def resting(self) -> Floats:
        """Position, normal and detail for every vertex, in `order`."""
        return np.ascontiguousarray(self._rest.T)

    def blend(self, weights: Floats, *, draft: bool = False) -> Floats:
        """The same for the first `changing` vertices, or for those of them that the draft has."""
        level = self._draft if draft else self._whole
        state, count = self._state, level.count
        state[:, :count] = self._rest[:, :count]
        for shape in np.flatnonzero(weights):
            for rows, places, block in self._blocks[shape]:
                if places.start < count:
                    state[rows, places] += weights[shape] * block
        state[3:6, :count] = level.normals.of(state[:3]) + level.artist_bias
        return np.ascontiguousarray(state[:, :count].T)

    def _blocks_of(self, vertices: Indices, values: Floats | None, first_row: int) -> Iterator[_Block]:
        if values is None:
            return
        places, used = self.place[vertices], np.abs(values) @ np.ones(values.shape[1], np.float32) > 0
        drafted = places < self._draft.count
        for chosen in map(np.flatnonzero, (used & drafted, used & ~drafted)):
            if len(chosen):
                start, end = int((at := places[chosen]).min()), int(at.max()) + 1
                block = np.zeros((values.shape[1], end - start), np.float32)
                block[:, at - start] = values.take(chosen, axis=0).T
                yield slice(first_row, first_row + len(block)), slice(start, end), block
