"""What each person wears. Colours are sRGB."""

from collections.abc import Callable

import numpy as np

from tools.heads.body.builds import ADA, KOFI, MEI
from tools.heads.body.fabric import Panel, Swatch
from tools.heads.body.form import OUTER, Form
from tools.heads.body.garments import TRUNK, draped, legs, sleeves, tee
from tools.heads.body.tailoring import Place, button, collar, jacket, placket
from tools.heads.head import Head
from tools.heads.mesh import bell, ramp

_COLLAR = (120, 1016)
_Sections = list[tuple[Place, Place, Place]]
_POINTED: _Sections = [
    ((22, 30, 2), (22, 26, 12), (42, 68, 14)),
    ((42, 10, 2), (42, -6, 12), (60, 48, 13)),
    ((72, 4, 2), (72, -16, 10), (82, 27, 13)),
    ((118, 4, 2), (118, -17, 9), (118, 12, 13)),
    ((180, 4, 2), (180, -17, 9), (180, 10, 13)),
]
_STANDING: _Sections = [
    ((27, 26, 2), (31, -3, 19), (27, 28, 12)),
    ((48, 14, 2), (49, -17, 16), (48, 17, 12)),
    ((80, 8, 2), (80, -25, 12), (80, 11, 12)),
    ((125, 6, 2), (125, -25, 11), (125, 9, 12)),
    ((180, 6, 2), (180, -24, 11), (180, 9, 12)),
]
_SHAWL: _Sections = [
    ((0, 205, 3), (-1, 203, 11), (5, 215, 11)),
    ((17, 125, 2), (17, 122, 14), (38, 135, 11)),
    ((36, 48, 2), (36, 42, 16), (58, 78, 12)),
    ((62, 8, 2), (62, -8, 14), (76, 42, 12)),
    ((112, 4, 2), (112, -16, 11), (112, 28, 13)),
    ((180, 4, 2), (180, -16, 11), (180, 28, 13)),
]


def open_shirt(head: Head) -> list[Panel]:
    """A work shirt with a pointed collar and patch pockets, over a T-shirt."""
    form, colour, thread = Form(head, ADA), head.look.shirt, (150, 176, 178)

    def trunk(cloth: Swatch) -> None:
        cloth.weave(0.035)
        across, below = np.abs(np.abs(cloth.x) - 66), form.build.shoulder[1] - 34 - cloth.y
        pocket = np.maximum(across - 30, np.maximum(-below, below - 68 + 0.35 * across))
        front = cloth.z > form.build.shoulder[2]
        cloth.seam(pocket, front)
        cloth.seam(below - 22 + 0.2 * across, front & (pocket < 0))
        cloth.stitch(pocket + 4, thread, front)
        yoke = cloth.y - form.build.shoulder[1] + np.where(front, 8 - 0.16 * np.abs(cloth.x), 40)
        cloth.seam(yoke)
        cloth.stitch(yoke - 4, thread)
        cloth.stitch(cloth.side - 16, thread, cloth.top < 100)

    def edged(cloth: Swatch) -> None:
        cloth.weave(0.035)
        cloth.stitch(cloth.bottom - 11, thread, cloth.side > 12)

    end = form.length + 2
    return [
        draped(form, jacket(form, [(0, 52), (10, 42), (30, 21), (88, 0)], 6), colour, trunk),
        Panel(collar(form, _POINTED, 3.5), colour, _COLLAR, edged, sewn=True),
        Panel(placket(form, 88, 6, 12), colour, (200, 24), lambda cloth: cloth.stitch(cloth.side - 7, thread)),
        *(Panel(button(form, (0, down, OUTER + 3), 5.5), (226, 218, 200)) for down in np.linspace(98, end - 50, 5)),
        *tee(form, (228, 220, 204), 110, 0),
        *sleeves(form, head, 2.8, 0.035),
        *legs(form, (52, 50, 58), (150, 92, 56), (226, 218, 200), 0.95),
    ]


