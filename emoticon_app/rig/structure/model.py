"""A character as plain arrays: world space, Y up, facing +Z, with its left at +X."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.armature import Armature
from emoticon_app.rig.structure.material import Material
from emoticon_app.rig.structure.skeleton import Skeleton

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Part:
    triangles: Indices
    material: Material
    more_uvs: Floats | None = None  # (triangle, corner, 2 for each set), for textures that lie unlike the colour's
    draft: Indices | None = None  # fewer triangles over the same vertices, for the lowest quality

    @property
    def fewest_triangles(self) -> Indices:
        return self.triangles if self.draft is None else self.draft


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
    armature: Armature
    turned: Floats = field(default_factory=lambda: np.eye(3, dtype=np.float32))  # from the file's space to ours
    eyes: Floats | None = None  # the point between them
    framing: tuple[Floats, float] | None = None
    found_framing: tuple[Floats, float, Floats] | None = None  # before any zoom or lift, with the middle of the face
    stated_portrait: Floats | None = None  # the middle and the height that its file asks for

    @property
    def shape_names(self) -> tuple[str, ...]:
        return tuple(shape.name for shape in self.shapes)

    @property
    def triangles(self) -> Indices:
        return np.concatenate([part.triangles for part in self.parts])

    def posed(self, weights: Floats) -> Floats:
        positions = self.positions.copy()
        for shape, weight in zip(self.shapes, weights, strict=True):
            if weight:
                positions[shape.vertices] += weight * shape.offsets
        return positions

    @cached_property
    def portrait(self) -> tuple[Floats, float]:
        """The middle and the height of a picture of the head."""
        low, high = self.positions.min(axis=0), self.positions.max(axis=0)
        return self.framing or ((low + high) / 2, 1.15 * float(max(high[:2] - low[:2])) or 1.0)

    @cached_property
    def breadth(self) -> float:
        return float(np.ptp(self.positions[:, 0]))

    @property
    def eye_point(self) -> Floats:
        return self.portrait[0] if self.eyes is None else self.eyes


@dataclass(frozen=True, eq=False)
class RigPose:
    """One rig in one pose."""

    weights: Floats  # (shape)
    turns: Floats  # (joint, 3, 3)
    tears: float = 0.0
    blush: float = 0.0
    shoulders: float = 0.0

    def same_as(self, other: "RigPose") -> bool:
        same_signs = (self.tears, self.blush, self.shoulders) == (other.tears, other.blush, other.shoulders)
        return same_signs and np.array_equal(self.weights, other.weights) and np.array_equal(self.turns, other.turns)
