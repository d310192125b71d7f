"""From the joints' yaw, pitch and roll to curves in each bone's own axes and rotation mode."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from mathutils import Matrix

from .actions import Channel
from .curves import Curve, Doubles, derived
from .reading import Shot
from .skeleton import PARENTS, carrier_of, character_axes

_TURNS, _SHIFTS = ("yaw", "pitch", "roll"), ("left", "up", "forward")
_RADIANS, _WIDTHS = np.radians(0.05), 0.0005  # what the change of axes may add to the file's error


def bone_channels(armature: Any, bones: Mapping[str, Any], shot: Shot) -> list[Channel]:
    body, channels = _Body(armature, bones), []
    for joint, bone in bones.items():
        # A bone makes up the difference between its joint and the one that carries it. So a head without a neck
        # turns for both, and shoulders that hang from the neck stay where they are.
        carrier = carrier_of(joint, bones)
        joints = set(_line(joint)) ^ set(_line(carrier))
        turns = {name: curve for name, curve in shot.degrees.items() if name.rpartition(".")[0] in joints}
        held_back = joint.startswith("shoulder") and carrier
        lowest = joint == ("neck" if "neck" in bones else "head")
        shifts = shot.shifts if (lowest or held_back) and body.width else {}
        if turns and bone.rotation_mode != "AXIS_ANGLE":
            quaternion = bone.rotation_mode == "QUATERNION"
            convert = partial(body.rotations, joint, carrier, list(turns))
            curves = derived(list(turns.values()), convert, _RADIANS / (1 + quaternion), shot.fps)
            channels += _channels(bone, "rotation_quaternion" if quaternion else "rotation_euler", curves)
        moving = {**shifts, **(turns if held_back else {})}
        if moving and not bone.bone.use_connect:
            convert, error = partial(body.locations, joint, carrier, list(moving)), _WIDTHS * body.size
            curves = derived(list(moving.values()), convert, error, shot.fps)
            if any(np.abs(each.keys[:, 1]).max() > error for each in curves):
                channels += _channels(bone, "location", curves)
    return channels


def _channels(bone: Any, attribute: str, curves: list[Curve]) -> list[Channel]:
    return [Channel(bone.path_from_id(attribute), index, bone.name, curve) for index, curve in enumerate(curves)]


def _line(joint: str | None) -> list[str]:
    """From the body down to this joint."""
    return [*_line(PARENTS[joint]), joint] if joint else []


class _Body:
    def __init__(self, armature: Any, bones: Mapping[str, Any]) -> None:
        self._bones, self._axes = bones, character_axes(armature, bones)
        self._pivots = {joint: np.array(bone.bone.head_local) for joint, bone in bones.items()}
        arms = [self._pivots[joint] for joint in ("arm.left", "arm.right") if joint in bones]
        self.width = abs(float((arms[0] - arms[1]) @ self._axes[:, 0])) if len(arms) == 2 else 0.0
        self.size = self.width or max(bone.length for bone in armature.data.bones)

    def rotations(self, joint: str, carrier: str | None, names: list[str], values: Doubles) -> Doubles:
        mode = self._bones[joint].rotation_mode
        turns = map(Matrix, self._local(joint, carrier, names, values)[:, :3, :3].tolist())
        return np.array(
            [each.to_quaternion() if mode == "QUATERNION" else each.to_euler(mode) for each in turns], float
        )

    def locations(self, joint: str, carrier: str | None, names: list[str], values: Doubles) -> Doubles:
        return self._local(joint, carrier, names, values)[:, :3, 3]

    def _local(self, joint: str, carrier: str | None, names: list[str], values: Doubles) -> Doubles:
        rest, columns = np.array(self._bones[joint].bone.matrix_local), dict(zip(names, values.T, strict=True))
        own, carried = (self._move(each, columns, len(values)) for each in (joint, carrier))
        return np.asarray(np.linalg.solve(carried @ rest, own @ rest))

    def _move(self, joint: str | None, columns: Mapping[str, Doubles], count: int) -> Doubles:
        """(time, 4, 4): where the joint takes what hangs from it, in the armature's space."""
        whole, pivot = np.tile(np.eye(4), (count, 1, 1)), np.zeros(3)
        for each in reversed(_line(joint)):
            yaw, pitch, roll, *shift = (columns.get(f"{each}.{way}", np.zeros(count)) for way in (*_TURNS, *_SHIFTS))
            turn = self._axes @ _about(1, yaw) @ _about(0, -pitch) @ _about(2, -roll) @ self._axes.T
            move, pivot = np.tile(np.eye(4), (count, 1, 1)), self._pivots.get(each, pivot)
            move[:, :3, :3] = turn
            move[:, :3, 3] = pivot - turn @ pivot + self.width * np.column_stack(shift) @ self._axes.T
            whole = move @ whole
        return whole


def _about(axis: int, degrees: Doubles) -> Doubles:
    turns, one, other = np.tile(np.eye(3), (len(degrees), 1, 1)), (axis + 1) % 3, (axis + 2) % 3
    turns[:, one, one] = turns[:, other, other] = np.cos(np.radians(degrees))
    turns[:, other, one] = np.sin(np.radians(degrees))
    turns[:, one, other] = -turns[:, other, one]
    return turns
