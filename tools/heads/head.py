"""One character's resting skin, and what a shape may change."""

from dataclasses import dataclass, field, fields
from typing import Self

import numpy as np

from tools.heads.cast import Look
from tools.heads.face.modelling import modelled
from tools.heads.face.proportions import stylised
from tools.heads.mesh import Array, ramp, unit, vertex_normals
from tools.heads.source import Source
from tools.heads.template import Template, neckline

SIDES = {"Left": 1, "Right": -1}
_LID_THICKNESS = 1.3


class Head:
    def __init__(self, source: Source, template: Template, look: Look) -> None:
        self.source, self.template, self.look = source, template, look
        self.body = stylised(source, look)
        self.skin = modelled(template.subdivided(self.body), template, look)
        # Skin under the shirt sinks out of its way.
        self.skin -= (
            vertex_normals(self.skin, template.triangles) * 7 * ramp(-3, -14, neckline(template.points))[:, None]
        )
        self._eye = self.body[source.members("joint-l-eye")].mean(axis=0)
        reach = np.linalg.norm(self.from_eye(self.skin), axis=1)
        lid_front = (template.eye_ring == 4) & (np.abs(template.across - 31) < 7)
        self.eye_radius = float(np.quantile(reach[lid_front], 0.2)) - _LID_THICKNESS
        # Identity targets leave some lids inside the eyeball.
        sunk = np.maximum(self.eye_radius + _LID_THICKNESS * ramp(1, 4, template.eye_ring) - reach, 0)
        self.skin += unit(self.from_eye(self.skin)) * (sunk * (template.eye_ring >= 1.5))[:, None]

    def eye_centre(self, side: int | Array) -> Array:
        centre: Array = self._eye * np.stack(np.broadcast_arrays(side, 1, 1), axis=-1)
        return centre

    def from_eye(self, points: Array) -> Array:
        """Each point as seen from the centre of the nearer eyeball."""
        relative: Array = points - self.eye_centre(np.where(points[..., 0] < 0, -1, 1))
        return relative


def _nothing() -> Array:
    return np.zeros(1)


@dataclass(frozen=True)
class Change:
    """A departure from rest. Changes add, and the parts of the head follow from the sum."""

    skin: Array = field(default_factory=_nothing)  # (vertex, 3)
    wrinkles: Array = field(default_factory=_nothing)  # (vertex, map)
    jaw: Array = field(default_factory=_nothing)  # (3, 4): what it adds to the identity transform
    tongue: Array = field(default_factory=_nothing)  # how far it is stuck out, from 0 to 1
    gaze: Array = field(default_factory=_nothing)  # (eye, 2): radians to its left, and up

    def __add__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    def __mul__(self, factor: float) -> Self:
        return type(self)(*(getattr(self, each.name) * factor for each in fields(self)))

    def masked(self, share: Array) -> Self:
        return type(self)(self.skin * share[:, None], self.wrinkles * share[:, None])


def wrinkling(a: Array | float = 0.0, b: Array | float = 0.0) -> Array:
    return np.stack(np.broadcast_arrays(a, b), axis=-1)


def by_side(template: Template, name: str, change: Change, blend: float = 10) -> dict[str, Change]:
    """Splits a symmetric change into halves that add up to it. `*` in the name takes the side."""
    return {
        name.replace("*", side): change.masked(ramp(-blend, blend, template.x * sign)) for side, sign in SIDES.items()
    }
