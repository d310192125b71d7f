"""A part of the puppet, and the simple solids that parts are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from tools.heads.mesh import Array, Ints, grid_triangles, unit, vectors
from tools.puppet.dials import Dials


@dataclass(frozen=True)
class Part:
    name: str
    material: str
    triangles: Ints
    colours: Array
    state: Callable[[Dials], Array]  # (vertex, 7): position and detail
    uvs: Array | None = None  # felt gets its own
    normals: Array | None = None  # without them, its surface's own
    opacity: Array | float = 1.0
    bones: dict[str, Array] | None = None  # without them, it goes with the head
    landmarks: dict[str, list[int]] = field(default_factory=dict)
    laid_out: Dials = field(default_factory=Dials)  # the pose in which its felt is not stretched


def detailed(points: Array, *detail: ArrayLike) -> Array:
    """A grid's rows of position and detail."""
    columns = [np.broadcast_to(each, points.shape[:-1])[..., None] for each in (*detail, 0, 0, 0, 0)[:4]]
    return np.concatenate([points, *columns], axis=-1).reshape(-1, 7)


def blended(under: Array, over: Array, share: Array | float) -> Array:
    mixed: Array = under + (over - under) * np.asarray(share)[..., None]
    return mixed


def rounded(rows: int) -> tuple[Array, Array]:
    """Steps from 0 to 1 that crowd at the ends, and a ball's radius at each."""
    angles = np.linspace(0, np.pi, rows)
    return (1 - np.cos(angles)) / 2, np.sin(angles).clip(0)


def around(columns: int) -> Array:
    return np.linspace(0, 2 * np.pi, columns, endpoint=False)


def ball(rows: int, columns: int, squareness: float = 1.0) -> Array:
    """(row, column, 3), of radius 1, from the bottom up. Below 1, `squareness` fills out its corners."""
    steps, radius = (each[:, None] for each in rounded(rows))
    points = vectors(radius * np.sin(around(columns)), 2 * steps - 1, radius * np.cos(around(columns)))
    power = 2 / squareness
    filled: Array = points / (np.abs(points) ** power).sum(axis=-1, keepdims=True) ** (1 / power)
    return filled


def tube(path: Array, across: Array, deep: Array) -> Array:
    """(row, column, 3): offsets of (row, column) about a path, sideways and towards the front."""
    tangent = unit(np.gradient(path, axis=0))
    sideways = unit(np.cross(tangent, (0, 0, 1)))
    front = np.cross(sideways, tangent)
    points: Array = path[:, None] + across[..., None] * sideways[:, None] + deep[..., None] * front[:, None]
    return points


def sausage(path: Array, radii: Array, columns: int, flatness: float = 1.0) -> Array:
    return tube(path, np.outer(radii, np.sin(around(columns))), flatness * np.outer(radii, np.cos(around(columns))))


def curved(steps: Array, length: float, rise: Array, forward: Array | float = 0.0) -> Array:
    """A path from the origin whose heading is given in degrees: up from +X, and out of that plane."""
    up, out = np.radians(rise), np.radians(forward)
    heading = vectors(np.cos(up) * np.cos(out), np.sin(up) * np.cos(out), np.sin(out))
    return np.cumsum(heading * np.diff(steps, prepend=0)[:, None] * length, axis=0)


def sided(points: Array, side: int) -> Array:
    """A closed grid that was made for the left, on either side. Its columns turn round, so it still faces out."""
    return points if side > 0 else np.roll(points[..., ::-1, :], 1, axis=-2) * (-1, 1, 1)


def closed_grids(grids: Sequence[Array]) -> Ints:
    starts = np.cumsum([0, *(each[..., 0].size for each in grids)])
    return np.vstack(
        [grid_triangles(*each.shape[:2], closed=True) + start for each, start in zip(grids, starts, strict=False)]
    )


def joined(grids: Sequence[Array]) -> Array:
    return np.vstack([each.reshape(-1, each.shape[-1]) for each in grids])
