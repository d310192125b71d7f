"""The two wrinkle maps. Lines that cross (forehead and glabella) or differ by cause lie in different maps."""

from collections.abc import Sequence

import numpy as np

from tools.heads.canvas import PER_MILLIMETRE, Point, Sketch, Texels, through
from tools.heads.mesh import Array
from tools.heads.template import FOLD

# A line's points on the character's left, and its depth. The right side is a slightly different copy.
Line = tuple[Sequence[Point] | Array, float]

_LIFTING: list[Line] = [
    *(
        ([(-14, y + 0.6), (0, y - 0.6), (16, y + 0.8), (34, y + 2.2), (54 - y / 8, y - 2.5)], depth)
        for y, depth in ((31, 0.6), (39, 0.85), (47.5, 0.8), (56, 0.5))
    ),
    ([(47.5, 1), (54, 3), (61, 7)], 0.6),
    ([(47, -1.5), (55, -2), (64, -3)], 0.75),
    ([(46, -4), (54, -7), (62, -13)], 0.7),
    ([(43, -8), (51, -13), (57, -21)], 0.35),
    ([(19, -6.5), (28, -10.5), (38, -10.5), (48, -7)], 0.5),
    ([(17, -9), (27, -16), (39, -17.5), (50, -14)], 0.35),
    (FOLD, 1.2),
    ([(-12, -84.5), (0, -82.5), (10, -84), (19, -90)], 0.6),
]
_KNITTING: list[Line] = [
    ([(4.4, 5), (5, 14), (6.2, 22), (6.0, 31)], 1.15),
    ([(11, 19), (13.5, 25), (17.5, 31)], 0.4),
    ([(-9, 2.4), (0, 1.6), (9, 2.6)], 0.7),
    ([(-7, -3), (0, -2.6), (8, -3.6)], 0.45),
    ([(2, -5), (8, -9), (13, -16)], 0.75),
    ([(2, -11), (7.5, -15.5), (12, -23)], 0.7),
    ([(8, -3), (13.5, -8), (21, -14)], 0.55),
    ([(12, -26), (19.5, -34), (25.5, -45), (29.5, -57), (30.5, -66)], 1.45),
    ([(24.5, -67), (28, -73), (30, -82), (29.5, -93)], 0.8),
]
_AGE: list[Line] = [
    *_LIFTING[4:10],
    (FOLD[:5], 0.62),
    ([(21, -14), (30, -20.5), (42, -22), (53, -18)], 0.35),
]


def wrinkle_maps(texels: Texels) -> list[Array]:
    random = np.random.default_rng(3)
    dimples: list[Line] = [
        ([(x, y), (x + 0.6, y + 2.4)], 0.3) for x, y in random.uniform((0, -106), (14, -90), (11, 2))
    ]
    return [_map(texels, lines, random) for lines in (_LIFTING + dimples, _KNITTING)]


def _map(texels: Texels, lines: list[Line], random: np.random.Generator) -> Array:
    sketch = _drawn(lines, random)
    # A fine groove in a broad valley, with the skin swelling on both sides.
    groove, valley = sketch.blurred(0.55), sketch.blurred(1.6)
    height = -0.3 * groove - 5.4 * valley + 3.4 * sketch.blurred(3.6)
    down, rightward = np.gradient(height * PER_MILLIMETRE)
    tilt = [0.502 + 0.5 * texels.project(np.asarray(slope)) for slope in (-rightward, down)]
    return np.dstack([*tilt, texels.project(0.42 * groove + 0.7 * valley)])


def age_lines(texels: Texels) -> Array:
    """Creases that stay, as paint: they must read in flat light and from afar."""
    sketch = _drawn(_AGE, np.random.default_rng(5))
    return texels.project(0.8 * sketch.blurred(0.35) + 2.2 * sketch.blurred(1.3))


def _drawn(lines: list[Line], random: np.random.Generator) -> Sketch:
    sketch = Sketch()
    along = np.linspace(0, 1, 60)
    for points, depth in lines:
        for side in (1, -1):
            curve = through(np.array(points) + random.normal(0, 0.3, (len(points), 2)), len(along)) * (side, 1)
            unevenness = 1 + 0.15 * np.sin(along * random.uniform(8, 16) + random.uniform(0, 6))
            sketch.line(curve, depth * np.sin(np.pi * along).clip(0) ** 0.9 * unevenness, 0.6)
    return sketch
