"""Ada's wavy bob and Mei's bun."""

import numpy as np
from scipy.spatial import KDTree

from tools.heads.hair.locks import Sheet, Tuft, frayed, wisp
from tools.heads.hair.scalp import Guide, Scalp, heading
from tools.heads.mesh import Array, unit, vectors

# fmt: off
_BOB_BACK: Guide = [
    (172, 54, 3), (179, 45, 13), (180, 30, 14), (180, 14, 15), (180, -2, 14),
    (180, -10, 14, 50), (180, -10, -8, 118),
]
_BOB_SWEEP: list[Guide] = [
    [(19, 25, -1), (8, 27, 10), (-15, 20, 11), (-41, 10, 9), (-60, -4, 8), (-68, -12, 9, 45), (-60, -12, -2, 108)],
    [(23, 40, 4), (2, 43, 19), (-32, 35, 22), (-58, 17, 19), (-75, -6, 18), (-82, -10, 27, 58), (-78, -10, 10, 126)],
    [(50, 68, 8), (0, 75, 14), (-70, 58, 19), (-90, 26, 18), (-98, -6, 19), (-102, -10, 30, 60), (-104, -10, 12, 128)],
    [(125, 68, 7), (180, 73, 14), (-130, 50, 15), (-130, 25, 17),
     (-132, 0, 18), (-134, -10, 25, 55), (-136, -10, 2, 124)],
    _BOB_BACK,
]
_BOB_TUCK: list[Guide] = [
    [(17, 25, -1), (29, 27, 7), (46, 19, 8), (66, 6, 7), (92, -3, 7), (112, -13, 8, 22), (92, -14, 0, 108)],
    [(21, 40, 4), (38, 41, 14), (58, 31, 18), (78, 16, 17), (101, 2, 17), (115, -8, 27, 52), (104, -10, 15, 126)],
    [(46, 68, 8), (72, 58, 16), (90, 42, 17), (106, 24, 18), (120, 4, 20), (130, -10, 29, 56), (128, -10, 8, 128)],
    [(123, 69, 7), (130, 55, 14), (138, 38, 15), (144, 20, 16), (150, 0, 16), (153, -10, 19, 52), (153, -10, -3, 122)],
    _BOB_BACK,
]
_BOB_FRINGE: list[Guide] = [
    [(19, 25, 0), (11, 25, 9), (-2, 19, 10), (-18, 12, 7), (-36, 7, 5), (-52, 4, 9)],
    [(20, 29, 2), (8, 33, 18), (-12, 29, 24), (-34, 19, 23), (-52, 6, 19), (-64, -10, 17)],
]

_BUN_SWEEP: list[Guide] = [
    [(72, -5, -1), (79, -3, 6), (92, -2, 13), (116, 4, 16), (146, 15, 12), (172, 25, 4)],
    [(55, 14, -1), (62, 17, 8), (76, 21, 20), (104, 25, 22), (142, 28, 15), (174, 29, 4)],
    [(28, 27, -1), (38, 29, 9), (56, 35, 23), (92, 47, 23), (143, 44, 15), (176, 33, 4)],
    [(-2, 27, -1), (8, 33, 12), (24, 44, 24), (56, 67, 21), (160, 58, 14), (179, 37, 3)],
    [(-24, 28, -1), (-19, 34, 9), (-12, 47, 20), (-12, 74, 19), (-172, 61, 13), (180, 38, 4)],
]
_BUN_SIDE: list[Guide] = [
    [(-72, -5, -1), (-79, -3, 6), (-92, -2, 13), (-116, 4, 16), (-146, 15, 12), (-172, 25, 4)],
    [(-54, 15, -1), (-62, 18, 8), (-76, 22, 19), (-104, 26, 21), (-142, 29, 15), (-174, 29, 4)],
    [(-25, 28, -1), (-33, 32, 8), (-49, 41, 20), (-84, 55, 20), (-146, 50, 14), (-178, 35, 4)],
    [(-22, 29, -1), (-25, 36, 4), (-29, 49, 12), (-50, 72, 14), (-165, 60, 12), (180, 38, 4)],
]
_NAPE: list[Guide] = [  # its left half
    [(74, -3, -2), (90, -3, 3), (114, 1, 8), (145, 15, 8), (172, 27, 3)],
    [(112, -22, 0), (122, -19, 7), (138, -10, 10), (156, 6, 11), (175, 22, 3)],
    [(138, -48, 1), (146, -35, 9), (157, -16, 12), (168, 4, 12), (178, 22, 3)],
    [(180, -51, 2), (180, -37, 10), (180, -17, 12), (180, 3, 12), (180, 22, 3)],
]
# fmt: on


