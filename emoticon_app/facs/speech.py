"""Speech and emotion share the mouth. Brows, eyes and nose stay the emotion's."""

import numpy as np

from emoticon_app.channels.names import UNITS, VISEME_NAMES, Floats
from emoticon_app.facs.expressions import Expressions

_OPENERS = ("au10", "au16", "au22", "au25", "au26", "au27")
_CLOSERS = ("au17", "au23", "au24", "au28")
_WIDENERS = ("au12", "au14", "au20")
_IS_MOUTH = np.array([unit in (*_OPENERS, *_CLOSERS, *_WIDENERS, "au15", "au18") for unit in UNITS])[:, None]


def _yielding(viseme: str, unit: str) -> float:
    """The share of an emotion's unit that gives way to a viseme."""
    if viseme == "sil":
        return 0
    if unit in _OPENERS:
        return {"pp": 1.0, "ff": 0.9, "u": 0.85}.get(viseme, 0.7 if unit in ("au26", "au27") else 0.55)
    if unit in _WIDENERS:
        return {"u": 0.6, "o": 0.5, "rr": 0.35, "ch": 0.3, "pp": 0.3}.get(viseme, 0.08)
    return 0.8 if unit in _CLOSERS else 0


_YIELDING = np.array([[_yielding(viseme, unit) for unit in UNITS] for viseme in VISEME_NAMES], np.float32)
_SHUT, _OPEN, _ROUND = (_YIELDING[VISEME_NAMES.index(name)] for name in ("pp", "aa", "u"))


def room_for_lips(talking: Floats, parted: Floats, rounded: Floats) -> Floats:
    """(..., unit, 1): the share of each unit that stays beside tracked lips, as it would beside the like visemes."""
    given = _SHUT + parted[..., None] * (_OPEN - _SHUT + rounded[..., None] * (_ROUND - _OPEN))
    room: Floats = 1 - talking[..., None] * given
    return room[..., None]


def speak(units: Floats, visemes: Floats, expressions: Expressions) -> tuple[Floats, Floats]:
    """The units with room made for the visemes, which sum to 1 at most; and the same with the visemes in them."""
    unspoken = units * (1 - visemes @ _YIELDING)[..., None]
    together = np.minimum(unspoken + np.tensordot(visemes, expressions.visemes, 1), 1)
    return unspoken, np.where(_IS_MOUTH, expressions.limited(together), units)
