"""Painting on the skin: texels know where they are on the template, and a sketch is drawn from the front."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.interpolate import make_interp_spline

from tools.heads.mesh import Array, ramp
from tools.heads.template import Template

Point = tuple[float, float]
PER_MILLIMETRE = 10
_HALF_WIDTH, _TOP, _BOTTOM = 80, 90, -125


class Texels:
    def __init__(self, template: Template, size: int) -> None:
        corners = template.uvs[template.uv_triangles] * size - 0.5
        owners = Image.new("I", (size, size), -1)
        draw = ImageDraw.Draw(owners)
        for number, triangle in enumerate(corners.round().reshape(-1, 6).tolist()):
            draw.polygon(triangle, fill=number)
        owner = np.asarray(owners)
        # Empty texels copy the nearest painted one, so that filtering never fetches a foreign colour.
        row, column = ndimage.distance_transform_edt(owner < 0, return_distances=False, return_indices=True)
        owner = owner[row, column]
        to_shares = np.linalg.pinv(np.concatenate([corners, np.ones((len(corners), 3, 1))], axis=2))
        shares = np.einsum("hwi,hwij->hwj", np.dstack([column, row, np.ones_like(row)]), to_shares[owner]).clip(
            -0.5, 1.5
        )
        self._shares = (shares / shares.sum(axis=2, keepdims=True)).astype(np.float32)
        self._vertices = template.triangles[owner].astype(np.int32)
        self.x, self.y, self.z = (self.of(axis) for axis in template.points.T)
        self.across = np.abs(self.x)
        self._facing = self.of(ramp(-45, -25, template.z) * (template.mouth_ring > 0))

    def of(self, per_vertex: Array) -> Array:
        values: Array = np.einsum("hwj,hwj->hw", per_vertex.astype(np.float32)[self._vertices], self._shares)
        return values

    def project(self, sketch: Array) -> Array:
        where = [(_TOP - self.y) * PER_MILLIMETRE, (self.x + _HALF_WIDTH) * PER_MILLIMETRE]
        values: Array = ndimage.map_coordinates(sketch, where, order=1, output=np.float32) * self._facing
        return values


class Sketch:
    """Lines on the face, seen from the front."""

    def __init__(self) -> None:
        self._image = Image.new("F", (2 * _HALF_WIDTH * PER_MILLIMETRE, (_TOP - _BOTTOM) * PER_MILLIMETRE))
        self._draw = ImageDraw.Draw(self._image)

    def line(self, points: Array, ink: Array, width: float) -> None:
        pixels = ((points * (1, -1) + (_HALF_WIDTH, _TOP)) * PER_MILLIMETRE).tolist()
        for start, end, value in zip(pixels, pixels[1:], ink.tolist(), strict=False):
            self._draw.line([*start, *end], fill=value, width=round(width * PER_MILLIMETRE))

    def blurred(self, millimetres: float) -> Array:
        values: Array = ndimage.gaussian_filter(np.asarray(self._image), millimetres * PER_MILLIMETRE)
        return values


def through(points: Sequence[Point] | Array, count: int) -> Array:
    """A smooth curve through the points."""
    spline = make_interp_spline(np.linspace(0, 1, len(points)), np.array(points), k=min(3, len(points) - 1))
    curve: Array = spline(np.linspace(0, 1, count))
    return curve
