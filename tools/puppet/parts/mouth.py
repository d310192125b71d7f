"""Teeth and tongue. They hang from the lips, so no mix of shapes can push them through."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, turned, vectors
from tools.puppet import palette
from tools.puppet.dials import Dials
from tools.puppet.forms import Part, ball, blended, closed_grids, detailed, joined
from tools.puppet.parts.skin import lip

_TOOTH_SHOWN = 10.5


def teeth() -> Part:
    """Two buck teeth, which a snarl bares further."""
    x, y, z = np.moveaxis(tooth := ball(11, 12, 0.45), -1, 0)

    def grid(dials: Dials, side: int) -> Array:
        roots = lip(dials, 0.165 * (side + 0.99 * x) / (1 + dials["wide"] / 90), upper=True)
        shown = _TOOTH_SHOWN + 3.5 * dials["bared"] - dials["teeth_in"]
        reach = -6 + (shown + 6) * (1 - y) / 2
        depth = 5 + dials["teeth_back"] - 2 * z + 0.65 * np.abs(reach)
        # Their tips stay level, however the lip curls.
        level = (lip(dials, np.zeros(1), upper=True)[0, 1] - roots[..., 1]) * (1 - y) / 2
        return detailed(roots + vectors(0, level - reach, -depth), 0.45 * ramp(5, -2, reach))

    triangles = closed_grids([tooth] * 2)
    colours = np.broadcast_to(palette.WHITE, (triangles.max() + 1, 3))
    return Part("teeth", "smooth", triangles, colours, lambda dials: joined([grid(dials, 1), grid(dials, -1)]))


def tongue() -> Part:
    x, y, z = np.moveaxis(sphere := turned(ball(12, 24), 0, np.pi / 2), -1, 0)
    groove = bell(x, 0, 0.2) * ramp(0, 0.6, y)

    def state(dials: Dials) -> Array:
        right, middle, left = lip(dials, np.array([-0.6, 0, 0.6]), upper=False)
        out, tip = dials["tongue"], (1 + z) / 2
        hump = 10 + 0.13 * dials["jaw"] + 0.2 * dials["lower"] - 4 * out
        height = (
            (y - 0.14 * groove) * hump
            + 1
            - 0.3 * dials["square"]
            - 14 * dials["bared"] * (1 - out)
            + 6 * out
            + 0.1 * dials["jaw"]
            - 24 * out * ramp(0.45, 1.25, tip)
        )
        points = middle + vectors(
            x * (left[0] - right[0]) * (0.44 - 0.1 * out),
            height,
            11 * z
            - 21
            - 12 * dials["bared"] * (1 - out)
            - 6 * x**2
            + 2 * out
            + 38 * out * tip
            + (1 - out) * np.minimum(height, 0),
        )
        return detailed(points, (0.1 + 0.6 * ramp(0.7, -0.7, z)) * (1 - 0.7 * out))

    colours = blended(palette.TONGUE, palette.BERRY, 0.5 * groove).reshape(-1, 3)
    return Part("tongue", "smooth", closed_grids([sphere]), colours, state)
