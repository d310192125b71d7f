"""The head: one closed surface, in rings from the back of the mouth, out over the lips and round to the nape."""

from functools import lru_cache

import numpy as np

from tools.heads.mesh import Array, bell, grid_triangles, ramp, unit, vectors
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, around, blended, detailed
from tools.puppet.parts.features import brow_line, nose_centre
from tools.puppet.skull import charted, from_the_eye, front, stretched

COLUMNS = 80
THROAT = np.array([0, -40, -10])
_HALF_MOUTH, _NAPE, _LIP_RADIUS = 45, np.pi * 104, 6.5
_ANGLES = -around(COLUMNS)
_ALONG, _RISE = np.cos(_ANGLES), np.sin(_ANGLES).round(9)
# Each ring's distance from the lips.
_RINGS = np.concatenate(
    [[0, 0.4, 1.2, 2.4, 4.2, 6.5], np.linspace(10, 60, 12), np.linspace(65, 140, 14), np.linspace(149, _NAPE, 14)]
)[:, None]
# The rings inside: how deep, how far apart when the lips are shut, and their share of the lips' outline.
_INSIDE = np.array([[36, 0, 0], [34, 6, 0.55], [26, 10, 0.88], [14, 10, 1], [5, 6, 1], [2, 1, 1]])


def skin() -> Part:
    rest = outside(Dials())
    colours = blended(coat(rest), palette.THROAT * 0.6, np.broadcast_to(ramp(2.6, 0.7, _RINGS), rest.shape[:2]))
    seam = bell(rest[..., 0], 0, 1.6) * (_RISE > 0) * ramp(26, 18, _RINGS)  # from the nose to the lip
    colours = blended(colours, palette.RUSSET * 0.5, 0.7 * seam)
    colours = np.concatenate([np.broadcast_to(palette.THROAT, (len(_INSIDE), COLUMNS, 3)), colours])

    def state(dials: Dials) -> Array:
        points, depth = outside(dials), ramp(-12, 34, _INSIDE[:, :1])
        hidden = face_detail(points, dials)[0] + 0.55 * ramp(2.4, 0, _RINGS)
        inside = detailed(_inside(points[0]), 0.55 - 0.35 * bell(depth, 0.6, 0.35))
        return np.vstack([inside, detailed(points, hidden, *face_detail(rest, dials)[1:])])

    lips = len(_INSIDE) * COLUMNS + np.arange(COLUMNS)
    marks = {"upper_lip": lips[_RISE > 0].tolist(), "lower_lip": lips[_RISE < 0].tolist()}
    triangles = grid_triangles(len(colours), COLUMNS, closed=True)
    return Part(
        "skin",
        "felt",
        triangles,
        colours.reshape(-1, 3),
        state,
        landmarks=marks,
        laid_out=Dials.of({"jaw": 14, "lower": 5}),
    )


def coat(points: Array) -> Array:
    """The head's colour at places on its resting surface."""
    x, y, z = np.moveaxis(points, -1, 0)
    facing = ramp(-22, 22, z)
    colours = blended(palette.COAT, palette.RUSSET, 0.5 * ramp(55, 125, y) + 0.3 * ramp(20, -70, z))
    colours = blended(colours, palette.RUSSET, 0.35 * ramp(1.45, 1.0, from_the_eye(x, y)) * facing)
    bib = 8 + 5 * bell(x, 0, 14) - 50 * ramp(76, 160, np.abs(x))
    colours = blended(colours, palette.CREAM, ramp(7, -7, y - bib) * facing)
    return blended(colours, palette.ROSE, 0.7 * _cheeks(points))


def face_detail(points: Array, dials: Dials) -> tuple[Array, Array, Array, Array]:
    """How hidden, flushed, pale and queasy the felt is."""
    facing = ramp(-40, 40, points[..., 2])
    flushed = dials["blush"] * (0.4 * facing + 0.42 * _cheeks(points))
    sickly = dials["queasy"] * facing * ramp(110, -20, points[..., 1])
    return _shade(points, dials), flushed, dials["pallor"] * facing, sickly


def swelling(points: Array, dials: Dials) -> Array:
    """How far the cheeks and a sneer bring the face forward. The lids rise by as much."""
    x, y, z = np.moveaxis(points, -1, 0)
    cheeks = dials.across("cheek", x / 30) * ramp(1, 0, np.hypot((np.abs(x) - 66) / 56, (y + 24) / 40))
    return np.asarray(
        (cheeks + dials.across("sneer", x / 12) * 0.4 * bell(x, 0, 24) * bell(y, -22, 14)) * ramp(0, 40, z)
    )


def lip(dials: Dials, along: Array, *, upper: bool) -> Array:
    """Points on a lip, from -1 at the right corner to 1 at the left."""
    half = np.flatnonzero(_RISE >= 0 if upper else _RISE <= 0)
    half = half[np.argsort(_ALONG[half])]
    return np.stack([np.interp(along, _ALONG[half], each) for each in outside(dials)[0, half].T], axis=-1)


