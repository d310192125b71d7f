"""The five joints that a performance turns, whether they are the rig's own bones or a neck that we give it."""

from dataclasses import dataclass, field

import numpy as np

from emoticon_app.channels.names import Floats

JOINTS = ("neck", "head", "jaw", "eye.left", "eye.right")
PARENTS = (-1, 0, 1, 1, 1)
STILL: Floats = np.tile(np.eye(3, dtype=np.float32), (len(JOINTS), 1, 1))


@dataclass(frozen=True, eq=False)
class Skeleton:
    pivots: Floats  # (joint, 3)
    weights: Floats  # (vertex, joint); what is left of 1 stays still
    joints: tuple[str, ...]  # those that it has
    nodes: dict[str, int] = field(default_factory=dict)  # their nodes in the file; none for a neck of ours

    def moves(self, turns: Floats) -> Floats:
        """(joint, 3, 4): where each joint takes its vertices, from each one's turn against its parent."""
        moves = np.tile(np.eye(4, dtype=np.float32), (len(JOINTS) + 1, 1, 1))
        moves[:-1, :3, :3] = turns
        moves[:-1, :3, 3] = self.pivots - (turns @ self.pivots[..., None])[..., 0]
        for joint, parent in enumerate(PARENTS):
            moves[joint] = moves[parent] @ moves[joint]
        return moves[:-1, :3]

    def bent(self, positions: Floats, turns: Floats) -> Floats:
        moves = self.moves(turns)
        each = positions @ moves[:, :, :3].transpose(0, 2, 1) + moves[:, None, :, 3] - positions
        bent: Floats = positions + np.einsum("vj,jvc->vc", self.weights, each)
        return bent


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
    from scipy.spatial.transform import Rotation  # slow to import

    found = Rotation.from_matrix(matrices).as_quat()
    found[1:] *= np.cumprod(np.where((found[1:] * found[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return np.asarray(found, np.float32)
