"""Arms with thumbed paws, legs with toes, and a tail."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, turned, vectors
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, ball, blended, closed_grids, curved, detailed, joined, rounded, sausage, sided
from tools.puppet.parts.body import BACK

# The left shoulder, elbow and wrist: on the tummy, clasped under the chin, and on the heart.
_ARM = np.array([[40, -118, BACK], [132, -190, -4], [72, -202, 46]])
_EAGER_ARM = np.array([[40, -118, BACK], [112, -196, 34], [29, -146, 86]])
_FOND_ARM = np.array([[40, -118, BACK], [104, -190, 48], [8, -146, 68]])
# From the wrist: each finger's root, length, girth and heading. The thumb is first.
_FINGERS = (
    ((-7, 4, 1), 27, 8.5, 108),
    ((-12, 7, 0), 27, 8, 170),
    ((-12, -1, 0), 30, 8, 184),
    ((-10, -8, 0), 26, 7.6, 200),
)


def arms() -> Part:
    steps, roundness = rounded(18)
    radii, t = (20 - 6 * steps) * roundness**0.3, steps[:, None]
    paw = _paw()

    def arm(dials: Dials, side: int) -> list[Array]:
        joints = _ARM + (_EAGER_ARM - _ARM) * dials["paws"] + (_FOND_ARM - _ARM) * dials["heart"] * (side < 0)
        shoulder, elbow, wrist = joints + np.outer((0, 0.6, 1), (0.4, 0, 0.9)) * dials["breath"]
        path = (1 - t) ** 2 * shoulder + 2 * t * (1 - t) * elbow + t**2 * wrist
        return [sided(each, side) for each in (sausage(path, radii, 14), *(piece + wrist for piece in paw))]

    def grids(dials: Dials) -> list[Array]:
        return [each for side in SIDES.values() for each in arm(dials, side)]

    rest = grids(Dials())
    along = np.concatenate([np.repeat(steps, 14), np.full(len(joined(paw)), 2)] * 2)
    colours = blended(blended(palette.COAT, palette.RUSSET, 0.25), palette.BERRY, along > 1)
    left, held = joined(rest)[:, 0] > 0, ramp(0, 0.4, along)
    bones = {
        f"{bone}{name}": share * (left == (side > 0))
        for name, side in SIDES.items()
        for bone, share in (("shoulder", 1 - held), ("upperArm", held))
    }
    shade = 0.5 * ramp(0.4, 0.05, along)
    return Part("arms", "felt", closed_grids(rest), colours, lambda d: detailed(joined(grids(d)), shade), bones=bones)


def legs_and_tail() -> Part:
    steps, roundness = rounded(14)
    shin = vectors(44 - 14 * steps**2, -335 + 135 * steps, BACK + 2 + 9 * np.sin(np.pi * steps))
    leg = sausage(shin, (21 + 17 * ramp(0.1, 0.7, steps)) * roundness**0.3, 16)
    toes = [ball(7, 10) * (12, 12, 16) + (15 * at, -5, 37 - 5 * abs(at)) for at in (-1, 0, 1)]
    foot = [turned(each, 1, 0.35) + vectors(50, -326, 6) for each in (ball(10, 16, 0.9) * (29, 19, 43), *toes)]
    path = curved(steps, 112, -10 + 105 * steps) + vectors(48 - BACK, -238, 0)
    tail = turned(sausage(path, (9 + 17 * bell(steps, 0.65, 0.3)) * roundness**0.6, 14), 1, np.pi / 2)
    coated = [tail, leg, sided(leg, -1)]
    grids = [*coated, *(sided(each, side) for side in SIDES.values() for each in foot)]
    points = joined(grids)
    _, y, z = points.T
    berry = np.maximum(np.arange(len(points)) >= len(joined(coated)), ramp(-215, -185, y) * (z < -80))
    colours = blended(blended(palette.COAT, palette.RUSSET, 0.3 + 0.5 * ramp(-270, -330, y)), palette.BERRY, berry)
    rest = detailed(points, 0.4 * bell(y, -268, 20) * ramp(45, 15, np.abs(points[:, 0])))
    return Part("legs", "felt", closed_grids(grids), colours, lambda _: rest, bones={"root": np.ones(len(points))})


def _paw() -> list[Array]:
    steps, roundness = rounded(8)
    fingers = [
        sausage(curved(steps, length, heading + 8 * steps, 10 - 24 * steps), girth * roundness**0.5, 8) + root
        for root, length, girth, heading in _FINGERS
    ]
    return [turned(turned(each, 2, -0.3), 1, 0.5) for each in (ball(10, 14) * (21, 18, 15) - (7, 0, 0), *fingers)]