def bob(scalp: Scalp, random: np.random.Generator) -> tuple[list[Tuft], list[Tuft]]:
    """Parted on the left, swept over the forehead and tucked behind the left ear. The solid tufts, and the wisps."""
    solid, wisps = [], []
    for guides, count in ((_BOB_SWEEP, 13), (_BOB_TUCK, 12)):
        sheet = Sheet(map(scalp.laid, guides))
        backing = sheet.backing(13, 0.87)
        locks = sheet.locks(random, count, wave=6.5, loose=6, depth=9, spread=0.45)
        solid += [*locks, backing, backing.lining()]
        wisps += [*sheet.strays(random, 6, 5), *(frayed(each, random) for each in locks)]
    solid += Sheet(map(scalp.laid, _BOB_FRINGE)).locks(random, 4, loose=2.5, depth=5, spread=0.15)
    return solid, wisps + _hairline(scalp, random, solid, np.linspace(5, 72, 26))


def bun(scalp: Scalp, random: np.random.Generator) -> tuple[list[Tuft], list[Tuft]]:
    """Two soft wings from a parting on the right, gathered high at the back."""
    solid, wisps = [], []
    nape = _NAPE + [[(-bearing, *rest) for bearing, *rest in guide] for guide in _NAPE[-2::-1]]
    for guides, count, strays in ((_BUN_SWEEP, 11, 5), (_BUN_SIDE, 7, 3), (nape, 10, 0)):
        sheet = Sheet(map(scalp.laid, guides))
        solid += [*sheet.locks(random, count, depth=6.5, spread=0.34), sheet.backing(count - 1, 1)]
        wisps += sheet.strays(random, strays)
    behind = np.linspace(106, 178, 16)
    wisps += _hairline(scalp, random, solid, np.r_[np.linspace(-72, 72, 56), behind, -behind])
    knot = _knot(scalp.at(heading(180, 36), 27), heading(180, 36))
    return [*solid, *knot.locks(random, 7, depth=8), knot.backing(9, 1)], wisps + knot.strays(random, 3)


def _knot(centre: Array, axis: Array) -> Sheet:
    """Hair wound round a ring, and into its middle."""
    over = np.linspace(-1.7, 3.3, 9)
    turn = np.linspace(0, 2 * np.pi, 13)[:, None] + 0.55 * over
    reach = 24 + 21 * np.cos(over)
    frame = np.stack([(1, 0, 0), np.cross(axis, (1, 0, 0)), axis])
    return Sheet(centre + vectors(reach * np.cos(turn), reach * np.sin(turn), 23 * np.sin(over)) @ frame, centre)


def _hairline(scalp: Scalp, random: np.random.Generator, solid: list[Tuft], bearings: Array) -> list[Tuft]:
    """Fine hairs that start on bare skin and run up into the nearest lock."""
    points = np.vstack([tuft.points[:, 1] for tuft in solid])
    flow = unit(np.vstack([np.gradient(tuft.points[:, 1], axis=0) for tuft in solid]))
    roots = scalp.inside_hairline(bearings, random.uniform(-7, 1, len(bearings)))
    inward = unit(scalp.inside_hairline(bearings, 12) * (1, 1, 0.9) - roots)
    combed = unit(flow[KDTree(points).query(scalp.at(roots, 3), 12)[1]].mean(axis=1))
    along = np.linspace(0, 1, 4)[:, None]
    directions = unit(roots[:, None] + 0.34 * along * unit(inward[:, None] * 0.9 + combed[:, None] * (0.6 + along)))
    return [wisp(scalp.at(each, 1.0 + 9 * along[:, 0] ** 2), each, 7, int(random.integers(2))) for each in directions]
