"""Brows and nose: AU1, 2, 4, 9 and 38."""

import numpy as np

from tools.heads.head import Change, Head, by_side, wrinkling
from tools.heads.mesh import Array, bell, ramp, vectors
from tools.heads.shapes.eyes import Lids
from tools.heads.shapes.mouth import Mouth


def brow_shapes(head: Head) -> dict[str, Change]:
    t = head.template
    free = ramp(1.5, 12, t.lid_distance) * t.front
    inward = -t.sign * ramp(0, 13, t.across)

    def band(fades_by: float) -> Array:
        """The brow itself, fading up the forehead and down the nose."""
        share: Array = free * ramp(-10, 11, t.y) * ramp(fades_by, 16, t.y)
        return share

    forehead = ramp(20, 28, t.y) * ramp(85, 65, t.y) * t.front
    inner = band(76) * ramp(50, 8, t.across) * (0.8 + 0.2 * ramp(0, 10, t.across))
    inner_up = Change(
        inner[:, None] * vectors(0.6 * inward, 8.2, -0.6), wrinkling(a=0.8 * forehead * ramp(42, 12, t.across))
    )
    outer = band(76) * bell(t.across, 42, np.where(t.across < 42, 23, 18))
    outer_up = Change(
        outer[:, None] * vectors(0, 8.0, -0.9), wrinkling(a=forehead * (0.15 + 0.65 * ramp(10, 36, t.across)))
    )

    glabella = t.blob(0, 16, 30, 26) * ramp(-4, 4, t.y)
    knit = Change(
        band(58)[:, None] * vectors(4.2 * inward * bell(t.across, 20, 24), 0, 0)
        + (free * t.blob(14, 16, 13, 10))[:, None] * (0, 0, 2.4),
        wrinkling(b=1.15 * glabella),
    )
    lowered = Change(
        (band(64) * (0.15 + 0.85 * ramp(58, 14, t.across)) * ramp(75, 55, t.across))[:, None] * (0, -7.0, 1.2)
    )
    # With AU1 the inner ends win and the middle of the brow sinks: the slant of grief and fear.
    slant = Change((band(60) * (7.6 * bell(t.across, 8, 14) - 3.0 * bell(t.across, 42, 16)))[:, None] * (0, 1, 0))

    beside_nose = free * t.blob(15, -30, 17, 20) * ramp(-60, -44, t.y) * (0.45 + 0.55 * ramp(3, 15, t.across))
    wrinkled = Change(
        beside_nose[:, None] * vectors(-0.5 * inward, 5.6, 0.9)
        + (free * t.blob(13, -15, 9, 9))[:, None] * vectors(1.2 * inward, 0.5, 1.5)
        + (free * t.blob(8, 12, 24, 13))[:, None] * (0, -4.0, 1.0)
        + (free * t.blob(30, -14, 20, 9))[:, None] * (0, 2.2, 1.2),
        wrinkling(b=1.25 * t.blob(8, -18, 34, 34) * ramp(12, 4, t.y)),
    )
    wrinkled += Lids(head).narrowed(0, 0.08)
    lip_follows = Mouth(head).upper_lip_raised() * 0.42
    wings = t.blob(15, -40, 7, 7) * ramp(14, 22, t.z)

    shapes = {
        "browInnerUp*": inner_up,
        "browOuterUp*": outer_up,
        "browDown*": knit + lowered,
        # The corrugator knits the brows before they sink; the nose wrinkles before the lip follows.
        "browDown*_at50": knit * 0.78 + lowered * 0.48,
        "browDown*_with_browInnerUp*": knit + lowered + inner_up + slant,
        "noseSneer*": wrinkled + lip_follows,
        "noseSneer*_at50": wrinkled * 0.8 + lip_follows * 0.64,
        "nostrilDilate*": Change(wings[:, None] * vectors(2.2 * t.sign, 0.6, 0)),
    }
    sided = {name: half for pattern, change in shapes.items() for name, half in by_side(t, pattern, change).items()}
    return sided | {"browInnerUp": inner_up}
