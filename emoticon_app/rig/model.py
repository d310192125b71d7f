"""A character as plain arrays: world space, Y up, facing +Z, with its left at +X."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.skeleton import Skeleton

MOST_TEXTURE_PIXELS = 8192 * 8192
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
    skeleton: Skeleton
    skinned: bool = False
    turned: Floats = field(default_factory=lambda: np.eye(3, dtype=np.float32))  # from the file's space to ours
    eyes: Floats | None = None  # the point between them

    @property
    def shape_names(self) -> tuple[str, ...]:
        return tuple(shape.name for shape in self.shapes)

    def posed(self, weights: Floats) -> Floats:
        positions = self.positions.copy()
        for shape, weight in zip(self.shapes, weights, strict=True):
            if weight:
                positions[shape.vertices] += weight * shape.offsets
        return positions

    @cached_property
    def moving(self) -> NDArray[np.bool_]:
        """The vertices that the shapes clearly move, which on any character are the face."""
        reach = np.zeros(len(self.positions), np.float32)
        for shape in self.shapes:
            np.maximum.at(reach, shape.vertices, np.square(shape.offsets) @ np.ones(3, np.float32))
        moving: NDArray[np.bool_] = reach >= 0.15**2 * np.quantile(reach[reach > 0] if reach.any() else reach, 0.98)
        return moving

    @cached_property
    def face_bounds(self) -> tuple[Floats, Floats]:
        return self.positions[self.moving].min(axis=0), self.positions[self.moving].max(axis=0)

    @cached_property
    def portrait(self) -> tuple[Floats, float]:
        """The middle and the height of a picture of the head."""
        low, high = self.face_bounds
        size = float(max(high[:2] - low[:2])) or 1.0
        middle, height = (low + high) / 2 + np.array([0, 0.13 * size, 0], np.float32), 1.85 * size
        on_head = self.skeleton.weights[:, 1:].sum(axis=1) > 0.5
        if self.skeleton.nodes and on_head.any():
            # A stylised head is much larger than its face. Long hair or a hat must not shrink the face, though.
            head = np.clip(self.positions[on_head], low - size, high + size)
            low, high = head.min(axis=0), head.max(axis=0)
            if self.eyes is not None:
                low[1], high[0] = max(low[1], 2 * self.eyes[1] - high[1]), low[0]
        elif self.eyes is None and np.ptp(self.positions[:, 1]) < 4 * size:
            low, high = self.positions.min(axis=0), self.positions.max(axis=0)
            return (low + high) / 2, 1.15 * float(max(high[:2] - low[:2])) or height
        else:
            return middle, height
        middle[1], height = (
            (low[1] + high[1]) / 2 - 0.05 * (high[1] - low[1]),
            1.4 * float(max(high[:2] - low[:2])) or height,
        )
        return middle, height

    @property
    def eye_point(self) -> Floats:
        return self.portrait[0] if self.eyes is None else self.eyes


@dataclass(frozen=True, eq=False)
class Figure:
    """One rig in one pose."""

    weights: Floats  # (shape)
    turns: Floats  # (joint, 3, 3)

    def same_as(self, other: "Figure") -> bool:
        return np.array_equal(self.weights, other.weights) and np.array_equal(self.turns, other.turns)
