"""The joints that a performance turns, whether they are the rig's own bones or ones that we give it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats

JOINTS = ("neck", "head", "jaw", "eye.left", "eye.right")
SHOULDER_JOINTS = ("shoulder.left", "shoulder.right", "arm.left", "arm.right")
NECK_SHARE = 0.4  # of the head's turn
ALL_JOINTS = (*JOINTS, *SHOULDER_JOINTS)
PARENTS = (-1, 0, 1, 1, 1, -1, -1, 5, 6)
STILL: Floats = np.tile(np.eye(3, dtype=np.float32), (len(JOINTS), 1, 1))
# Each is the factors of `shoulders` and of its square, so that a breath passes through rest without a kink.
_COLLARBONE_UP, _COLLARBONE_FORWARD = np.radians([12.5, 4]), np.radians([-4, 10])
_NECK_SHIFT = np.array([[0, 0.005, -0.035], [0, -0.037, 0.025]])  # in widths of the shoulders


@dataclass(frozen=True, eq=False)
class Skeleton:
    pivots: Floats  # (joint, 3)
    weights: Floats  # (vertex, joint); what is left of 1 stays still
    joints: tuple[str, ...]  # those that it has
    nodes: dict[str, int] = field(default_factory=dict)  # the file's own nodes for them
    # The file's nodes that move otherwise than their parents: the joint that carries the parent, and their own, or -1.
    steered: dict[int, tuple[int, int]] = field(default_factory=dict)
    ours: NDArray[np.bool_] | None = None  # the vertices whose weights are not the file's
    shouldered: "Skeleton | None" = None  # the same with `SHOULDER_JOINTS` after the five, if the rig has shoulders

    def moves(self, turns: Floats, shoulders: Floats | float = 0.0) -> Floats:
        """(..., joint, 3, 4): where each joint takes its vertices, from each one's turn against its parent."""
        moves = np.tile(np.eye(4, dtype=np.float32), (*turns.shape[:-3], len(self.pivots) + 1, 1, 1))
        moves[..., :-1, :3, :3] = turns = self.all_turns(turns, shoulders)
        moves[..., :-1, :3, 3] = self.pivots - (turns @ self.pivots[..., None])[..., 0]
        moves[..., 0, :3, 3] += self.neck_shift(shoulders)
        for joint, parent in enumerate(PARENTS[: len(self.pivots)]):
            moves[..., joint, :, :] = moves[..., parent, :, :] @ moves[..., joint, :, :]
        return moves[..., :-1, :3, :]

    def all_turns(self, turns: Floats, shoulders: Floats | float) -> Floats:
        """The five, and then any shoulders'. An arm turns back as far as its collarbone turns, and so keeps hanging."""
        if len(self.pivots) == len(JOINTS):
            return turns
        return np.concatenate([turns, _shoulder_turns(np.broadcast_to(shoulders, turns.shape[:-3]))], axis=-3)

    def neck_shift(self, shoulders: Floats | float) -> Floats:
        """The head sinks between raised shoulders, and hangs forward from slumped ones."""
        width = 0 if len(self.pivots) == len(JOINTS) else self.pivots[-2, 0] - self.pivots[-1, 0]
        return np.asarray(width * neck_shift_in_widths(shoulders), np.float32)

    def bent(self, positions: Floats, turns: Floats, shoulders: float = 0.0) -> Floats:
        moves = self.moves(turns, shoulders)
        each = positions @ moves[:, :, :3].transpose(0, 2, 1) + moves[:, None, :, 3] - positions
        bent: Floats = positions + np.einsum("vj,jvc->vc", self.weights, each)
        return bent


def neck_shift_in_widths(shoulders: Floats | float) -> Floats:
    return np.asarray(_powers(shoulders) @ _NECK_SHIFT, np.float32)


def shoulder_angles(shoulders: Floats) -> Floats:
    """(..., joint, 3): the yaw, pitch and roll of `SHOULDER_JOINTS`."""
    turns = _shoulder_turns(shoulders)
    yaw, roll = np.arctan2(turns[..., 0, 2], turns[..., 2, 2]), -np.arctan2(turns[..., 1, 0], turns[..., 1, 1])
    return np.stack([yaw, np.arcsin(turns[..., 1, 2]), roll], axis=-1)


def _shoulder_turns(shoulders: Floats) -> Floats:
    powers, sides = _powers(shoulders), np.array([-1, 1])
    forward, up = ((powers @ each)[..., None] * sides for each in (_COLLARBONE_FORWARD, _COLLARBONE_UP))
    collarbones = rotation(forward, np.zeros_like(up), up)
    return np.concatenate([collarbones, collarbones.swapaxes(-1, -2)], axis=-3)


def _powers(shoulders: Floats | float) -> Floats:
    return np.asarray(np.power.outer(shoulders, (1, 2)), np.float32)


def rotation(yaw: Floats, pitch: Floats, roll: Floats) -> Floats:
    """(..., 3, 3). Positive angles turn to the character's left, look up, and tilt to its left."""
    (cy, cp, cr), (sy, sp, sr) = np.cos([yaw, pitch, roll]), np.sin([yaw, -pitch, -roll])
    rows = [
        [cy * cr + sy * sp * sr, sy * sp * cr - cy * sr, sy * cp],
        [cp * sr, cp * cr, -sp],
        [cy * sp * sr - sy * cr, sy * sr + cy * sp * cr, cy * cp],
    ]
    return np.moveaxis(np.array(rows, np.float32), (0, 1), (-2, -1))


def quaternions(matrices: Floats) -> Floats:
    """(frame, 4) as x, y, z, w, each on the same side as the one before, so that keys interpolate the short way."""
    found = unit_quaternions(matrices)
    found[1:] *= np.cumprod(np.where((found[1:] * found[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return np.asarray(found, np.float32)


def unit_quaternions(turns: Floats) -> Floats:
    """With w never negative. SciPy's import would stall the engine, and add half to an export's time."""
    trace = np.trace(turns, axis1=1, axis2=2)
    # Four times each quaternion's product with itself, so the row with the greatest diagonal is the exactest multiple.
    outer = np.empty((len(turns), 4, 4))
    outer[:, :3, :3] = turns + turns.transpose(0, 2, 1) + (1 - trace)[:, None, None] * np.eye(3)
    outer[:, 3, :3] = outer[:, :3, 3] = turns[:, (2, 0, 1), (1, 2, 0)] - turns[:, (1, 2, 0), (2, 0, 1)]
    outer[:, 3, 3] = 1 + trace
    rows = outer[np.arange(len(turns)), outer.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return np.asarray(rows / np.copysign(np.linalg.norm(rows, axis=1), rows[:, 3])[:, None], np.float32)
