"""What shows feeling and swings: two leaf-shaped ears and a tuft of three plumes."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, turned, unit, vectors, vertex_normals
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import (
    Part,
    around,
    blended,
    closed_grids,
    curved,
    detailed,
    joined,
    rounded,
    sausage,
    sided,
    tube,
)
from tools.puppet.skull import away_from_the_skull, stretched

EAR = 28, 24  # rows and columns
_EAR_ROOT, _EAR_TWIST = np.array([61.0, 49, -6]), 0.3
# Each plume's root, length, girth, heading and curl.
_PLUMES = (((0, 104, 16), 76, 13, 100, -58), ((-5, 104, 12), 60, 10.5, 116, 58), ((6, 104, 10), 55, 10, 58, -62))


def ears() -> Part:
    steps, roundness = rounded(EAR[0])
    across, facing = np.sin(around(EAR[1])), np.cos(around(EAR[1]))
    # The root is a thick trunk that flares into the head.
    root = ramp(0.55, 0.1, steps)
    width = (21 + 21 * bell(steps, 0.64, 0.42)) * roundness ** (0.85 - 0.6 * root) + 10 * root * roundness**0.3
    thickness = (14 + 27 * root**1.3) * roundness ** (0.7 - 0.4 * root)
    hollow = ramp(0.85, 0.6, np.abs(across)) * (facing > 0) * (ramp(0.9, 0.78, steps) * ramp(0.22, 0.4, steps))[:, None]

    def grid(dials: Dials, side: int) -> Array:
        def dial(name: str) -> float:
            return dials.on(name, side)

        lift = dial("ear_up") + dials["swing_up"] - side * dials["swing_left"]
        rise = 60 - 33 * steps**2 + lift * (0.6 + 0.6 * ramp(0, 0.6, steps)) + dial("ear_curl") * steps**2
        forward = dial("ear_forward") + dials["swing_forward"] - side * dials["swing_round"]
        path = curved(steps, 145 + dial("ear_long"), rise, forward * (0.4 + 0.9 * steps))
        breadth = width[:, None] * (1 + dial("ear_wide"))
        deep = thickness[:, None] * facing + 0.7 * breadth * (across**2 - 0.5) * (1 - root[:, None])
        section = turned(vectors(breadth * across, 0, deep - 0.8 * thickness[:, None] * hollow), 1, _EAR_TWIST)
        return sided(tube(path, section[..., 0], section[..., 2]) + stretched(_EAR_ROOT, dials), side)

    coat = blended(palette.COAT, palette.RUSSET, 0.2 + 0.8 * ramp(0.2, 0.8, steps))
    colours = blended(blended(coat, palette.BERRY, ramp(0.72, 0.95, steps))[:, None], palette.ROSE, hollow)
    shade = hollow * (0.35 * ramp(0.6, 0.1, steps))[:, None]

    def state(dials: Dials) -> Array:
        return joined(
            [detailed(grid(dials, side), shade, 0.3 * dials["blush"], 0.9 * dials["pallor"]) for side in SIDES.values()]
        )

    # Where it leaves the head, an ear is lit as the head is, so that there is no crease.
    points, triangles = state(Dials())[:, :3], closed_grids([colours] * 2)
    outward, height = away_from_the_skull(points)
    normals = unit(blended(vertex_normals(points, triangles), outward, 0.9 * ramp(17, 0, height)))
    return Part("ears", "felt", triangles, joined([colours] * 2), state, normals=normals)


def tuft() -> Part:
    steps, roundness = rounded(16)

    def grids(dials: Dials) -> list[Array]:
        made = []
        for root, length, girth, heading, curl in _PLUMES:
            wilt = np.sign(curl) * dials["tuft_wilt"] - 1.3 * dials["swing_left"] - dials["swing_round"] * 0.6
            rise = heading + curl * (1 - dials["tuft_straight"]) * steps**1.6 + wilt * (0.2 + steps)
            forward = 8 + (0.5 * dials["tuft_wilt"] + 1.3 * dials["swing_forward"]) * (0.2 + steps)
            path = curved(steps, length * (1 + 0.25 * dials["tuft_straight"]), rise, forward)
            radii = girth * (0.6 + 0.75 * ramp(0, 0.7, steps)) * roundness ** (0.4 + 1.1 * steps)
            made.append(sausage(path, radii, 12, 0.85) + stretched(np.array(root, float), dials))
        return made

    rest = grids(Dials())
    along = np.tile(np.repeat(steps, 12), len(rest))
    colours = blended(palette.RUSSET, palette.BERRY, ramp(0.15, 0.65, along))
    shade = 0.4 * ramp(0.45, 0.1, along)
    return Part("tuft", "felt", closed_grids(rest), colours, lambda dials: detailed(joined(grids(dials)), shade))
