"""From timed visemes to curves in which each shape leans towards its neighbours (after Cohen and Massaro 1993)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from emoticon_app.channels.names import VISEME_NAMES, Floats
from emoticon_app.channels.ticks import TICK_RATE


class Spoken(NamedTuple):
    viseme: str
    start: float
    end: float


# How strongly a shape holds its own, and for how many seconds on either side. Tongue sounds barely do.
_DOMINANCE = {"sil": (1.0, 0.025), "o": (1.3, 0.06), "u": (1.5, 0.07), "ch": (1.2, 0.05), "rr": (0.8, 0.05)}
_DOMINANCE |= dict.fromkeys(("dd", "kk", "nn"), (0.45, 0.035))
_USUAL = (1.0, 0.045)
# The lips must truly meet, or touch the teeth, whatever is said around them.
_CONTACTS, _CONTACT_SECONDS, _LEAST_CONTACT = ("ff", "pp"), 0.05, 0.045


def articulated(spoken: Iterable[Spoken], length: int) -> Floats:
    """(tick, viseme)"""
    pulls, contacts = np.zeros((2, len(VISEME_NAMES), length), np.float32)
    for viseme, start, end in spoken:
        strength, reach = _DOMINANCE.get(viseme, _USUAL)
        near = slice(max(int((start - 0.3) * TICK_RATE), 0), min(int((end + 0.3) * TICK_RATE), length))
        away = np.abs(np.arange(near.start, max(near.stop, near.start)) / TICK_RATE - (start + end) / 2)
        row = VISEME_NAMES.index(viseme)
        pulls[row, near] += strength * np.exp(
            -np.square(np.maximum(away - max((end - start) / 2 - 0.03, 0), 0) / reach)
        )
        if viseme in _CONTACTS:
            along = np.clip(1 - (away - max(0.35 * (end - start), _LEAST_CONTACT / 2)) / _CONTACT_SECONDS, 0, 1)
            contacts[row, near] = np.maximum(contacts[row, near], along * along * (3 - 2 * along))
    shares = pulls / np.maximum(pulls.sum(axis=0), 0.05)
    for row in map(VISEME_NAMES.index, _CONTACTS):
        shares *= 1 - contacts[row]
        shares[row] += contacts[row]
    shares[0] = 0
    return np.where(shares > 0.004, np.minimum(shares, 1), np.float32(0)).T
