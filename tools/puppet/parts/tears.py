"""Tears: water that stands on the lower lids, and drops on the cheeks. At rest they are specks under the felt."""

import numpy as np

from tools.heads.mesh import Array, vectors
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, ball, closed_grids, detailed, joined, rounded, sausage, sided
from tools.puppet.parts.eyes import dome, lid_edges
from tools.puppet.skull import EYE_CENTRE, EYE_RADII, front

# Where each drop lies on the left and on the right, and its radius.
_DROPS = {1: ((70, -32, 8.5),), -1: ((68, -28, 7), (78, -54, 8.5))}


def tears() -> Part:
    steps, roundness = rounded(14)
    x, y, z = np.moveaxis(ball(12, 12), -1, 0)
    taper = 1 - 0.85 * ((1 + y) / 2) ** 1.6

    def grids(dials: Dials) -> list[Array]:
        made, wet, falling = [], dials["wet"], dials["drops"]
        for side in SIDES.values():
            out = -0.55 + 1.3 * steps
            across, up = EYE_CENTRE[0] + EYE_RADII[0] * out, lid_edges(dials, side, out)[1] + 1
            path = vectors(across, up, dome(across, up) - 4 + 6.5 * wet)
            made.append(sided(sausage(path, (0.05 + (2 + 2.5 * steps) * wet) * roundness**0.6, 8), side))
            for left, down, radius in _DROPS[side]:
                size = 0.05 + radius * falling
                xs, ys = left + 1.25 * size * x * taper, down + 1.7 * size * y
                depth = front(xs, ys) - 1.5 + 3 * falling + 0.8 * dials.on("cheek", side) + 0.8 * size * z * taper
                made.append(sided(vectors(xs, ys, depth), side))
        return made

    rest = grids(Dials())
    colours = np.broadcast_to(palette.WATER, joined(rest).shape)
    return Part("tears", "smooth", closed_grids(rest), colours, lambda dials: detailed(joined(grids(dials))))
