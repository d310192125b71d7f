"""What each shape does to the face as seen from the front, whatever the mesh: a small picture of movements.

A picture is (axis, row, column). Its unit is the distance between the pupils, and its origin lies between them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.model import Indices, Rig

STEP = 0.04
COLUMNS = (STEP * (np.arange(64) - 31.5)).astype(np.float32)
ROWS = (STEP * (np.arange(88) - 57.5)).astype(np.float32)  # from under the chin upwards
_RAYS = 2  # each way in a pixel, since lids and drawn brows are thin
_MOST_TRIALS = 1_000_000


@dataclass(frozen=True)
class Frame:
    x: float
    y: float
    unit: float

    def of(self, positions: Floats) -> Floats:
        return np.asarray((positions - np.array([self.x, self.y, 0])) / self.unit, np.float32)


def mirrored(pictures: Floats) -> Floats:
    return pictures[..., ::-1] * np.array([-1, 1, 1], np.float32)[:, None, None]


def photographed(rig: Rig, frame: Frame, shapes: Indices, surface: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """A picture for each of these shapes, and how much of each pixel the `surface` vertices cover."""
    triangles = rig.triangles
    seen = _seen(frame.of(rig.positions), triangles[surface[triangles].any(axis=1)])
    pictures = np.zeros((len(shapes), 3, len(ROWS) * len(COLUMNS)), np.float32)
    for picture, place in zip(pictures, shapes, strict=True):
        offsets = np.zeros_like(rig.positions)
        offsets[rig.shapes[place].vertices] = rig.shapes[place].offsets
        picture[:] = (seen @ offsets).T / frame.unit
    size = len(ROWS), len(COLUMNS)
    return pictures.reshape(len(shapes), 3, *size), seen.sum(axis=1).reshape(size).astype(np.float32)


def _seen(positions: Floats, triangles: Indices) -> Any:
    """A sparse (pixel, vertex): each vertex's share in the foremost surface."""
    from scipy.sparse import csr_array

    size = _RAYS * np.array([len(COLUMNS), len(ROWS)])
    flat = ((positions[:, :2] - np.array([COLUMNS[0], ROWS[0]])) / STEP + 0.5) * _RAYS - 0.5
    a, b, c = flat[triangles.T]
    low = np.ceil(np.minimum(np.minimum(a, b), c)).clip(0, size).astype(np.intp)
    spans = (np.floor(np.maximum(np.maximum(a, b), c)) + 1).clip(0, size).astype(np.intp) - low
    b, c = b - a, c - a
    areas = b[:, 0] * c[:, 1] - b[:, 1] * c[:, 0]
    counts = spans[:, 0] * spans[:, 1] * (np.abs(areas) > 1e-9)
    # A soup of huge triangles is no face, and must not fill the memory.
    order = np.argsort(counts, kind="stable")
    counts[order[np.cumsum(counts[order]) > _MOST_TRIALS]] = 0

    which = np.repeat(np.arange(len(triangles)), counts)
    row, column = np.divmod(np.arange(len(which)) - (np.cumsum(counts) - counts)[which], spans[which, 0])
    row, column = row + low[which, 1], column + low[which, 0]
    x, y = column - a[which, 0], row - a[which, 1]
    u, v = (x * c[which, 1] - y * c[which, 0]) / areas[which], (y * b[which, 0] - x * b[which, 1]) / areas[which]
    hit = (u >= -1e-6) & (v >= -1e-6) & (u + v <= 1 + 1e-6)
    shares, corners = np.column_stack([1 - u - v, u, v])[hit], triangles[which[hit]]
    row, column = row[hit], column[hit]

    nearest = np.argsort(-(shares * positions[corners, 2]).sum(axis=1), kind="stable")
    front = nearest[np.unique((row * size[0] + column)[nearest], return_index=True)[1]]
    pixels = row[front] // _RAYS * len(COLUMNS) + column[front] // _RAYS
    return csr_array(
        ((shares[front].ravel() / _RAYS**2).astype(np.float32), (np.repeat(pixels, 3), corners[front].ravel())),
        shape=(len(ROWS) * len(COLUMNS), len(positions)),
    )