@lru_cache(256)
def outside(dials: Dials) -> Array:
    """(ring, column, 3)."""
    far = ramp(0, 70, _RINGS)
    heading = unit(vectors(_ALONG * (0.45 + 0.55 * far), _RISE, 0))[..., :2]
    chart = _RINGS[..., None] * heading + vectors(_HALF_MOUTH * _ALONG * (1 - _RINGS / _NAPE), 0, 0)[..., :2]
    slide, drop = _lip_motion(dials)
    points = charted(chart + _spread(slide) * ramp(62, 0, _RINGS)[..., None])
    x, y, z = np.moveaxis(points, -1, 0)

    near = bell(_RINGS, 0, 17)
    upper = ramp(-0.25, 0.25, _RISE)
    pout = (dials["upper_out"] * upper + dials["lower_out"] * (1 - upper)) * near * (0.35 + 0.65 * _RISE**2)
    roll = _LIP_RADIUS - np.sqrt(_LIP_RADIUS**2 - np.maximum(_LIP_RADIUS - _RINGS, 0) ** 2)
    swell = dials["puff"] * bell(np.abs(x), 84, 36) * bell(y, -52, 28)
    swell = swell - dials.across("dimple", x / 30) * bell(_RINGS, 5, 10) * ramp(0.8, 1, np.abs(_ALONG))
    forward = pout + swelling(points, dials)
    points = points + unit(points - THROAT) * (swell * ramp(-30, 30, z) - roll)[..., None] + vectors(0, 0, forward)

    chin = ramp(-20, -88, y) * ramp(-45, 45, z) * (0.72 + 0.28 * bell(x, 0, 75))
    jaw = _spread(drop[:, None])[..., 0]
    jaw = jaw + (chin - jaw) * ramp(0, 50, _RINGS)
    moved = jaw[..., None] * (0, -dials["jaw"], 0.05 * dials["jaw"])
    moved = moved + (chin * ramp(-20, 45, _RINGS))[..., None] * (dials["jaw_left"], 0, dials["jaw_forward"])
    # Under the eyes the felt slides over the skull, or the jaw would pull it from beneath the lids.
    moved[..., 2] += (front(x, y + moved[..., 1]) - front(x, y)) * ramp(-52, -34, y) * ramp(30, 55, z)
    return stretched(points + moved, dials)


def _lip_motion(dials: Dials) -> tuple[Array, Array]:
    """How the lips slide over the face, and their share in the jaw's drop. Only openers part them."""

    def dial(name: str) -> Array:
        return dials.across(name, _ALONG / 0.7)

    above, below, square = np.maximum(_RISE, 0), np.maximum(-_RISE, 0), _ALONG**2
    up = (7 + dial("corner")) * (square - 0.22) + dial("lift") * (1 - square) + dial("tilt") * square**2
    up += dial("upper") * above + dial("snarl") * above**0.6 * (0.45 + 0.75 * bell(np.abs(_ALONG), 0.62, 0.36))
    up -= dial("lower") * below + dial("square") * below**0.55 * (0.55 + 0.75 * square)
    drop = 0.3 * (1 - above) + 0.7 * below
    return np.column_stack([dial("wide") * _ALONG + dials["shift"], up]), drop + dials["seal"] * (0.3 - drop)


def _spread(values: Array) -> Array:
    """(ring, column, ...): what the lips do, ever smoother away from them."""
    waves = np.fft.rfft(values, axis=0)
    fading = np.exp(-np.square(np.arange(len(waves))) * (_RINGS / 150) ** 1.5)
    return np.fft.irfft(waves * fading[..., None], COLUMNS, axis=1)


def _inside(lips: Array) -> Array:
    depth, apart, share = _INSIDE.T[..., None, None]
    points = lips.mean(axis=0) + (lips - lips.mean(axis=0)) * share
    return np.asarray(points + unit(THROAT - points) * depth + vectors(0.4 * _ALONG, _RISE, 0) * apart)


def _cheeks(points: Array) -> Array:
    x, y, z = np.moveaxis(points, -1, 0)
    return np.asarray(ramp(1.25, 0.3, np.hypot((np.abs(x) - 88) / 26, (y + 35) / 20)) * (z > 0))


def _shade(points: Array, dials: Dials) -> Array:
    """How much of the room is hidden: beside the eyes, under the brows and the nose, and towards the neck."""
    x, y, z = np.moveaxis(points, -1, 0)
    brows = np.vstack([brow_line(dials, side) for side in SIDES.values()]) - (0, 4, 0)
    to_brow = np.linalg.norm(points[..., None, :2] - brows[:, :2], axis=-1).min(axis=-1)
    nose = nose_centre(dials)
    hidden = 0.28 * ramp(1.45, 0.95, from_the_eye(x, y)) * ramp(-12, 20, y) + 0.3 * ramp(17, 4, to_brow)
    hidden += 0.45 * ramp(1.5, 0.6, np.hypot(x / 19, (y - nose[1] + 4) / 13))
    return np.asarray(hidden * (z > 0) + 0.4 * ramp(80, 35, np.hypot(x, z + 12)) * (y < 0))
