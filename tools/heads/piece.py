"""One primitive of the finished head."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from emoticon_app.rig.structure.material import Material
from tools.heads.cast import Colour
from tools.heads.head import Change
from tools.heads.mesh import Array, Ints

# The eye and mouth shaders read distances in this unit.
DETAIL_MILLIMETRES = 50


@dataclass(frozen=True)
class Piece:
    name: str
    material: Material
    triangles: Ints
    state: Callable[[Change], Array]  # (vertex, 7): position and detail under a change
    uvs: Array | None = None
    colours: Array | None = None
    normals: Array | None = None
    landmarks: dict[str, list[int]] = field(default_factory=dict)


def still(positions: Array, detail: Array) -> Callable[[Change], Array]:
    return lambda _: np.hstack([positions, detail])


def clearances(points: Array, upper: Array, lower: Array) -> Array:
    """How far each point lies below one contour and above another, seen from the front."""
    top, bottom = (np.interp(points[:, 0], *edge[np.argsort(edge[:, 0]), :2].T) for edge in (upper, lower))
    return np.column_stack([top - points[:, 1], points[:, 1] - bottom]) / DETAIL_MILLIMETRES


def linear(colour: Colour) -> Array:
    return np.array([(channel / 255) ** 2.2 for channel in colour])


def encoded(pixels: Array, kind: str) -> bytes:
    """An image file from values between 0 and 1."""
    file = io.BytesIO()
    image = Image.fromarray((np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8))
    image.save(file, kind, **({"quality": 90, "subsampling": 0} if kind == "JPEG" else {}))
    return file.getvalue()
