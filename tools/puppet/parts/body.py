"""A pear of a body with a neckerchief, and the bones that carry it."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, turned, vectors
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import (
    Part,
    around,
    ball,
    blended,
    closed_grids,
    curved,
    detailed,
    joined,
    rounded,
    sausage,
)

BACK = -16
TORSO, TUMMY_RING = (33, 40), 24  # rings run from the back to the navel
# Each bone's parent and place.
BONES = {
    "root": ("", (0, -280, BACK)),
    "chest": ("root", (0, -170, BACK)),
    "neck": ("chest", (0, -118, BACK)),
    "head": ("neck", (0, -72, BACK + 6)),
    **{f"shoulder{name}": ("chest", (6 * side, -128, BACK)) for name, side in SIDES.items()},
    **{f"upperArm{name}": (f"shoulder{name}", (62 * side, -130, BACK)) for name, side in SIDES.items()},
}


def torso() -> Part:
    x, y, z = np.moveaxis(sphere := turned(ball(*TORSO), 0, np.pi / 2 + 0.25), -1, 0)
    girth = 1 - 0.22 * y
    rest = vectors(80 * x * girth, -172 + 100 * y, BACK + 62 * z * girth + 8 * bell(y, -0.3, 0.5) * z.clip(0))
    belly = np.broadcast_to(np.arange(len(x))[:, None] > TUMMY_RING, x.shape)
    colours = blended(blended(palette.COAT, palette.RUSSET, 0.2 + 0.4 * ramp(0.2, -0.8, z)), palette.CREAM, belly)
    shade = 0.6 * ramp(-165, -112, rest[..., 1]) + 0.4 * ramp(-235, -270, rest[..., 1])
    shade += 0.3 * bell(z, 0.1, 0.35) * bell(y, 0.05, 0.4)

    def state(dials: Dials) -> Array:
        return detailed(
            rest + vectors(0.6 * x, 0, z.clip(-0.3)) * (dials["breath"] * bell(y, -0.1, 0.55))[..., None], shade
        )

    return Part("body", "felt", closed_grids([sphere]), colours.reshape(-1, 3), state, bones=trunk_bones(rest))


def neckerchief() -> Part:
    turn, section = np.linspace(0, 2 * np.pi, 41)[:, None], -around(18)
    girth = 12.5 + 2 * np.sin(3 * section + 3 * turn)
    reach = 47 + girth * np.cos(section)
    height = -103 - 9 * np.cos(turn) + girth * np.sin(section)
    band = vectors(1.08 * reach * np.sin(turn), height, BACK + 0.95 * reach * np.cos(turn))[::-1, ::-1]
    knot = np.array([34, -118, BACK + 46])
    steps, roundness = rounded(16)
    ends = [
        sausage(
            curved(steps, length, heading + 20 * steps, 14),
            10 * np.sin(np.pi * steps) + 2 * roundness,
            12,
            0.45,
        )
        + knot
        for length, heading in ((54, -38), (44, -92))
    ]
    grids = [band, ball(10, 14) * (12, 11, 10) + knot + (0, 0, 3), *ends]
    points = joined(grids)
    shade = 0.5 * ramp(-116, -92, points[:, 1])
    colours = np.broadcast_to(palette.VIOLET, points.shape)
    return Part(
        "neckerchief",
        "felt",
        closed_grids(grids),
        colours,
        lambda _: detailed(points, shade),
        bones=trunk_bones(points),
    )


def trunk_bones(points: Array) -> dict[str, Array]:
    x, y, _ = points.reshape(-1, 3).T
    neck = ramp(-150, -95, y) * ramp(75, 30, np.abs(x))
    shoulder = (1 - neck) * ramp(-215, -135, y) * ramp(5, 55, np.abs(x))
    root = (1 - neck - shoulder) * ramp(-190, -250, y)
    sides = {f"shoulder{name}": shoulder * (side * x > 0) for name, side in SIDES.items()}
    return {"neck": neck, "root": root, "chest": 1 - neck - shoulder - root, **sides}
