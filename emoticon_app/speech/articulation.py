"""From timed visemes to curves in which each shape leans towards its neighbours (after Cohen and Massaro 1993)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import VISEME_NAMES, Floats
from emoticon_app.channels.ticks import TICK_RATE


class Spoken(NamedTuple):
    viseme: str
    start: float
    end: float


# How strongly a shape holds its own. The tongue's sounds leave the lips to their neighbours.
_DOMINANCE = {"u": 6.0, "rr": 1.5, "sil": 0.5} | dict.fromkeys(("dd", "kk", "nn", "th"), 0.3)
REACH, _INSIDE = 0.045, 0.02  # seconds over which a shape lets go, from this far inside its own time
# The lips must truly meet, or touch the teeth, whatever is said around them.
CONTACTS, _LEAST_CONTACT_TICKS = ("ff", "pp"), 12
_SHUT = VISEME_NAMES.index("pp")
# No shape comes or goes in under 75 ms, which is how long real lips take to close.
_GLIDE = np.convolve(np.ones(9) / 9, [0.25, 0.5, 0.25]).astype(np.float32)
FAINTEST = 0.004


def articulated(
    spoken: Iterable[Spoken],
    length: int,
    effort: NDArray[np.floating] | float = 1.0,
    reach: float = REACH,
    first: int = 0,
) -> Floats:
    """(tick, viseme), from tick `first` on. `effort`, by the tick, scales every shape but the contacts."""
    pulls, touching = np.zeros((len(VISEME_NAMES), length), np.float32), np.zeros(length, np.intp)
    for viseme, start, end in spoken:
        near = slice(*(min(max(int(each * TICK_RATE) - first, 0), length) for each in (start - 0.2, end + 0.2)))
        away = np.abs(np.arange(first + near.start, first + near.stop) / TICK_RATE - (start + end) / 2)
        row, half = VISEME_NAMES.index(viseme), (end - start) / 2
        outside = np.maximum(away - max(half - _INSIDE, 0), 0)
        pulls[row, near] += _DOMINANCE.get(viseme, 1) * np.exp(-np.square(outside / reach))
        if viseme in CONTACTS:
            held = away <= max(half, _LEAST_CONTACT_TICKS / 2 / TICK_RATE)
            touching[near][held] = np.where(touching[near][held] == _SHUT, _SHUT, row)
    shares = pulls / np.maximum(pulls.sum(axis=0), 0.05) * effort
    ticks = np.flatnonzero(touching)
    shares[:, ticks] = 0
    shares[touching[ticks], ticks] = 1
    shares[0] = 0
    return glided(shares.T.astype(np.float32))


def glided(mouths: Floats) -> Floats:
    """At a real mouth's pace, and from rest to rest, since a layer holds its ends."""
    edge = len(_GLIDE) // 2 + 1
    inner = mouths.copy()
    inner[:edge] = inner[-edge:] = 0
    smooth = np.stack([np.convolve(curve, _GLIDE)[edge - 1 :][: len(curve)] for curve in inner.T], axis=1)
    return np.where(smooth > FAINTEST, np.minimum(smooth.round(5), 1), 0).astype(np.float32)
