"""A character as plain arrays: world space, Y up, facing +Z, with its left at +X."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats

Indices = NDArray[np.intp]
Shading = Literal["plain", "unlit", "skin", "eye", "mouth", "hair"]
TextureRole = Literal["colour", "normal", "wrinkles_a", "wrinkles_b"]


@dataclass(frozen=True, eq=False)
class Material:
    colour: tuple[float, ...] = (1, 1, 1, 1)
    roughness: float = 0.6
    shading: Shading = "plain"
    alpha: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    cutoff: float = 0.5
    double_sided: bool = False
    textures: dict[TextureRole, bytes] = field(default_factory=dict)  # PNG, JPEG or WebP files


@dataclass(frozen=True, eq=False)
class Part:
    triangles: Indices
    material: Material


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    vertices: Indices
    offsets: Floats  # (moved vertex, 3)
    detail: Floats | None = None  # (moved vertex, 4)
    resting_weight: float = 0.0


@dataclass(frozen=True, eq=False, repr=False)
class Rig:
    positions: Floats
    normals: Floats  # zero where the file gives none
    uvs: Floats
    colours: Floats
    detail: Floats  # four numbers per vertex for the shading, which shapes move too; see docs/heads.md
    parts: tuple[Part, ...]
    shapes: tuple[Shape, ...]

    @property
    def shape_names(self) -> tuple[str, ...]:
        return tuple(shape.name for shape in self.shapes)

    def posed(self, weights: Floats) -> Floats:
        positions = self.positions.copy()
        for shape, weight in zip(self.shapes, weights, strict=True):
            if weight:
                positions[shape.vertices] += weight * shape.offsets
        return positions

    def face_bounds(self) -> tuple[Floats, Floats]:
        """The corners of the box round what the shapes clearly move, which on any character is the face."""
        reach = np.zeros(len(self.positions), np.float32)
        for shape in self.shapes:
            reach[shape.vertices] = np.maximum(reach[shape.vertices], np.linalg.norm(shape.offsets, axis=1))
        moving = self.positions[reach >= 0.15 * np.quantile(reach[reach > 0], 0.98)]
        return moving.min(axis=0), moving.max(axis=0)
