"""Teeth, gums and tongue, fitted behind the character's own lips."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline

from emoticon_app.rig.structure.material import Material
from tools.heads.head import Change, Head
from tools.heads.mesh import Array, Ints, bell, grid_triangles, ramp, unit, vectors
from tools.heads.piece import Piece, clearances, linear
from tools.heads.shapes.stock import jaw_offsets

# (x, depth) of the biting edge, from the midline back.
_ARCH = np.array([(0, 0), (8.8, 1.1), (15.6, 4.0), (21, 9), (24.8, 15.5), (27.4, 23), (29, 34), (29.5, 46)])
# Width, crown height, how far the edge falls short of the bite and how round it is, from the central incisor back.
_UPPER = [
    (9.2, 11.5, -0.3, 0.55),
    (7.2, 10.4, 0.55, 0.8),
    (7.4, 11, 0.1, 1.2),
    (6.8, 9.6, 0.4, 1),
    (6.8, 9, 0.5, 1),
    (11, 8, 0.6, 0.7),
]
_LOWER = [
    (5.6, 8, 0, 0.25),
    (6, 8, 0, 0.3),
    (6.8, 8, -0.2, 0.7),
    (7, 7.5, 0, 0.8),
    (7, 7, 0, 0.8),
    (12, 7, 0, 0.6),
]
_ENAMEL, _NECK, _GUM, _TONGUE = (238, 229, 212), (222, 198, 168), (212, 122, 122), (210, 120, 122)
_TONGUE_LEVEL = 5.0  # above the bite, before the jaw drops


@dataclass(frozen=True)
class _Mesh:
    points: Array
    triangles: Ints
    colours: Array
    on_jaw: bool


class _Row:
    """One unbroken arch. Teeth are told apart by grooves and a scalloped edge, so no gap can show between them."""

    def __init__(self, front: Array, size: float, *, upper: bool) -> None:
        self._front, self._size, self._upper = front, size, upper
        self._teeth = np.array(_UPPER if upper else _LOWER)
        self._borders = np.concatenate([[0], np.cumsum(self._teeth[:, 0])])
        curve = np.vstack([_ARCH[:0:-1] * (-1, 1), _ARCH]) * (1 if upper else 0.8, 1)
        length = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(curve, axis=0), axis=1))])
        self._curve = CubicSpline(length - length[-1] / 2, curve)

    def _columns(self, shares: tuple[float, ...]) -> tuple[Array, Array, Array]:
        """At these shares of each tooth: the way along the arch, 0 to 1 from its middle to its side, and its sizes."""
        half = np.append(np.add.outer(np.arange(6), shares), 6)
        tooth = np.concatenate([-half[:0:-1], half])
        along = np.sign(tooth) * np.interp(np.abs(tooth), np.arange(7), self._borders)
        sizes = np.array([np.interp(np.abs(tooth), np.arange(6) + 0.5, each) for each in self._teeth.T])
        return along, np.abs(2 * (tooth % 1) - 1), sizes

    def _mesh(self, along: Array, rootward: Array, outward: Array, colours: Array) -> _Mesh:
        along, rootward, outward = np.broadcast_arrays(along, rootward, outward)
        (x, depth), (dx, ddepth) = (
            np.moveaxis(each, -1, 0) for each in (self._curve(along), unit(self._curve(along, 1)))
        )
        # The biting edges rise towards the back, which is what makes the arc of a smile.
        y = rootward * (1 if self._upper else -1) + (4.6 if self._upper else 1.5) * np.tanh(depth / 16)
        points = self._front + vectors((x + ddepth * outward) * self._size, y, dx * outward - depth)
        triangles = grid_triangles(*along.shape)[:, :: 1 if self._upper else -1]
        return _Mesh(
            points.reshape(-1, 3), triangles, np.broadcast_to(colours, points.shape).reshape(-1, 3), not self._upper
        )

    def teeth(self) -> _Mesh:
        along, aside, (_, height, short, roundness) = self._columns((0, 0.06, 0.24, 0.5, 0.76, 0.94))
        # From behind the tooth, over its biting edge and up its face.
        rise = np.array([0.7, 0.03, 0, 0.07, 0.35, 0.7, 1.15])[:, None]
        swell = np.array([-4, -2, -1, -0.45, 0.1, 0.2, -0.6])[:, None]
        thickness = 1 + (swell < -1) * 1.4 * ramp(14, 30, np.abs(along))
        rootward = rise * height + (short + roundness * aside**4) * (1 - rise)
        colours = linear(_ENAMEL) + (linear(_NECK) - linear(_ENAMEL)) * (0.7 * rise**2 + np.abs(along) / 50)[..., None]
        colours *= 1 - (aside**14)[:, None] * (0.2, 0.27, 0.33)
        return self._mesh(along, rootward, swell * thickness - 0.32 * aside**3, colours * (1 if self._upper else 0.6))

    def gum(self) -> _Mesh:
        along, aside, (_, crown, _, _) = self._columns((0, 0.2, 0.5, 0.8))
        depth = 9 if self._upper else 3
        edge = crown - 2.6 * aside**2.2
        rootward = np.array([edge - 0.4, edge + 0.4, crown + depth / 3, crown + depth])
        outward = np.array([-0.8, 0.4, 0.5, -2])[:, None]
        return self._mesh(along, rootward, outward, linear(_GUM) * np.array([0.9, 1.05, 0.95, 0.6])[:, None, None])


def _tongue(front: Array, size: float) -> _Mesh:
    """A grooved cushion that fills the lower arch, with no root to come through the throat."""
    back = np.array([0, 0.6, 2.2, 5, 9, 14, 20, 27, 35, 44, 52])[:, None]
    around = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    girth = np.sqrt(1 - (1 - np.minimum(back / 20, 1)) ** 2)
    x, top = 18 * size * girth * np.sin(around), np.maximum(np.cos(around), 0)
    groove = bell(x, 0, 3.5) * top * ramp(1, 9, back)
    y = 4.6 * girth**0.7 * np.cos(around) - 0.9 * groove - 6.5 + 4 * bell(back, 26, 17) - 6 * ramp(34, 56, back)
    points = front + vectors(x, y, -8 - back)
    colours = linear(_TONGUE) * (1 - 0.22 * groove)[..., None]
    return _Mesh(points.reshape(-1, 3), grid_triangles(len(back), 16, closed=True), colours.reshape(-1, 3), on_jaw=True)


def mouth_pieces(head: Head) -> list[Piece]:
    t = head.template
    meeting = head.skin[t.lip_edge[t.across[t.lip_edge] < 1]].mean(axis=0)
    lip_back = head.skin[(t.mouth_ring == 0) & (t.across < 1), 2].min()
    front = np.array([0, meeting[1] - 2.3, lip_back - 2.7])
    size = float(np.clip(head.skin[t.lip_edge, 0].max() / 25.5, 0.96, 1.22))
    rows = [_Row(front, size, upper=True), _Row(front + np.array([0, -1.4, -4.8]), size, upper=False)]
    return [
        _piece(head, "teeth", [row.teeth() for row in rows], front, 0.3),
        _piece(head, "gums", [row.gum() for row in rows], front, 0.35),
        _piece(head, "tongue", [_tongue(front, size)], front, 0.45),
    ]


def _piece(head: Head, name: str, meshes: list[_Mesh], front: Array, roughness: float) -> Piece:
    t = head.template
    lips = [t.contour(t.lip_edge, t.above_mouth, upper=half) for half in (True, False)]
    points = np.vstack([mesh.points for mesh in meshes])
    on_jaw = np.concatenate([np.full(len(mesh.points), mesh.on_jaw) for mesh in meshes])[:, None]
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes)])
    back = front[2] - points[:, 2]
    is_tongue = name == "tongue"
    # The tongue rises and flattens behind the teeth, and then slides out over them.
    level = front[1] + _TONGUE_LEVEL - points[:, 1]
    lifted = vectors(-0.08 * points[:, 0], 0.22 * level + 7.8, 0) * (ramp(64, 34, back) * is_tongue)[:, None]
    slid = vectors(0, -3.0 * ramp(20, 6, back), 39) * (ramp(75, 20, back) * is_tongue)[:, None]

    def state(change: Change) -> Array:
        out = np.minimum(4 * change.tongue, 1)
        moved = points + out * lifted + change.tongue * slid
        depth = front[2] - moved[:, 2]
        light = 0.1 + 0.9 * (0.85 * ramp(100, 0, depth) ** 2 if is_tongue else ramp(43, -4, depth) ** 2)
        moved = moved + on_jaw * jaw_offsets(change.jaw, moved)
        skin = head.skin + change.skin
        # The lips cannot shade what is in front of them.
        clear = clearances(moved, skin[lips[0]], skin[lips[1]]) + (0.1 * out * ramp(6, -10, depth) * is_tongue)[:, None]
        return np.column_stack([moved, clear, light, np.zeros(len(moved))])

    triangles = np.vstack([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)])
    colours = np.pad(np.vstack([mesh.colours for mesh in meshes]), ((0, 0), (0, 1)), constant_values=1)
    return Piece(name, Material(roughness=roughness, shading="mouth"), triangles, state, colours=colours)
