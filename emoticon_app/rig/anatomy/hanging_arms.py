"""Tells the arms of a standing figure with no bones from the hips beside them."""

import numpy as np

from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.structure.armature import Mask

_LOWEST_FINGERTIP = -1.0


def hanging_arms(pieces: Pieces) -> Mask | None:
    """The vertices of sleeves and hands, if both arms are pieces of their own that hang from the shoulders."""
    (_, bottom, _), (_, top, _) = pieces.low.T, pieces.high.T
    arms = np.zeros(len(pieces.sizes), bool)
    for inner, outer in ((pieces.low[:, 0], pieces.high[:, 0]), (-pieces.high[:, 0], -pieces.low[:, 0])):
        aside = (inner > 0.04) & (outer > 0.16) & (outer < 0.36) & (bottom > _LOWEST_FINGERTIP)
        sleeves = aside & (top > -0.26) & (top < -0.1) & (bottom < -0.5)
        if not sleeves.any():
            return None
        arms |= sleeves | aside & (inner > 0.13) & (top < bottom[sleeves].min() + 0.05)
    return np.asarray(arms[pieces.of_vertex])
