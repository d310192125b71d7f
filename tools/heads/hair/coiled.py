"""Kofi's short twists, over tapered sides."""

import numpy as np

from tools.heads.hair.locks import Tuft, strip_uvs, wisp
from tools.heads.hair.scalp import SKULL, Scalp, above_fade, heading, into_hair
from tools.heads.mesh import Array, ramp, unit, vectors

_SPOTS, _SIDES = 520, 5  # over a whole sphere; round a twist
_ALONG, _GIRTH = np.array([0, 0.45, 0.82, 1]), np.array([1.1, 1, 0.78, 0.0])
_DEPTH = 12  # of the close hair on top


def twists(scalp: Scalp, random: np.random.Generator) -> tuple[list[Tuft], list[Tuft]]:
    """The solid tufts, and the wisps."""
    step = np.arange(_SPOTS) + 0.5
    spots = heading(step * 137.508, np.degrees(np.arcsin(1 - 2 * step / _SPOTS)))
    spots = unit(spots + random.normal(0, 0.028, spots.shape))
    solid, wisps = [_mass(scalp)], []
    for spot, fullness in zip(spots, _fullness(scalp, spots), strict=True):
        if fullness > 0.07:
            # Neighbours lean together, in clumps.
            lean = unit(spot + np.array([0, 0.3, 0.1]) + 0.35 * np.sin(7 * spot[[1, 2, 0]]) + random.normal(0, 0.3, 3))
            size = (0.5 + 0.5 * fullness) * random.uniform(0.65, 1.25)
            solid.append(_twist(random, scalp.at(spot, _DEPTH * fullness - 5), lean, spot, size))
        if fullness > (0.6 if spot[2] > 0.45 else 0.02):
            # On top the fuzz stands up to soften the outline. Lower down it lies flat, over the edge of the fade.
            lift = np.array([1 + 11 * fullness, 1.5 + 28 * fullness])
            ends = unit(spot + np.outer((0.13, -0.15), unit(np.array([0, 1, 0]) - spot * spot[1])) * (1 - fullness))
            facing = unit(spot * (1 - fullness) + np.array([random.normal(0, 0.8), 0, 1]) * fullness**2)
            wisps.append(wisp(scalp.at(ends, lift), np.stack([spot, spot]), 13, int(random.integers(4)), facing))
    return solid, wisps


def _fullness(scalp: Scalp, directions: Array) -> Array:
    """1 on top, and falling to nothing at the hairline and down the sides."""
    points = scalp.at(directions, 0)
    fullness: Array = ramp(-1, 10, into_hair(points, scalp.look)) * ramp(28, 86, above_fade(points))
    return fullness


def _mass(scalp: Scalp) -> Tuft:
    """The close hair that the twists grow from. Its rim is as dark as the painted scalp that it sinks into."""
    rim = scalp.inside_hairline(np.linspace(180, -180, 41), 5.5)
    climb = np.array([0, 0.07, 0.15, 0.25, 0.37, 0.52, 0.74, 1])[:, None, None]
    directions = unit(rim * (1 - climb) + climb * heading(180, 75))[:, ::-1]
    fullness = _fullness(scalp, directions)
    points = scalp.at(directions, ramp(0, 0.1, climb[..., 0]) * (2.5 + _DEPTH * fullness))
    flat = (directions / (1.6 + directions[..., 1:2]))[..., [0, 2]]
    return Tuft(points, unit(points - SKULL), flat * (4, 7), 0.2 + 0.3 * fullness)


def _twist(random: np.random.Generator, root: Array, axis: Array, outward: Array, size: float) -> Tuft:
    """A hook that winds either way. It is lit partly as the whole head of hair is, or it would stand out as a bead."""
    first = unit(np.cross(axis, random.normal(size=3)))
    frame = np.stack([first, np.cross(axis, first), axis])
    wind = _ALONG * random.uniform(1.8, 3.6) * random.choice((-1, 1))
    spine = root + size * vectors(3.8 * np.cos(wind), 3.8 * np.sin(wind), _ALONG * random.uniform(13, 20)) @ frame
    onward = unit(np.gradient(spine, axis=0) + 3 * size * axis)
    side = unit(np.cross(onward, first))[:, None]
    turn = np.linspace(0, 2 * np.pi, _SIDES + 1)[:, None]
    spokes = side * np.cos(turn) + np.cross(onward[:, None], side) * np.sin(turn)
    points = spine[:, None] + spokes * (8 * size * _GIRTH)[:, None, None]
    normals = unit(spokes * _GIRTH[:, None, None] + 0.4 * onward[:, None] + 0.6 * outward)
    uvs = strip_uvs(int(random.integers(4)), np.linspace(0, 1, _SIDES + 1), _ALONG * 0.3 + random.random())
    return Tuft(points, normals, uvs, (0.5 + 0.5 * _ALONG[:, None]) * random.uniform(0.75, 1) * min(size + 0.1, 1))
