"""Reads the eight emotions from a face, by looking for the mix that the expression table makes most like it."""

import itertools
import math

import numpy as np

from emoticon_app.channels.names import EMOTIONS, UNITS, Floats
from emoticon_app.facs.expressions import Expressions
from emoticon_app.facs.pose import UNIT_INDEX

_LEVELS, _PAIRED_LEVELS = np.linspace(0.05, 1, 20), (0.25, 0.5, 0.75, 1)
# ARKit has no shapes of their own for these, and shows them by others.
_SEEN_AS = {"au25": {"au16": 0.35, "au10": 0.2}, "au26": {"au27": 0.45}, "au11": {"au10": 0.15}}
_UNSEEN = ("au23", "au38", "au43", *_SEEN_AS)  # and a blink is no feeling
# How much of a unit MediaPipe reports, where that is far from all. It was read off the bundled heads.
_CAMERA_SIGHT = {
    "au1": 0.6,
    "au4": 0.3,
    "au5": 0.3,
    "au6": 0,
    "au9": 0,
    "au10": 0.3,
    "au15": 0.25,
    "au17": 0.2,
    "au20": 0.5,
}
_MOVED_BY_SPEECH = ("au10", "au14", "au16", "au17", "au18", "au20", "au22", "au24", "au27", "au28")
# Two feelings must explain a face this much better than one. Mixes within `_DOUBT` of the best share the answer.
_PAIR_COST, _DOUBT, _LEAST_DOUBT = 1.3, 0.1, 0.002
_LAG_SECONDS = 0.15


def _mixes() -> Floats:
    """(mix, feeling), with the last feeling, sleep, at 0."""
    each = np.eye(len(EMOTIONS), len(EMOTIONS) + 1)
    singles = [level * one for one in each for level in _LEVELS]
    levels = list(itertools.product(_PAIRED_LEVELS, repeat=2))
    pairs = [first * one + second * other for one, other in itertools.combinations(each, 2) for first, second in levels]
    return np.array([0 * each[0], *singles, *pairs], np.float32)


class FeelingReader:
    def __init__(self, expressions: Expressions, *, by_camera: bool) -> None:
        mixes = _mixes()
        self._mixes, self._faces = mixes[:, :-1], expressions.limited(expressions.units(mixes)).mean(axis=-1)
        for unit, others in _SEEN_AS.items():
            for other, share in others.items():
                self._faces[:, UNIT_INDEX[other]] += share * self._faces[:, UNIT_INDEX[unit]]
        sight = np.array([_CAMERA_SIGHT.get(unit, 1) if by_camera else 1 for unit in UNITS], np.float32)
        sight[np.isin(UNITS, _UNSEEN)] = 0
        self._faces *= sight
        self._squares = self._faces**2
        self._costs = np.where(np.count_nonzero(mixes, axis=1) > 1, _PAIR_COST, 1).astype(np.float32)
        self._silent = np.divide(1, sight, out=np.zeros_like(sight), where=sight > 0)
        self._spoken = self._silent * np.isin(UNITS, _MOVED_BY_SPEECH)

    def read(self, units: Floats, talking: float = 0.0) -> Floats:
        """(unit, side) to (emotion)"""
        seen, weights = units.mean(axis=-1), self._silent - np.float32(0.95 * talking) * self._spoken
        distances = self._squares @ weights - self._faces @ (2 * weights * seen) + weights @ seen**2
        distances = (distances + _LEAST_DOUBT) * self._costs
        best = distances.min()
        shares = np.exp(np.maximum((best - distances) / (_DOUBT * best), -30))
        feelings: Floats = shares @ self._mixes / shares.sum()
        feelings[feelings < 0.01] = 0
        return feelings


def settling(before: Floats, read: Floats, seconds: float) -> Floats:
    """A feeling changes more slowly than a face."""
    left = (before - read) * np.float32(math.exp(-seconds / _LAG_SECONDS))
    return np.asarray(read + left * (np.abs(left) > 1e-4))
