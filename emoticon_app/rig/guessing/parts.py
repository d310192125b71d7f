"""Whole emotions whose brows, eyes and mouth are also shapes of their own, as on a VRoid avatar."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from emoticon_app.rig.guessing.pictures import ROWS
from emoticon_app.rig.guessing.survey import Survey
from emoticon_app.rig.structure.model import Rig
from emoticon_app.rig.structure.overlap import Overlap

_REGIONS, _MOUTH = ("BRW", "EYE", "MTH"), 2
_VROID = {"happy": "Joy", "relaxed": "Fun", "angry": "Angry", "sad": "Sorrow", "surprised": "Surprised"}
# As assets/shapes/vroid.toml spells them, each with its whole.
PART_OF = {f"Fcl_{region}_{word}": whole for whole, word in _VROID.items() for region in _REGIONS}
_MOST_MISFIT = 0.15
_ABOVE_THE_LIDS = 0.15


def in_parts(rig: Rig, survey: Survey, wholes: Mapping[int, str], free: Collection[int]) -> dict[int, str]:
    """By the survey's rows. A whole that its parts add up to is traded for them, since they make more feelings."""
    low = np.square(survey.subject.pictures).sum(axis=(1, 3)) @ np.sign(survey.face.mouth_top - ROWS) > 0
    heights = survey.frame.of(np.array([each.shares @ each.positions for each in survey.movements]))[:, 1]
    spare = [row for row in free if row not in wholes and abs(survey.subject.sides[row]) < 0.8]
    overlap, places = Overlap(rig.shapes), np.arange(len(rig.shapes))
    found = dict(wholes)
    for whole, feeling in wholes.items():
        left = overlap.motion(places == survey.shapes[whole]).astype(np.float64)
        size, chosen = np.linalg.norm(left), dict[int, int]()
        # Twice, since each is chosen against what the others leave.
        for slot in (_MOUTH, 0, 1) * 2:
            if slot in chosen:
                left += overlap.motion(places == survey.shapes[chosen.pop(slot)])
            could_be = (row for row in spare if low[row] == (slot == _MOUTH) and row not in chosen.values())
            gain, best = max(((_gain(rig, survey.shapes[row], left), row) for row in could_be), default=(0, 0))
            if gain > 0:
                chosen[slot] = best
                left -= overlap.motion(places == survey.shapes[best])
        mouth, upper = chosen.pop(_MOUTH, None), sorted(chosen.values(), key=lambda row: -heights[row])
        has_brows = len(upper) > 1 or any(heights[row] > survey.face.eye_y + _ABOVE_THE_LIDS for row in upper)
        if mouth is not None and has_brows and np.linalg.norm(left) <= _MOST_MISFIT * size:
            del found[whole]
            parts = dict(zip(upper, _REGIONS, strict=False)) | {mouth: _REGIONS[_MOUTH]}
            found |= {row: f"Fcl_{region}_{_VROID[feeling]}" for row, region in parts.items()}
            spare = [row for row in spare if row not in found]
    return found


def _gain(rig: Rig, place: int, left: NDArray[np.float64]) -> float:
    """How much less of the squared movement is left without this shape."""
    shape = rig.shapes[place]
    return float(np.vdot(2 * left[shape.vertices] - shape.offsets, shape.offsets))
