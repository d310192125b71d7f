"""The eyes are shallow domes in the sockets. Their shading makes them round."""

import numpy as np

from tools.heads.mesh import Array, bell, ramp, vectors
from tools.heads.noise import noise
from tools.heads.piece import encoded, linear
from tools.puppet import palette
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part, around, blended, closed_grids, detailed, joined
from tools.puppet.skull import EYE_CENTRE, EYE_RADII, from_the_eye, front

_HEIGHT, _IRIS, _PICTURED = 8, 23.5, 42
_SQUINT = np.array([-3.5, 1.0])  # where the left iris rests: parallel eyes seem to look through the viewer


def dome(x: Array, y: Array) -> Array:
    return np.asarray(front(x, y) + _HEIGHT * (1 - from_the_eye(x, y) ** 2))


def lid_edges(dials: Dials, side: int, out: Array) -> tuple[Array, Array]:
    """The heights of the upper edge and the lower, at places from -1 by the nose to 1."""

    def dial(name: str) -> float:
        return dials.on(name, side)

    upper = (
        23.5
        + dial("lid")
        + (dial("lid_slant") - 1) * out
        - (1 - dial("lid_flat")) * (11 * out**2 + 9 * np.minimum(out**4, 1.5))
    )
    lower = -33 + dial("under") + (13 - dial("under_arch")) * out**2 + 6 * np.tanh(out**4)
    shut = -15 + 0.46 * dial("under") + (11 - 1.15 * dial("under_arch")) * out**2 + 0.35 * dial("lid_slant") * out
    return (
        EYE_CENTRE[1] + upper + (shut - 1.2 - upper) * dial("blink"),
        EYE_CENTRE[1] + lower + (shut + 1.2 - lower) * dial("blink"),
    )


def eyeballs() -> Part:
    rings = np.array([0, 0.15, 0.3, 0.45, 0.58, 0.68, 0.78, 0.88, 0.97, 1.06, 1.16, 1.25])[:, None, None]
    circle = vectors(np.cos(-around(32)), np.sin(-around(32)), 0)[..., :2]
    rim = ramp(0.7, 1.2, rings)
    flat = rings * circle * blended(np.full(2, EYE_RADII[0]), np.array(EYE_RADII), rim[..., 0])

    def grid(dials: Dials, side: int) -> Array:
        # The iris slides as one piece, and the white gives way.
        places = flat * (1 + dials.on("iris", side) * (1 - rim)) + _gaze(dials, side) * (1 - 0.6 * rim)
        return _on_the_eye(dials, side, places, 0)

    uvs = np.tile((0.5 + flat * (1, -1) / (2 * _PICTURED)).reshape(-1, 2), (2, 1))
    triangles = closed_grids([flat, flat])
    return Part("eyes", "eye", triangles, np.ones((len(uvs), 3)), lambda d: joined([grid(d, 1), grid(d, -1)]), uvs)


def catchlights() -> Part:
    """Sewn on, so that the eyes are alive under any light and in any program."""
    disc = np.array([0, 0.66, 1])[:, None, None] * vectors(np.cos(-around(16)), np.sin(-around(16)), 0)[..., :2]

    def state(dials: Dials) -> Array:
        spots = []
        for side in SIDES.values():
            size, wet = 1 + dials.on("iris", side), dials["wet"]
            for place, radius in (((-8.5, 8), 5.2 + 1.4 * wet), ((9, -9), 2.2 + 1.8 * wet)):
                places = (disc * radius + place) * size + 0.85 * _gaze(dials, side)
                spots.append(_on_the_eye(dials, side, places, 0.5)[:, :3])
        return detailed(np.vstack(spots))

    opacity = np.outer((1, 0.6, 1, 0.6), np.repeat((1, 0.95, 0), disc.shape[1])).ravel()
    return Part("catchlights", "light", closed_grids([disc] * 4), np.ones((len(opacity), 3)), state, opacity=opacity)


def eye_texture() -> bytes:
    x, y = np.meshgrid(*[np.linspace(-_PICTURED, _PICTURED, 512)] * 2)
    r, angle = np.hypot(x, y) / _IRIS, np.arctan2(y, x) / (2 * np.pi)
    iris = blended(linear((70, 30, 122)), linear((160, 96, 220)), ramp(-0.6, 0.8, y / _IRIS))
    iris = blended(iris, linear((240, 176, 236)), 0.45 * bell(r, 0.65, 0.16) * ramp(0, 0.6, y / _IRIS))
    iris = iris * np.exp(0.16 * noise(1, angle * 70, r * 2))[..., None]
    iris = blended(iris, palette.INK * 0.5, np.maximum(ramp(0.57, 0.53, r), 0.92 * ramp(0.78, 0.99, r)))
    return encoded(blended(palette.WHITE, iris, ramp(1.015, 0.985, r)) ** (1 / 2.2), "JPEG")


def _gaze(dials: Dials, side: int) -> Array:
    return np.asarray((_SQUINT + np.array([dials.on("look_out", side), dials.on("look_up", side)])) * (side, 1))


def _on_the_eye(dials: Dials, side: int, places: Array, height: float) -> Array:
    """Detail: the distances below the upper lid and above the lower one, where 1 is 5 cm, and from the middle."""
    x, y = side * EYE_CENTRE[0] + places[..., 0], EYE_CENTRE[1] + places[..., 1]
    upper, lower = lid_edges(dials, side, side * places[..., 0] / EYE_RADII[0])
    outward = np.hypot(*np.moveaxis(places / EYE_RADII, -1, 0))
    z = front(x, y) + _HEIGHT * (1 - outward**2) - 1.8 * ramp(0.65, 1.05, outward) + height
    z -= 1.3 * ramp(-5, -24, places[..., 1])  # room for the lower lid when a glance joins a squint
    return detailed(vectors(x, y, z), (upper - y) / 50, (y - lower) / 50, outward)
