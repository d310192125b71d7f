"""Small mesh and field operations."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from emoticon_app.easing import smoothstep

Array = NDArray[Any]
Ints = NDArray[Any]


def ramp(start: Array | float, end: Array | float, value: Array | float) -> Array:
    """A smooth step from 0 at `start` to 1 at `end`, in either direction."""
    t: Array = np.clip(np.asarray((value - start) / (end - start)), 0, 1)
    eased: Array = smoothstep(t)
    return eased


def bell(value: Array, centre: Array | float, radius: Array | float) -> Array:
    height: Array = np.exp(-np.square((value - centre) / radius))
    return height


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def vectors(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


def triangulated(quads: Ints) -> Ints:
    return np.stack([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]], axis=1).reshape(-1, 3)


def grid_triangles(rows: int, columns: int, *, closed: bool = False, copies: int = 1) -> Ints:
    """Faces the viewer when columns run rightward and rows upward."""
    index = np.arange(copies * rows * columns).reshape(copies, rows, columns)
    if closed:
        index = np.concatenate([index, index[..., :1]], axis=2)
    quads = np.stack([index[:, :-1, :-1], index[:, :-1, 1:], index[:, 1:, 1:], index[:, 1:, :-1]], axis=-1)
    return triangulated(quads.reshape(-1, 4))


def joined_grids(grids: list[Array]) -> tuple[Array, Ints]:
    """The points and triangles of several (row, column, 3) grids as one mesh, less triangles that are only lines."""
    starts = np.cumsum([0, *(grid[..., 0].size for grid in grids)])
    triangles = np.vstack([grid_triangles(*grid.shape[:2]) + start for grid, start in zip(grids, starts, strict=False)])
    points = np.vstack([grid.reshape(-1, 3) for grid in grids])
    edges = np.linalg.norm(points[triangles] - points[np.roll(triangles, 1, axis=1)], axis=-1)
    return points, triangles[edges.min(axis=1) > 0.01]


def front_first(points: Array, triangles: Ints) -> Ints:
    """So that, seen from the front, what is hidden is never shaded."""
    ordered: Ints = triangles[np.argsort(-points[triangles, 2].mean(axis=1), kind="stable")]
    return ordered


def vertex_normals(positions: Array, triangles: Ints) -> Array:
    a, b, c = positions[triangles.T]
    sums = np.zeros_like(positions)
    np.add.at(sums, triangles, np.cross(b - a, c - a)[:, None])
    return unit(sums)


def edge_graph(faces: Ints, count: int, positions: Array | None = None) -> Any:
    """A symmetric sparse matrix of the edges: their lengths, or ones without positions."""
    ends = np.stack([faces.ravel(), np.roll(faces, 1, axis=1).ravel()], axis=1)
    a, b = np.unique(np.vstack([ends, ends[:, ::-1]]), axis=0).T
    lengths = np.ones(len(a)) if positions is None else np.linalg.norm(positions[a] - positions[b], axis=1) + 1e-9
    return sparse.csr_matrix((lengths, (a, b)), (count, count))


def relaxed(values: Array, graph: Any, rounds: int) -> Array:
    average = sparse.diags(1 / np.maximum(np.asarray(graph.sum(axis=1)).ravel(), 1)) @ graph
    for _ in range(rounds):
        values = (values + average @ values) / 2
    return values


def catmull_clark(quads: Ints, count: int) -> tuple[Any, Ints]:
    """One step as a matrix, so that it applies to positions, UVs and shapes alike. Old vertices come first."""
    ends = np.sort(np.stack([quads, np.roll(quads, -1, axis=1)], axis=-1).reshape(-1, 2), axis=1)
    edges, edge_of = np.unique(ends, axis=0, return_inverse=True)
    edge_of = edge_of.reshape(quads.shape)

    def incidence(members: Ints, columns: int) -> Any:
        rows = np.repeat(np.arange(len(members)), members.shape[1])
        return sparse.csr_matrix((np.ones(members.size), (rows, members.ravel())), (len(members), columns))

    face_has, edge_has, face_edges = (incidence(quads, count), incidence(edges, count), incidence(edge_of, len(edges)))
    face_points, midpoints = face_has / 4, edge_has / 2
    open_edge = (np.bincount(edge_of.ravel()) == 1).astype(float)
    inner_edge_points = midpoints / 2 + face_edges.T @ face_points / 4
    edge_points = sparse.diags(open_edge) @ midpoints + sparse.diags(1 - open_edge) @ inner_edge_points

    valence = np.maximum(np.bincount(edges.ravel(), minlength=count), 1)
    on_rim = (edge_has.T @ open_edge > 0).astype(float)
    around = face_has.T @ face_points + 2 * edge_has.T @ midpoints
    inner = sparse.diags(1 / valence**2) @ around + sparse.diags((valence - 3) / valence)
    vertex_points = sparse.diags(1 - on_rim) @ inner + sparse.diags(on_rim)

    centre = count + len(edges) + np.repeat(np.arange(len(quads)), 4).reshape(-1, 4)
    finer = np.stack([quads, count + edge_of, centre, count + np.roll(edge_of, 1, axis=1)], axis=-1)
    return sparse.vstack([vertex_points, edge_points, face_points]).tocsr(), finer.reshape(-1, 4)


def turned(points: Array, axis: int, angle: ArrayLike) -> Array:
    """Rotates right-handedly about a coordinate axis; each point may have its own angle."""
    a, b = (axis + 1) % 3, (axis + 2) % 3
    result, radians = points.copy(), np.asarray(angle, np.float64)
    result[..., a] = points[..., a] * np.cos(radians) - points[..., b] * np.sin(radians)
    result[..., b] = points[..., a] * np.sin(radians) + points[..., b] * np.cos(radians)
    return result
