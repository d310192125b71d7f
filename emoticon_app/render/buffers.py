"""One rig's vertices in one OpenGL context."""

from collections.abc import Callable
from typing import Any, NamedTuple

import moderngl
import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.render.morph import Morpher
from emoticon_app.rig.structure.model import Indices, RigPose
from emoticon_app.rig.structure.skeleton import JOINTS


class Layout(NamedTuple):
    attributes: list[tuple[Any, ...]]
    joints: tuple[str, ...]


class Buffers:
    def __init__(self, context: moderngl.Context, morpher: Morpher, own: Callable[[Any], Any]) -> None:
        """`own` is given each buffer, to release it. Kept, it would tie a rig's arrays into a cycle."""
        self._morpher, rig = morpher, morpher.rig
        self._weights, self._draft = np.zeros(len(rig.shapes), np.float32), False
        self._moving = own(context.buffer(morpher.resting(), dynamic=True))
        fixed = np.hstack([rig.uvs, rig.colours, rig.skeleton.weights])
        if morpher.chart:
            fixed[morpher.chart[0], 2:5] = morpher.chart[1]
        self._fixed = own(context.buffer(fixed[morpher.order]))
        self._skeleton = rig.skeleton.shouldered or rig.skeleton
        shoulders = self._skeleton.weights[:, len(JOINTS) :]
        self._on_shoulders = np.asarray(shoulders.any(axis=1))
        self._shoulders = own(context.buffer(shoulders[morpher.order].tobytes())) if shoulders.size else None
        self._more_uvs = None if (more := self._further_uvs()) is None else own(context.buffer(more))

    def pose(self, rig_pose: RigPose, *, draft: bool) -> Floats:
        """Blends the shapes, and returns each joint's move, less the identity."""
        if not np.array_equal(rig_pose.weights, self._weights) or draft != self._draft:
            self._moving.write(self._morpher.blend(rig_pose.weights, draft=draft))
            self._weights, self._draft = rig_pose.weights.copy(), draft
        return self._skeleton.moves(rig_pose.turns, rig_pose.shoulders) - np.eye(3, 4, dtype=np.float32)

    def corners(self, triangles: Indices) -> bytes:
        """For an index buffer, which cannot be empty."""
        return self._morpher.place[triangles].astype(np.uint32).tobytes() or bytes(12)

    def layout(self, triangles: Indices, *, more_uvs: bool = False) -> Layout:
        """What these triangles need."""
        attributes: list[tuple[Any, ...]] = [
            (self._moving, "3f 3f 4f", "in_position", "in_normal", "in_detail"),
            (self._fixed, "2f 4f 2f 3f", "in_uv", "in_colour", "in_spine", "in_face"),
        ]
        if self._more_uvs and more_uvs:
            sets = self._more_uvs.size // len(self._morpher.order) // 8
            attributes.append((self._more_uvs, " ".join(["2f"] * sets), *(f"in_uv{each + 1}" for each in range(sets))))
        if self._shoulders and self._on_shoulders[triangles].any():
            return Layout([*attributes, (self._shoulders, "4f", "in_shoulders")], self._skeleton.joints)
        return Layout(attributes, self._morpher.rig.skeleton.joints)

    def _further_uvs(self) -> Floats | None:
        rig = self._morpher.rig
        stated = [(part.triangles, part.more_uvs) for part in rig.parts if part.more_uvs is not None]
        if not stated:
            return None
        rows = np.zeros((len(rig.positions), max(uvs.shape[2] for _, uvs in stated)), np.float32)
        for triangles, uvs in stated:
            rows[self._morpher.place[triangles], : uvs.shape[2]] = uvs
        return rows
