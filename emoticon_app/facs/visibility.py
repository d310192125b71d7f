"""How noticeable an action unit is, from the 7,200 ratings of Carrigan et al. 2020 (scale 1 to 9).

Each rated unit is a line, intercept + slope x activation, fitted from 0.2 upward. An unchanged face scores 1.42.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import UNITS

UNCHANGED = 1.42
RATED = {
    "au26": (4.35, 2.71),
    "au43": (3.31, 3.14),
    "au12": (1.14, 5.06),
    "au2": (0.91, 4.41),
    "au18": (0.85, 4.49),
    "au35": (0.62, 4.36),
    "au5": (0.71, 4.06),
    "au34": (0.84, 3.21),
    "au15": (0.73, 3.05),
    "au4": (0.82, 2.33),
    "au38": (1.25, 0.88),
}
# Our own choice, for units that the study left out: the rated unit that moves the same feature about as far.
_LIKE = {
    "au1": "au2", "au6": "au34", "au7": "au4", "au9": "au15", "au10": "au18", "au11": "au38", "au14": "au4",
    "au16": "au18", "au17": "au15", "au20": "au18", "au22": "au18", "au23": "au4", "au24": "au4", "au25": "au12",
    "au27": "au26", "au28": "au15",
}  # fmt: skip
_INTERCEPTS, _SLOPES = np.array([RATED[_LIKE.get(unit, unit)] for unit in UNITS]).T[..., None]
_LOWEST_RATED = 0.2
# Some lines dip below an unchanged face at 0.2, where the mean ratings are about this share of the way up.
_FAINT_SLOPE = 0.15
_PACE_SAMPLES = 32


def unit_visibility(units: NDArray[np.floating]) -> NDArray[np.float64]:
    """(..., unit, side) to the predicted rating above an unchanged face."""
    line = _INTERCEPTS + _SLOPES * np.maximum(units, _LOWEST_RATED) - UNCHANGED
    faint = _FAINT_SLOPE * (_INTERCEPTS + _SLOPES - UNCHANGED) * units
    visibility: NDArray[np.float64] = np.maximum(line * np.minimum(units / _LOWEST_RATED, 1), faint)
    return visibility


def visible_steps(path: NDArray[np.floating]) -> NDArray[np.float64]:
    """How far apart the faces of a (face, unit, side) path look. Combining the units is our heuristic."""
    change = np.diff(unit_visibility(path), axis=0)
    steps: NDArray[np.float64] = np.sqrt(np.square(change).mean(axis=2).sum(axis=1))
    return steps


def even_pace(forms: NDArray[np.floating]) -> NDArray[np.float64]:
    """For evenly spaced fader positions, where to be among the forms so that each step looks as large.

    The forms themselves stay at equal distances, so that Plutchik's names keep their places. Stored takes pass
    through this, so a change to it needs a new version of the expression table.
    """
    along, pace = np.linspace(0, 1, _PACE_SAMPLES + 1), [np.zeros(1)]
    for level, (start, end) in enumerate(pairwise(forms)):
        steps = visible_steps(start + (end - start) * along[:, None, None])
        # The floor keeps a stretch that the model cannot see from being skipped in a jump.
        seen = np.cumsum([0, *(steps + 0.1 * steps.mean() + 1e-9)])
        pace.append(level + np.interp(along[1:] * seen[-1], seen, along))
    return np.concatenate(pace)
