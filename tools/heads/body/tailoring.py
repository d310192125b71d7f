"""Cuts the parts of a garment on the form."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from tools.heads.body.form import OUTER, Form
from tools.heads.mesh import Array, ramp, turned, unit, vectors

Place = tuple[float, float, float]  # on the form: bearing, down and lift
Opening = list[tuple[float, float]]  # the bearing of a front edge, at some lengths down


def _rows(length: float) -> Array:
    """Lengths down a jacket. What lies on it uses the same, or the two would cut through each other."""
    hem = length - np.array([44, 4, 0])
    return np.array([-2, 10, 24, 40, 57, 74, 92, 112, 134, 158, 184, *np.linspace(214, length - 56, 6), *hem])


def jacket(form: Form, opening: Opening, hem: float, band: float = 0, flare: float = 0) -> Array:
    """Its front edges turn in to show their thickness, and its hem closes the trunk. A band gathers the hem.

    The edges of an open front stand off the body by `flare`.
    """
    down = _rows(form.length + hem)
    gap = np.interp(down, *np.transpose(opening))[:, None]
    bearing = gap + (360 - 2 * gap) * np.array([0, *np.linspace(0, 1, 39), 1])
    lift = np.full(bearing.shape, OUTER)
    lift += flare * ramp(30, 130, down)[:, None] * ramp(60, 0, 180 - np.abs(bearing - 180) - gap)
    lift[-4] += band
    lift[-1] -= 4
    lift[:, [0, -1]] = 0
    grid = form.at(bearing, down[:, None], lift)
    return np.vstack([grid, grid[-1:] * 0 + grid[-1].mean(axis=0) + np.array([0, 25, 0])])


def undershirt(form: Form, length: float) -> Array:
    """Only as much as an open front shows."""
    down = 2 + np.linspace(0, 1, 12) ** 1.5 * length
    return form.at(np.linspace(-1, 1, 11) * np.interp(down, (0, 150), (75, 52))[:, None], down[:, None], 1.2)


def neckband(form: Form, top: float) -> Array:
    down, lift = np.array([(top + 2, -5), (top - 1, 2.5), (top + 2, 5), (11, 4.2), (12, 0)]).T[..., None]
    return form.at(np.linspace(-180, 180, 31), down, lift)


def collar(form: Form, sections: list[tuple[Place, Place, Place]], thickness: float, count: int = 19) -> Array:
    """Each section, from the left end to the nape, gives its foot, the top of its roll, and its outer edge."""
    half = PchipInterpolator(np.linspace(0, 1, len(sections)), sections)(np.linspace(0, 1, count))
    places = np.vstack([half, half[-2::-1] * (-1, 1, 1)]).transpose(1, 2, 0)
    foot, roll, edge = (form.at(*each) for each in places)
    _, out, off = (form.at(bearing, down, lift + 1) - form.at(bearing, down, lift) for bearing, down, lift in places)
    up, half_thick = unit(roll - (foot + edge) / 2), thickness / 2
    fall = unit(edge - roll)
    grid = np.stack(
        [
            foot,
            roll - (out + up) * half_thick,
            roll + (0.6 * up - 0.2 * out) * half_thick,
            roll + (out + fall * 0.6) * half_thick,
            (roll + edge) / 2 + (out + off) * 0.7 * half_thick,
            edge + (off * 0.7 - fall) * half_thick,
            edge,
            edge - off * 5 - fall * 4,
        ]
    )
    # The ends are pressed shut.
    inside = (grid[:1] + grid[2:3] + grid[-1:]) / 3
    return np.concatenate([(grid + inside)[:, :1] / 2, grid, (grid + inside)[:, -1:] / 2], axis=1)


def placket(form: Form, start: float, hem: float, half_width: float) -> Array:
    rows = _rows(form.length + hem)
    down = rows[rows >= start][:-1, None]
    across, lift = np.array([-1, -0.9, 0.9, 1]) * half_width, OUTER + np.array([-2, 1.8, 1.8, -2])
    per_degree = np.linalg.norm(form.at(1, down, 0) - form.at(0, down, 0), axis=-1)
    return form.at(across / per_degree, down, lift)


def button(form: Form, place: Place, radius: float) -> Array:
    turn = np.linspace(0, 2 * np.pi, 11)
    reach, height = np.array([(0, 1.2), (0.8, 2), (1, -1.5)]).T[..., None]
    disc = vectors(radius * reach * np.cos(turn), radius * reach * np.sin(turn), height)
    _, up, forward = form.at(*place[:2], place[2] + 1) - form.at(*place)
    placed: Array = form.at(*place) + turned(disc, 0, -np.arctan2(up, forward))
    return placed
