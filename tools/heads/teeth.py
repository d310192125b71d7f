"""Teeth, gums and tongue, fitted behind the character's own lips."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline

from emoticon_app.rig.model import Material
from tools.heads.head import Change, Head
from tools.heads.mesh import Array, Ints, bell, grid_triangles, ramp, triangulated, unit, vectors
from tools.heads.piece import Piece, clearances, linear
from tools.heads.stock_shapes import jaw_offsets

# (x, depth) of the biting edge, from the midline back.
_ARCH = np.array([(0, 0), (8.4, 1.4), (14.2, 4.8), (18.4, 10.8), (21.4, 18), (23.6, 26), (25.4, 36), (26.5, 48)])
# Width, crown height, thickness and how pointed, from the central incisor to the first molar.
_UPPER = [
    (8.6, 10.5, 5, 0.1),
    (6.7, 9.2, 5, 0.3),
    (7.6, 10, 6.5, 1),
    (6.9, 8.5, 8, 0.8),
    (6.7, 7.8, 8, 0.7),
    (10, 7.5, 9, 0.3),
]
_LOWER = [
    (5.3, 8.8, 4.5, 0.1),
    (5.8, 9, 4.5, 0.1),
    (6.7, 9.6, 6, 0.7),
    (6.9, 8.2, 7, 0.7),
    (7, 7.8, 8, 0.6),
    (11, 7.5, 9, 0.3),
]
_ENAMEL, _NECK, _GUM, _TONGUE = (244, 236, 220), (222, 204, 172), (196, 104, 104), (186, 92, 96)


@dataclass(frozen=True)
class _Mesh:
    points: Array
    triangles: Ints
    colours: Array
    on_jaw: bool


class _Row:
    def __init__(self, front: Array, *, upper: bool) -> None:
        self._front, self._upper = front, upper
        self._teeth = np.array(_UPPER if upper else _LOWER)
        self._borders = np.concatenate([[0], np.cumsum(self._teeth[:, 0])])
        curve = np.vstack([_ARCH[:0:-1] * (-1, 1), _ARCH]) * (1 if upper else 0.91, 1)
        length = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1))])
        self._curve = CubicSpline(length - length[-1] / 2, curve)

    def _placed(self, along: Array, rootward: Array, outward: Array) -> Array:
        along, rootward, outward = np.broadcast_arrays(along, rootward, outward)
        (x, depth), (dx, ddepth) = (
            np.moveaxis(self._curve(along), -1, 0),
            np.moveaxis(unit(self._curve(along, 1)), -1, 0),
        )
        # The biting edges rise towards the back, which is what makes the arc of a smile.
        y = rootward * (1 if self._upper else -1) + 0.1 * depth
        placed: Array = (self._front + vectors(x + ddepth * outward, y, dx * outward - depth)).reshape(-1, 3)
        return placed

    def _mesh(self, points: Array, triangles: Ints, colours: Array) -> _Mesh:
        return _Mesh(points, triangles if self._upper else triangles[:, ::-1], colours.reshape(-1, 3), not self._upper)

    def teeth(self) -> list[_Mesh]:
        around = np.linspace(0, 2 * np.pi, 10, endpoint=False)
        sideways, forward = (np.sign(wave) * np.abs(wave) ** 0.6 for wave in (np.sin(around), np.cos(around)))
        rise = np.array([0, 0.015, 0.12, 0.4, 0.75, 1.15])[:, None]
        breadth = np.array([0.0, 0.84, 0.99, 1.01, 0.9, 0.7])[:, None]
        girth = np.array([0.0, 0.3, 0.5, 0.82, 1, 0.95])[:, None]
        meshes = []
        for number, (width, height, thickness, point) in enumerate(self._teeth):
            for side in (1, -1):
                along = side * (self._borders[number] + width / 2) + sideways * breadth * width / 2
                corners = (0.25 + 1.3 * point) * (sideways * breadth) ** 2 * (1 - rise)
                rootward = rise * height + corners + (0.6 if number == 1 and self._upper else 0)
                outward = thickness / 2 * (forward * girth - 0.35 - 0.45 * girth)
                colour = (
                    linear(_ENAMEL) + (linear(_NECK) - linear(_ENAMEL)) * (rise**2 * 0.7 + 0.06 * number)[..., None]
                )
                between = 1 - 0.3 * np.abs(sideways * breadth)[..., None] ** 6
                meshes.append(
                    self._mesh(
                        self._placed(along, rootward, outward), grid_triangles(6, 10, closed=True), colour * between
                    )
                )
        return meshes

    def gum(self) -> _Mesh:
        tooth = np.linspace(-6, 6, 49)
        along = np.sign(tooth) * np.interp(np.abs(tooth), np.arange(7), self._borders)
        crown = np.interp(np.abs(tooth), np.arange(6) + 0.5, self._teeth[:, 1])
        edge = crown - 3.4 * (1 - np.abs(np.sin(np.pi * tooth)) ** 0.8)
        rootward = np.array([edge - 0.6, edge + 0.3, crown + 2, crown + 6, crown + 10])
        outward = np.array([-1.8, 0.3, 0.7, 0.2, -2.5])[:, None]
        colours = linear(_GUM) * np.broadcast_to(np.array([0.8, 1.1, 1, 0.8, 0.5])[:, None, None], (5, 49, 3))
        return self._mesh(self._placed(along, rootward, outward), grid_triangles(5, 49), colours)


def mouth_pieces(head: Head) -> list[Piece]:
    t = head.template
    meeting = head.skin[t.lip_edge[t.across[t.lip_edge] < 1]].mean(axis=0)
    lip_back = head.skin[(t.mouth_ring == 0) & (t.across < 1), 2].min()
    front = np.array([0, meeting[1] - 2.0, lip_back - 2.6])
    rows = [_Row(front, upper=True), _Row(front + np.array([0, 0.2, -2.6]), upper=False)]

    members = head.source.members("helper-tongue")
    points = head.body[members]
    points[:, 1] += front[1] - 2.5 - points[points[:, 2] > points[:, 2].max() - 25, 1].max()
    groove = 1 - 0.25 * bell(points[:, :1], 0, 3)
    quads = np.searchsorted(members, head.source.quads["helper-tongue"])
    tongue = _Mesh(points, triangulated(quads), linear(_TONGUE) * groove, on_jaw=True)
    return [
        _piece(head, "teeth", [tooth for row in rows for tooth in row.teeth()], front, 0.25),
        _piece(head, "gums", [row.gum() for row in rows], front, 0.3),
        _piece(head, "tongue", [tongue], front, 0.4),
    ]


def _piece(head: Head, name: str, meshes: list[_Mesh], front: Array, roughness: float) -> Piece:
    t = head.template
    lips = [t.contour(t.lip_edge, t.above_mouth, upper=half) for half in (True, False)]
    points = np.vstack([mesh.points for mesh in meshes])
    on_jaw = np.concatenate([np.full(len(mesh.points), mesh.on_jaw) for mesh in meshes])[:, None]
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes)])

    def state(change: Change) -> Array:
        moved = points + (change.tongue if name == "tongue" else 0)
        light = 0.03 + 0.97 * ramp(46, -2, front[2] - moved[:, 2]) ** 2
        moved = moved + on_jaw * jaw_offsets(change.jaw, moved)
        skin = head.skin + change.skin
        gaps = clearances(moved, skin[lips[0]], skin[lips[1]])
        return np.column_stack([moved, gaps, light * (0.85 if name == "tongue" else 1), np.zeros(len(moved))])

    triangles = np.vstack([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)])
    colours = np.pad(np.vstack([mesh.colours for mesh in meshes]), ((0, 0), (0, 1)), constant_values=1)
    return Piece(name, Material(roughness=roughness, shading="mouth"), triangles, state, colours=colours)
