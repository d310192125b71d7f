"""The subdivided skin that all heads share, and the anatomy of each of its vertices.

Sculpting and painting are written in the template's coordinates, so they land in the same place on every head.
There the eyeballs are at x = ±31, the brows at y = 17, the nostrils at y = -42, and the lips meet at y = -68.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components, dijkstra

from tools.heads.mesh import Array, Ints, bell, catmull_clark, edge_graph, ramp, relaxed, triangulated
from tools.heads.source import Source

MOUTH_LINE, MOUTH_CORNER = -67.8, 24.3
BROW = [(10.5, 14.4), (20, 16.0), (31, 17.3), (42, 17.4), (50, 14.8), (55.5, 10.8)]
# The nasolabial fold, as (x, y) from beside the nostril to below the mouth's corner.
FOLD = np.array([(14.5, -29), (20.5, -37), (26.5, -47), (31, -57), (33, -68), (31.5, -80), (28, -90)])
LID_EDGE_RING, LIP_EDGE_RING = 1.5, 1.5
NECK_HEIGHT, NECK_SLOPE = -141, 0.33


def neckline(points: Array) -> Array:
    """Height above the plane of the collar."""
    height: Array = points[..., 1] - NECK_HEIGHT + NECK_SLOPE * (points[..., 2] + 92)
    return height


class Template:
    def __init__(self, source: Source) -> None:
        base = source.centred(source.positions)
        quads, uv_quads = source.quads["body"], source.body_uv_quads
        island = connected_components(edge_graph(uv_quads, len(source.uvs)))[1][uv_quads[:, 0]]
        centres = base[quads].mean(axis=1)

        def island_at(*point: float) -> Ints:
            same: Ints = island == island[np.linalg.norm(centres - point, axis=1).argmin()]
            return same

        # MakeHuman gives the eye sockets and the inside of the mouth UV islands of their own.
        socket, cavity = island_at(31, 0, -15) | island_at(-31, 0, -15), island_at(0, -30, -20)
        kind = np.select([island_at(0, 60, 20), cavity, socket], [0, 1, 2], 3)
        keep = (neckline(centres) > -34) & (np.abs(centres[:, 0]) < 100) & (centres[:, 1] > -230)
        keep &= ~socket | (centres[:, 2] > 3)

        self._used, coarse = np.unique(quads[keep], return_inverse=True)
        self._matrix, self.quads = catmull_clark(coarse.reshape(-1, 4), len(self._used))
        used_uvs, coarse_uvs = np.unique(uv_quads[keep], return_inverse=True)
        uv_matrix, uv_finer = catmull_clark(coarse_uvs.reshape(-1, 4), len(used_uvs))
        kind = np.repeat(kind[keep], 4)

        self.points = self.subdivided(base)
        self.triangles, self.uv_triangles = triangulated(self.quads), triangulated(uv_finer)
        self.uvs = _repacked(uv_matrix @ source.uvs[used_uvs], uv_finer, kind)
        self.graph = edge_graph(self.quads, len(self.points))
        self._lengths = edge_graph(self.quads, len(self.points), self.points)
        self.x, self.y, self.z = self.points.T
        self.across, self.sign = np.abs(self.x), np.sign(self.x.round(3))
        self.front = ramp(-62, -22, self.z)

        self.past_fold = self.across - np.interp(-self.y, -FOLD[:, 1], FOLD[:, 0])
        # Seen from the side: behind the jaw's upright edge or under its lower one, with a rounded angle between.
        behind, under = -0.97 * (self.z + 63) - 0.24 * (self.y + 44), -0.42 * (self.z + 52) - 0.91 * (self.y + 80)
        self.past_jaw = 6 * np.logaddexp(behind / 6, under / 6)

        self.eye_ring, self.mouth_ring = self._rings(kind == 2), self._rings(kind == 1)
        self.lid_edge = np.flatnonzero(self.eye_ring == LID_EDGE_RING)
        self.lid_distance, nearest = self._distances(self.lid_edge)
        # What lies behind a lid's edge moves with that edge, and with nothing else.
        self.lid_distance[self.eye_ring < LID_EDGE_RING] = 0
        self.above_eye = self._is_upper(self.lid_edge)[nearest]
        self.lip_edge = np.flatnonzero(self.mouth_ring == LIP_EDGE_RING)
        self.lip_distance, self.nearest_lip = self._distances(self.lip_edge)
        self.above_mouth = self._is_upper(self.lip_edge)[self.nearest_lip]
        # The ears are where the side of the head is finely meshed.
        spacing = np.asarray(self._lengths.sum(axis=1) / self.graph.sum(axis=1)).ravel()
        self.ears = relaxed(ramp(3.0, 2.2, spacing) * ramp(60, 66, self.across) * ramp(-45, -55, self.z), self.graph, 2)

    def subdivided(self, values: Array) -> Array:
        finer: Array = self._matrix @ values[self._used]
        return finer

    def blob(self, x: float, y: float, width: float, height: float) -> Array:
        """A soft spot on both sides of the face."""
        spot: Array = bell(self.across, x, width) * bell(self.y, y, height) * self.front
        return spot

    def contour(self, edge: Ints, above: Array, *, upper: bool, side: int = 0) -> Ints:
        """The upper or lower half of an edge loop from right to left, with both corners."""
        edge = edge[self.sign[edge] == side] if side else edge
        ends = edge[[self.x[edge].argmin(), self.x[edge].argmax()]]
        half: Ints = np.union1d(edge[above[edge] == upper], ends)
        return half.take(np.argsort(self.x[half]))

    def landmarks(self) -> dict[str, Ints]:
        """Lines of vertices from right to left, kept in the file so that a face can be measured."""
        lines = {}
        for half, upper in (("upper", True), ("lower", False)):
            lines[f"{half}_lip"] = self.contour(self.lip_edge, self.above_mouth, upper=upper)
            for side, sign in (("left", 1), ("right", -1)):
                lines[f"{half}_lid_{side}"] = self.contour(self.lid_edge, self.above_eye, upper=upper, side=sign)
        brows = [(-x, y) for x, y in BROW[::-1]] + BROW
        lines["brows"] = np.array([(np.hypot(self.x - x, self.y - y) + 99 * (self.z < -20)).argmin() for x, y in brows])
        return lines

    def _rings(self, lining: Array) -> Array:
        """Edge loops, counted in the coarse mesh's steps from the rim of a lining: negative inside it."""
        inside, outside = np.unique(self.quads[lining]), np.unique(self.quads[~lining])
        rings: Array = dijkstra(self.graph, indices=np.intersect1d(inside, outside), min_only=True) / 2
        rings[inside] *= -1
        return rings

    def _distances(self, seeds: Ints) -> tuple[Array, Ints]:
        distance, _, nearest = dijkstra(self._lengths, indices=seeds, min_only=True, return_predecessors=True)
        return distance, nearest

    def _is_upper(self, edge: Ints) -> Array:
        """Cuts each loop of an edge at its corners; of the two arcs, the higher is the upper."""
        upper = np.zeros(len(self.points), bool)
        count, loop_of = connected_components(self.graph[edge][:, edge])
        for loop in (edge[loop_of == number] for number in range(count)):
            arcs = np.delete(loop, [self.x[loop].argmin(), self.x[loop].argmax()])
            first = connected_components(self.graph[arcs][:, arcs])[1] == 0
            middle = [half[np.abs(self.x[half] - self.x[loop].mean()).argmin()] for half in (arcs[first], arcs[~first])]
            upper[arcs] = first == (self.y[middle[0]] > self.y[middle[1]])
        return upper


def _repacked(uvs: Array, uv_quads: Ints, kind: Ints) -> Array:
    """Gives the head most of the texture, and the face most of the head's share."""
    boxes = [
        (0.005, 0.005, 0.87, 0.995),
        (0.88, 0.005, 0.995, 0.2),
        (0.88, 0.21, 0.995, 0.3),
        (0.88, 0.31, 0.995, 0.995),
    ]
    packed = np.zeros_like(uvs)
    for number, (left, top, right, bottom) in enumerate(boxes):
        members = np.unique(uv_quads[kind == number])
        island = np.arcsinh((uvs[members] - (0.86, 0.483)) / (0.075, 0.06)) if number == 0 else uvs[members][:, ::-1]
        island = (island - island.min(axis=0)) / np.ptp(island, axis=0)
        packed[members] = island * (right - left, bottom - top) + (left, top)
    return packed
