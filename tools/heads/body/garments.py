"""What every outfit has: a trunk that drapes, sleeves, a top underneath, trousers and shoes."""

from collections.abc import Callable

import numpy as np

from tools.heads.body.arms import CUFF, Arm
from tools.heads.body.fabric import Panel, Swatch
from tools.heads.body.form import Form
from tools.heads.body.legs import leg, shoe
from tools.heads.body.tailoring import neckband, undershirt
from tools.heads.cast import Colour
from tools.heads.head import Head
from tools.heads.mesh import Array, bell, ramp

TRUNK = (560, 1016)


def draped(form: Form, grid: Array, colour: Colour, details: Callable[[Swatch], None]) -> Panel:
    """Folds fan from the armpits, are drawn from the chest to the waist, and gather there."""
    (wide, top, middle), chest, waist = form.build.shoulder, form.build.bust[0], form.build.heights[3]

    def paint(cloth: Swatch) -> None:
        details(cloth)
        random = np.random.default_rng(3)
        for side in (1, -1):
            for start, end, sag, width, depth in (
                ((0.98, top - 62), (0.6, top + 8), 5, 8, 3.5),
                ((1.0, top - 85), (0.5, top - 45), 6, 8, 3),
                ((0.98, chest - 12), (0.4, chest - 70), 10, 12, 3.5),
                ((0.92, chest - 50), (0.45 - 0.25 * side, waist - 40), 12, 14, 6),
                ((0.9, waist + 5), (0.3 + 0.15 * side, waist - 55 - 25 * side), 10, 10, 5),
                ((0.62, waist - 70), (0.75, waist - 190), 5, 11, 4),
            ):
                first, last = ((x * wide, y + random.uniform(-11, 11)) for x, y in (start, end))
                cloth.crease(side * cloth.x, first, last, sag, width, depth)
        cloth.folds(3, cloth.x / 52, cloth.y / 300, 9 * ramp(chest, waist, cloth.y))
        cloth.seam(cloth.z - middle, np.abs(cloth.x) > 40)

    grid, join = Arm(form).joined(grid)
    return Panel(grid, colour, TRUNK, paint, join=join)


def tee(
    form: Form, colour: Colour, length: float, top: float, stripes: Colour | None = None, cord: float = 0
) -> list[Panel]:
    """A necklace's cord hangs to `cord` below the neckline."""

    def soft(cloth: Swatch) -> None:
        for number, height in enumerate((-215, -370, -440, -520, -580)):
            slant = 20 * (-1) ** number
            cloth.crease(cloth.x, (-95, height + slant), (95, height - slant), 16, 14, 5 if number else 2.5)
        if stripes:
            wave = np.cos((cloth.y + 0.5 * cloth.height - cloth.x**2 / 700) / 4.4)
            cloth.dye(ramp(0.25, 0.6, wave) * (cloth.y < form.build.yoke[2] - 4), stripes)
        if cord:
            cloth.dye(bell(cloth.top - cord + np.abs(cloth.x) ** 1.5 / 5, 0, 2.4), (150, 108, 48))
        cloth.weave(0.02)

    return [
        Panel(undershirt(form, length), colour, (420, 160), soft),
        Panel(neckband(form, top), stripes or colour, (24, 1016), lambda cloth: cloth.ribs(5, depth=0.14), sewn=True),
    ]


def sleeves(
    form: Form, head: Head, slack: float, weave: float, *, ribs: float = 0, cuff: Colour | None = None
) -> list[Panel]:
    arm, (_, top, middle), (_, elbow, behind) = Arm(form), form.build.shoulder, form.build.elbow

    def creased(cloth: Swatch) -> None:
        above = arm.length - arm.place(cloth.points)
        band = ramp(CUFF + 3, CUFF, above)
        # Folds fan from the crook of the elbow, and spiral down from the armpit.
        for start, end in ((16, 74), (6, 22), (-6, -26), (-22, -78)):
            cloth.crease(cloth.z, (behind + 78, elbow + start), (behind - 42, elbow + end), 5, 8, 1.3 * slack)
        for drop in (48, 92):
            cloth.crease(cloth.z, (middle + 62, top - drop), (middle - 45, top - drop - 62), 9, 10, slack)
        cloth.folds(7, (cloth.y + 0.45 * cloth.z) / 30, (cloth.x + cloth.z) / 110, 8 * bell(above, 80, 36))
        cloth.seam(form.distance(cloth.points)[0] - 12, 0.4 * ramp(top - 80, top - 50, cloth.y))
        cloth.dye(band, cuff or head.look.shirt)
        cloth.ribs(4, np.maximum(band * (cuff is not None), ribs))
        cloth.seam(above - CUFF - 2)
        cloth.weave(weave)

    grid, join = arm.sleeve(slack)
    return [
        Panel(grid, head.look.shirt, (320, 240), creased, paired=True, join=join),
        *(Panel(part, head.look.skin, paint=_flushed, paired=True) for part in arm.hand()),
    ]


def _flushed(skin: Swatch) -> None:
    """A hand is shaded as cloth is, so the warmth of light under the skin is painted on."""
    skin.colour *= (0.9, 0.76, 0.72)


def legs(form: Form, trousers: Colour, shoes: Colour, soles: Colour, flare: float) -> list[Panel]:
    def creased(cloth: Swatch) -> None:
        share = (cloth.y - form.build.ground) / (form.seat - form.build.ground)
        bunched = bell(share, 0.52, 0.08) + bell(share, 0.12, 0.08) + bell(share, 0.88, 0.07) + 0.2
        cloth.folds(9, (cloth.y - 0.5 * cloth.x) / 48, (cloth.x + cloth.z) / 170, 9 * bunched)
        cloth.seam(cloth.side - cloth.side.max(axis=1, keepdims=True))

    return [
        Panel(leg(form, flare), trousers, (280, 160), creased, paired=True),
        Panel(
            shoe(form),
            shoes,
            (64, 8),
            lambda each: each.dye(ramp(20, 18, each.y - form.build.ground), soles),
            paired=True,
        ),
    ]
