"""The lids are shutters on the eyes. Away from their edges they take the face's slope and colour, and sink into it.

A lid's vertices move only up and down, so any mix of shapes puts its edge exactly where the dials would.
"""

import numpy as np

from tools.heads.mesh import Array, bell, grid_triangles, ramp, vectors
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, blended, detailed, joined
from tools.puppet.parts.eyes import dome, lid_edges
from tools.puppet.parts.skin import coat, face_detail, swelling
from tools.puppet.skull import EYE_CENTRE, EYE_RADII, from_the_eye, front

_ACROSS = np.linspace(-1.2, 1.35, 24)
# A lid's rows: millimetres from its edge, its share of the way to the far end, and its height over the eye.
_UPPER = np.array(
    [[1, 0, -6], [-0.3, 0, 0.5], [-0.4, 0, 2.6], [0.6, 0, 4], [2.2, 0, 4.3], [3.3, 0, 3.9], [3.8, 0, 3.6]]
    + [[4, share, 3.6] for share in np.linspace(0.08, 1, 10)]
)
_LOWER = np.array(
    [[0.5, 0, -6], [-0.3, 0, 0.6], [-0.1, 0, 1.3], [0.7, 0, 1.8], [1.8, 0, 2]]
    + [[2.5, share, 2] for share in np.linspace(0.06, 1, 12)]
)
_LASH_ROWS, _EASING = 6, 4
_LIDS = [(side, way) for side in SIDES.values() for way in (1, -1)]


def lids() -> Part:
    def state(dials: Dials) -> Array:
        sheets = np.stack([_sheet(dials, side, way) for side, way in _LIDS])
        return detailed(sheets, *face_detail(sheets, dials))

    rows = np.arange(len(_UPPER))[:, None]
    colours = []
    for side, way in _LIDS:
        sheet, out = _sheet(Dials(), side, way), _ACROSS[:: side * way]
        colour, within = (
            coat(sheet - (0, 7 * (way < 0), 0) * ramp(12, 5, rows)[..., None]),
            ramp(1.2, 0.85, np.abs(out)),
        )
        if way > 0:
            colour = blended(colour, palette.RUSSET, 0.55 * within * ramp(15, 7, rows))
            colour = blended(colour, palette.INK, (rows < _LASH_ROWS) * ramp(-1.1, -0.85, out) * ramp(1.25, 1.05, out))
        colours.append(colour)
    rims = np.arange(len(_LIDS) * rows.size * _ACROSS.size).reshape(len(_LIDS), -1)[:, : _ACROSS.size]
    return Part(
        "lids",
        "felt",
        grid_triangles(rows.size, _ACROSS.size, copies=len(_LIDS)),
        joined(colours),
        state,
        landmarks={"rims": rims.ravel().tolist()},
        laid_out=Dials.of({"blink": 0.55}),
    )


def _sheet(dials: Dials, side: int, way: int) -> Array:
    """(row, column, 3) of the upper lid, whose `way` is 1, or of the lower."""
    offset, share, height = (_UPPER if way > 0 else _LOWER).T[..., None]
    edge = lid_edges(dials, side, _ACROSS)[way < 0]
    far = EYE_CENTRE[1] + way * EYE_RADII[1] * ((1.42 - 0.3 * _ACROSS**2) if way > 0 else (1.2 - 0.3 * _ACROSS**2))
    x = side * (EYE_CENTRE[0] + EYE_RADII[0] * _ACROSS)
    weight = (1 + 0.5 * _ACROSS) * (1 - 0.85 * ramp(0.75, 1.25, _ACROSS)) if way > 0 else 1
    y = edge + way * offset * weight * (1 - share) + (far - edge) * share
    # A program that knows no in-betweens takes the chord of a blink, so a shut lid stands further out.
    bulge = dials.on("blink", side) * (2 + 0.6 * way) * bell(share, 0, 0.9)
    if way < 0:  # squints that add up overshoot the dome's curve, and need room too
        bulge = bulge + 0.1 * dials.on("under", side) * bell(share, 0, 0.7) * bell(_ACROSS, -0.3, 0.55)
    face = front(x, y)
    proud = dome(x, y) - face + np.maximum(height, 0) + bulge
    proud = np.maximum(proud, 0) + np.maximum(_EASING - np.abs(proud), 0) ** 2 / (4 * _EASING)
    ends = 2 * ramp(-1, -1.2, _ACROSS) + (way < 0) * 5.5 * ramp(0.78, 1.4, _ACROSS)
    sunk = 1.4 * ramp(1.05, 1.55, from_the_eye(x, y)) + 0.8 * ramp(0.8, 1, share) + ends
    z = face + proud - sunk + swelling(vectors(x, y, face), dials) + np.minimum(height, 0)
    return vectors(x, y, np.where(height < -1, np.minimum(z, dome(x, y) + height), z))[:, :: side * way]
