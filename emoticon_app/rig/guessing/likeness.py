"""How much pictures of shapes resemble the references."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.guessing.pictures import COLUMNS, ROWS, STEP
from emoticon_app.rig.guessing.sketches import Proportions, Reference, drawn

# Sharp enough to tell one lid from the other, and blurred enough to forgive another artist.
_BLURS = (0.05, 0.14)
_AXES = np.array([1, 1, 0.6], np.float32)[:, None, None]  # artists agree least about depth
_TRAVEL_COST = 0.07
_CREDITS = (1, 0.7, 0.5)  # enough references would make anything


def signatures(pictures: Floats) -> Floats:
    """Unit vectors, whose product is the mean of the pictures' cosines at each blur."""
    parts, pictures = [], pictures * _AXES
    for blur in _BLURS:
        across = pictures.reshape(-1, len(COLUMNS)) @ _blurring(len(COLUMNS), blur).T
        part = (_blurring(len(ROWS), blur) @ across.reshape(*pictures.shape[:-1], -1)).reshape(len(pictures), -1)
        parts.append(part / np.sqrt(len(_BLURS) * np.einsum("ij,ij->i", part, part) + 1e-12)[:, None])
    return np.concatenate(parts, axis=1)


class Subject:
    """The shapes of one face."""

    def __init__(self, pictures: Floats, cover: Floats) -> None:
        self.pictures, self.signatures = pictures, signatures(pictures)
        self.travels: Floats = np.sqrt(np.square(pictures).sum(axis=1).max(axis=(1, 2)))
        energy = np.square(pictures).sum(axis=(1, 2))
        self.sides: Floats = energy @ np.tanh(COLUMNS / 0.08) / (energy.sum(axis=1) + 1e-12)  # 1 is all on the left
        self.cover = cover

    def cosines(self, chosen: Sequence[Reference], face: Proportions) -> Floats:
        """(shape, reference): with the best of each one's sketches."""
        starts = np.cumsum([0, *(len(each.sketches) for each in chosen[:-1])])
        return np.maximum.reduceat(self.signatures @ self._seen(chosen, face).T, starts, axis=1)

    def likeness(self, chosen: Sequence[Reference], face: Proportions) -> Floats:
        """(shape, reference): 1 at most."""
        usual = np.array([each.travel * (face.eye_size if each.landmark == "eye" else 1) for each in chosen])
        odd = np.log(np.maximum(self.travels, 1e-6)[:, None] / usual)
        # Half of a pair is much like the whole, so a cosine alone would let one stand for the other.
        lopsided = np.clip((np.abs(self.sides[:, None]) - 0.15) / 0.4, 0, 1)
        unlike = np.where(
            [each.side == "both" for each in chosen], lopsided, (1 - lopsided) * [each.one_sided for each in chosen]
        )
        fitting = np.exp(-_TRAVEL_COST * odd**2) * (1 - 0.4 * unlike)
        return np.asarray(self.cosines(chosen, face) * fitting, np.float32)

    def explained(self, chosen: Sequence[Reference], face: Proportions) -> Floats:
        """(shape): the share of it that a few references make together, as they would of a whole emotion."""
        atoms = self._seen(chosen, face)
        left, among = self.signatures @ atoms.T, atoms @ atoms.T
        shares = np.zeros(len(left), np.float32)
        for credit in _CREDITS:
            best, amounts = left.argmax(axis=1), left.max(axis=1).clip(0)
            shares += credit * amounts**2
            left -= amounts[:, None] * among[best]
        return shares

    def _seen(self, chosen: Sequence[Reference], face: Proportions) -> Floats:
        # A face drawn as separate features has nothing between them that could move.
        return signatures(drawn(chosen, face) * (0.15 + 0.85 * self.cover))


@cache
def _blurring(count: int, blur: float) -> Floats:
    width = blur / STEP
    middles = (count - 1) / 2 + 1.5 * width * np.arange(-(half := int(count / 3 / width)), half + 1)
    weights = np.exp(-0.5 * ((np.arange(count) - middles[:, None]) / width) ** 2)
    return np.asarray(weights * (weights > 1e-3), np.float32)
