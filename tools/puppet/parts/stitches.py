"""Running stitches round the tummy and inside the ears, which follow the felt that they are sewn to."""

from collections.abc import Callable

import numpy as np

from tools.heads.mesh import Array, Ints, unit, vertex_normals
from tools.puppet import palette
from tools.puppet.dials import Dials
from tools.puppet.forms import Part, detailed
from tools.puppet.parts import body, ears

# A stitch is a low ridge: its two ends, its two sides and its top, as steps along, across and up.
_RIDGE = np.array([[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, 1]])
_FACES = np.array([[0, 2, 4], [2, 1, 4], [1, 3, 4], [3, 0, 4]])
_SIZE, _PROUD = np.array([3.4, 1.15, 0.9]), 0.5


def tummy_stitches() -> Part:
    torso, columns = body.torso(), body.TORSO[1]
    seam = (body.TUMMY_RING + 2) * columns + np.arange(columns + 1) % columns
    state, triangles = _sewn(torso, [seam], 24)
    rest = state(Dials())[:, :3]
    colours = np.broadcast_to(palette.RUSSET, rest.shape)
    return Part("tummy_stitches", "thread", triangles, colours, state, bones=body.trunk_bones(rest))


def ear_stitches() -> Part:
    rows, columns = ears.EAR
    up = np.arange(11, rows - 7) * columns
    seam = np.concatenate([up + 2, [up[-1] + columns], up[::-1] + columns - 2])
    state, triangles = _sewn(ears.ears(), [seam, seam + rows * columns], 13)
    return Part("ear_stitches", "thread", triangles, np.broadcast_to(palette.CREAM, (triangles.max() + 1, 3)), state)


def _sewn(cloth: Part, seams: list[Ints], count: int) -> tuple[Callable[[Dials], Array], Ints]:
    rest, between = cloth.state(Dials())[:, :3], []
    for seam in seams:
        run = np.cumsum(np.linalg.norm(np.diff(rest[seam], axis=0, prepend=rest[seam[:1]]), axis=1))
        step, share = np.divmod(np.interp((np.arange(count) + 0.5) / count * run[-1], run, np.arange(len(seam))), 1)
        between.append((seam[step.astype(int)], seam[step.astype(int) + 1], share[:, None]))
    before, after, shares = map(np.concatenate, zip(*between, strict=True))

    def state(dials: Dials) -> Array:
        points = cloth.state(dials)[:, :3]
        up, along = vertex_normals(points, cloth.triangles)[before], points[after] - points[before]
        axes = np.stack([unit(along), unit(np.cross(up, along)), up], axis=1)
        return detailed((points[before] + along * shares + _PROUD * up)[:, None] + (_RIDGE * _SIZE) @ axes)

    return state, (_FACES + len(_RIDGE) * np.arange(len(before))[:, None, None]).reshape(-1, 3)
