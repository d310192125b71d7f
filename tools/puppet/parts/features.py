"""The brows and the nose."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, turned, vectors
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, ball, closed_grids, detailed, joined, rounded, sausage, sided
from tools.puppet.parts.eyes import dome
from tools.puppet.skull import front, stretched

_STEPS, _ROUNDNESS = rounded(20)


def brow_line(dials: Dials, side: int) -> Array:
    """From the inner end to the outer. It rides up onto the lid."""
    inner, outer, arch, knit = (dials.on(f"brow_{name}", side) for name in ("inner", "outer", "arch", "knit"))
    x = 21 + 52 * _STEPS - knit * (1 - 0.6 * _STEPS)
    y = 71 - 11 * _STEPS + inner * (1 - _STEPS) + outer * _STEPS + (7 + arch) * 4 * _STEPS * (1 - _STEPS)
    z = np.logaddexp(front(x, y) / 3, (dome(x, y) + 4) / 3) * 3 + 3
    return stretched(vectors(side * x, y, z), dials)


def brows() -> Part:
    radii = (10.5 - 4.4 * _STEPS**1.3) * _ROUNDNESS**0.55

    def grids(dials: Dials) -> list[Array]:
        lines = {side: brow_line(dials, side) * (side, 1, 1) for side in SIDES.values()}
        return [sided(sausage(line, radii, 12, 0.8), side) for side, line in lines.items()]

    rest = grids(Dials())
    colours = np.broadcast_to(palette.PLUM, joined(rest).shape)
    return Part("brows", "felt", closed_grids(rest), colours, lambda dials: detailed(joined(grids(dials))))


def nose_centre(dials: Dials) -> Array:
    y = np.array(-27 + dials["sneer"] + 0.2 * (dials["snarl"] + dials["upper"] + dials["lift"]))
    return vectors(0.25 * dials["shift"], y, front(np.array(0), y) + 5 + 0.4 * dials["sneer"])


def nose() -> Part:
    x, y, z = np.moveaxis(sphere := ball(13, 18, 0.9), -1, 0)
    button = vectors(16.5 * x * (1 + 0.3 * y), 11.5 * y, 13 * z)

    def state(dials: Dials) -> Array:
        wings = 1 - bell(x, 0, 0.7)
        moved = vectors(dials.across("flare", x) * x, 0.45 * dials.across("sneer", x) * wings, 0)
        return detailed(turned(button + moved, 0, -0.2) + nose_centre(dials), 0.5 * ramp(0.2, -0.9, y))

    return Part("nose", "felt", closed_grids([sphere]), np.broadcast_to(palette.BERRY, (x.size, 3)), state)
