"""Blending between neighbours on a circle, shared by the flower and the circumplex."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.easing import smoothstep

# The share of the gap beside each anchor that stays pure, so a hand can hit one emotion.
_PLATEAU = 0.12


def blend_round(degrees: ArrayLike, anchors: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equal-power weights, one per anchor angle, of which at most two neighbours are above zero."""
    between = (anchors[None, :] - anchors[:, None]) % 360
    np.fill_diagonal(between, 360)
    gap_ahead, gap_behind = between.min(axis=1), between.min(axis=0)
    past = (np.asarray(degrees, np.float64)[..., None] - anchors) % 360
    away = np.minimum(past / gap_ahead, (360 - past) / gap_behind)
    near = np.clip((1 - _PLATEAU - away) / (1 - 2 * _PLATEAU), 0, 1)
    weights: NDArray[np.float64] = np.sin(smoothstep(near) * np.pi / 2)
    return weights
