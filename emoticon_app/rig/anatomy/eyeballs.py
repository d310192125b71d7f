"""Eyeballs that no bone holds, and how far an eye that is not a ball can turn."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import PUPIL_DISTANCE, Face, squared_lengths
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.structure.armature import Mask

_MOST_BALLS_TRIED = 12
_LEAST_REACH = np.radians(5)


def find_eyeball(
    positions: Floats, face: Face, pieces: Pieces, side: int, blinking: Mask
) -> tuple[Mask, Floats] | None:
    """Its vertices and its centre. It is a round piece behind the lids, with whatever lies on or in it."""
    assert face.eyes is not None
    lids, extents = face.localised(face.eyes[side]), pieces.high - pieces.low
    # The lids of a bulging eye lie at its top, far from its centre.
    near = np.abs((pieces.low + pieces.high) / 2 - lids) < np.maximum((0.015, 0.015, 0.035), (0, 0.6, 0) * extents)
    loose = near.all(axis=1) & (extents.max(axis=1) < 1.1 * PUPIL_DISTANCE) & (pieces.mean(blinking) < 0.2)
    for piece in sorted(np.flatnonzero(loose), key=lambda each: -extents[each].prod())[:_MOST_BALLS_TRIED]:
        points = (positions[pieces.of_vertex == piece] - face.middle) / face.scale[0]
        fit = np.linalg.lstsq(np.column_stack([2 * points, np.ones(len(points))]), squared_lengths(points))[0]
        radii = np.sqrt(squared_lengths(points - fit[:3]))
        radius = float(radii.mean())
        if len(points) > 11 and radii.std() < 0.1 * radius and 0.005 < radius < 0.75 * np.ptp(points[:, 0]):
            centre = (face.middle + face.scale[0] * fit[:3]).astype(np.float32)
            outside = squared_lengths((positions - centre) / face.scale[0]) > (1.3 * radius) ** 2
            # A tear line or a shadow lies on the ball as well, but around its middle and not over it.
            off_axis = np.abs((pieces.low + pieces.high) / 2 - face.localised(centre))[:, :2].max(axis=1)
            return (loose & ~pieces.any(outside) & (off_axis < 0.25 * radius))[pieces.of_vertex], centre
    return None


def reach_of(points: Floats, pivot: Floats) -> float:
    """Radians. An iris on a long lever leaves the eye's opening once it has moved by about its own radius."""
    if not len(points):
        return np.pi
    rays = points - pivot
    return float(max(1.1 * np.ptp(np.arctan2(rays[:, 0], rays[:, 2])) / 2, _LEAST_REACH))