def bomber(head: Head) -> list[Panel]:
    """An unzipped jacket with a ribbed collar, cuffs and hem, over a T-shirt."""
    form, colour, knit = Form(head, KOFI), head.look.shirt, (66, 50, 40)

    def trunk(cloth: Swatch) -> None:
        cloth.weave(0.025)
        band = ramp(0, -3, cloth.y - cloth.y[-1, 0] - 22)
        cloth.dye(band, knit)
        cloth.ribs(5, band)
        zipper = ramp(14, 12.5, cloth.side)
        cloth.dye(zipper, knit)
        cloth.dye(ramp(10.5, 9.5, cloth.side) * (0.7 + 0.3 * np.cos(np.arange(TRUNK[0]) * 2))[:, None], (206, 184, 130))
        cloth.stitch(cloth.side - 21, knit, 1 - band)
        yoke = cloth.y - form.build.shoulder[1] + 22 - 0.12 * np.abs(cloth.x)
        cloth.seam(yoke, 1 - zipper)
        cloth.stitch(yoke - 5, knit, 1 - zipper)
        rise = cloth.y - form.seat - 135
        welt = np.maximum(np.abs(np.abs(cloth.x) - 112 + 0.3 * rise) - 8, np.abs(rise) - 55)
        cloth.seam(welt, cloth.z > form.build.shoulder[2])

    def striped(cloth: Swatch) -> None:
        cloth.dye(ramp(1.6, 0.9, np.abs(np.abs(cloth.bottom - 28) - 3.4)), colour)
        cloth.ribs(7)
        cloth.weave(0.04)

    return [
        draped(
            form,
            jacket(form, [(0, 60), (14, 46), (26, 27), (90, 28), (220, 33), (380, 36), (500, 30)], 0, 11, 12),
            colour,
            trunk,
        ),
        Panel(collar(form, _STANDING, 6), knit, _COLLAR, striped, sewn=True),
        *tee(form, (216, 212, 202), form.length - 3, -4, (70, 92, 110)),
        *sleeves(form, head, 4, 0.025, cuff=knit),
        *legs(form, (44, 54, 74), (214, 210, 200), (150, 112, 70), 1.05),
    ]


def cardigan(head: Head) -> list[Panel]:
    """Knitted, with a shawl collar, over a high-necked top."""
    form, colour = Form(head, MEI), head.look.shirt

    def trunk(cloth: Swatch) -> None:
        cloth.weave(0.06)
        band = ramp(0, -3, cloth.y - cloth.y[-1, 0] - 22)
        cloth.ribs(6, 0.45 + 0.55 * band)
        cloth.seam(cloth.y - cloth.y[-1, 0] - 22)
        for strand in (1, -1):
            cable = np.abs(cloth.x) - 74 - 8 * strand * np.sin(cloth.y / 10)
            cloth.press(2.2 * bell(cable, 0, 4.5) * (1 - band), 0.14)
        # Patch pockets, whose mouths sag.
        across = np.abs(cloth.x) - 84
        below, front = form.seat + 112 - 12 * bell(across, 0, 30) - cloth.y, cloth.z > form.build.shoulder[2]
        pocket = np.maximum(np.abs(across) - 40, np.maximum(-below, below - 92))
        cloth.press(3 * ramp(2, -4, pocket) * front, 0.04)
        cloth.seam(pocket, 1.6 * front)

    def ribbed(cloth: Swatch) -> None:
        cloth.ribs(7, depth=0.45)
        cloth.weave(0.06)

    end = form.length + 38
    return [
        draped(form, jacket(form, [(0, 70), (10, 62), (48, 38), (125, 19), (205, 0)], 40, 9), colour, trunk),
        Panel(collar(form, _SHAWL, 11, 22), colour, _COLLAR, ribbed, sewn=True),
        Panel(placket(form, 190, 40, 14), colour, (200, 24), lambda cloth: cloth.weave(0.06)),
        *(Panel(button(form, (0, down, OUTER + 3), 8), (206, 170, 104)) for down in np.linspace(230, end - 30, 4)),
        Panel(button(form, (0, 66, 3), 10), (84, 150, 122)),  # a jade pendant
        *tee(form, (222, 206, 178), 220, -14, cord=60),
        *sleeves(form, head, 4, 0.06, ribs=0.45, cuff=colour),
        *legs(form, (74, 70, 72), (52, 38, 36), (30, 26, 26), 1.15),
    ]


WARDROBE: dict[str, Callable[[Head], list[Panel]]] = {"ada": open_shirt, "kofi": bomber, "mei": cardigan}
