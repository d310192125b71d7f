"""Locks of fur and stray fibres that break the outline. They are lit as the felt under them is."""

import numpy as np

from tools.heads.mesh import Array, grid_triangles, ramp, turned, unit, vertex_normals
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, blended, closed_grids, curved, detailed, joined, sausage, sided
from tools.puppet.parts.skin import COLUMNS, coat, face_detail, outside

# On the left cheek: each lock's root, length, girth, heading and curl, and the degrees by which it is swept back.
_LOCKS = (
    ((120, -18, 24), 46, 14, -26, 50, 34),
    ((120, -32, 24), 58, 19, -34, 50, 28),
    ((114, -50, 24), 52, 18, -50, 50, 32),
    ((103, -66, 20), 40, 14, -66, 46, 36),
)
_STEPS, _SUNK = np.linspace(0, 1, 9) ** 0.7, 0.42
_FIBRES, _FIBRE_RADIUS = 1200, 0.45
_SPIKE = np.array([[0, 1, 3], [1, 2, 3], [2, 0, 3]])


def locks() -> Part:
    skin = outside(Dials()).reshape(-1, 3)
    made, anchors = [], []
    for root, length, girth, heading, curl, swept in _LOCKS:
        path = curved(_STEPS, length, heading + curl * _STEPS**1.5)
        lock = sausage(path - _SUNK * path[-1], girth * (1 - _STEPS**2.1), 10, 0.85)
        for side in SIDES.values():
            made.append(sided(turned(lock, 1, np.radians(swept)), side))
            anchors.append(np.linalg.norm(skin - np.multiply(root, (side, 1, 1)), axis=1).argmin())
    shapes, roots, triangles = np.stack(made), skin[anchors][:, None, None], closed_grids(made)
    own = vertex_normals(joined(made), triangles).reshape(shapes.shape)
    normals = blended(_skin_normals()[anchors][:, None, None], own, 0.1 + 0.55 * ramp(0.4, 1, _STEPS)[:, None])
    dyed_as = roots + shapes * (1, 1, 0.3) * ramp(1.1, 0.3, _STEPS)[:, None, None]

    def state(dials: Dials) -> Array:
        points = shapes + outside(dials).reshape(-1, 3)[anchors][:, None, None]
        return detailed(points, *face_detail(dyed_as, dials))

    return Part("locks", "felt", triangles, joined([coat(dyed_as)]), state, normals=unit(joined([normals])))


def fuzz() -> Part:
    """Only on the crown, the sides and the back: the face stays smooth."""
    random, skin = np.random.default_rng(5), outside(Dials())
    faces = grid_triangles(len(skin), COLUMNS, closed=True)
    a, b, c = skin.reshape(-1, 3)[faces.T]
    odds = np.linalg.norm(np.cross(b - a, c - a), axis=1) * ramp(60, 35, a[:, 2]) * ramp(0, 14, a[:, 1])
    odds *= 0.6 + ramp(-45, -15, a[:, 2])
    corners = faces[random.choice(len(faces), _FIBRES, p=odds / odds.sum())]
    shares = random.dirichlet(np.ones(3), _FIBRES)[..., None]

    def under(values: Array) -> Array:
        return np.asarray((values.reshape(-1, 3)[corners] * shares).sum(axis=1, keepdims=True))

    roots, up = under(skin), unit(under(_skin_normals()))
    across = unit(np.cross(up, random.normal(size=up.shape)))
    along = np.cross(up, across)
    base = _FIBRE_RADIUS * np.hstack([across, 0.87 * along - 0.5 * across, -0.87 * along - 0.5 * across]) - 0.4 * up
    tip = (up + random.uniform(0.5, 1.8, (_FIBRES, 1, 1)) * along) * random.uniform(1.6, 3.4, (_FIBRES, 1, 1))
    spikes = np.hstack([base, tip])
    return Part(
        "fuzz",
        "fibre",
        (_SPIKE + 4 * np.arange(_FIBRES)[:, None, None]).reshape(-1, 3),
        np.repeat(0.96 * coat(roots[:, 0]), 4, axis=0),
        lambda dials: detailed(under(outside(dials)) + spikes, 0, *face_detail(roots, dials)[1:]),
        normals=np.repeat(up[:, 0], 4, axis=0),
    )


def _skin_normals() -> Array:
    skin = outside(Dials())
    return vertex_normals(skin.reshape(-1, 3), grid_triangles(len(skin), COLUMNS, closed=True))
