"""What is remembered from one frame of a face to the next."""

import math

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.easing import smoothstep
from emoticon_app.facs.tracked_face import lip_gap
from emoticon_app.tracking.face import per_part

# At a smoothing of 1: the lag of a change as small as jitter, and the lag that stays however large the change is.
_JITTER = per_part({"head": 0.012, "eyeLook": 0.06, "eyeBlink": 0.05, "jaw": 0.015}, 0.03)
_SMALL_LAG = 0.24
_LEAST_LAG = per_part({"head": 0.06, "eyeBlink": 0.0, "brow": 0.04}, 0.015)

_TALK_GAP, _TALK_MEMORY = 0.025, 0.15
_TALK_HOLD, _TALK_RISE, _TALK_FALL = 0.7, 0.08, 0.5


def steadied(before: Floats, face: Floats, seconds: float, smoothing: float) -> Floats:
    """A small change is followed slowly and a large one at once, so that jitter goes and a blink stays."""
    if not smoothing:
        return face
    change = face - before
    lag = smoothing * (_LEAST_LAG + _SMALL_LAG / (1 + (change / _JITTER) ** 2))
    steady: Floats = face - change * np.exp(-seconds / lag)
    return steady


class Talk:
    """From 0 to 1: whether the lips have just been moving. A feeling may open a mouth that is only at rest."""

    def __init__(self) -> None:
        self._usual: float | None = None
        self._left = self._along = 0.0

    def advance(self, units: Floats, seconds: float) -> float:
        gap = float(lip_gap(units))
        usual = gap if self._usual is None else self._usual
        self._usual = gap + (usual - gap) * math.exp(-seconds / _TALK_MEMORY)
        self._left = _TALK_HOLD if abs(gap - usual) > _TALK_GAP else self._left - seconds
        self._along = min(max(self._along + seconds / (_TALK_RISE if self._left > 0 else -_TALK_FALL), 0), 1)
        return smoothstep(self._along)
