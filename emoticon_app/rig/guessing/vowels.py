"""Tells a rig's vowels apart by comparing them with each other, since artists differ in how far a mouth opens."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.guessing.feelings import lips_of
from emoticon_app.rig.guessing.sketches import references
from emoticon_app.rig.guessing.survey import Survey

# Lips apart and corners out, each against the vowel that goes furthest.
_PLACES = {
    "viseme_aa": (1.0, -0.05),
    "viseme_E": (0.45, 0.45),
    "viseme_I": (0.15, 0.7),
    "viseme_O": (0.65, -0.65),
    "viseme_U": (0.15, -0.8),
}
VOWELS = tuple(_PLACES)
_LEEWAY = np.array([0.35, 0.6])
_CLEAR = 0.5


def vowel_scores(survey: Survey, keen: Floats) -> Floats:
    """(shape, vowel). `keen` is how much each shape counts."""
    places, known = zip(*((at, each) for at, each in enumerate(references()) if each.name in VOWELS), strict=True)
    likeness = survey.likeness[:, places] * (keen > 0)[:, None]
    spoken = likeness.max(axis=1) > _CLEAR
    if not spoken.any():
        return np.zeros_like(likeness)
    upper, lower, _, out = lips_of(survey)
    measures = np.column_stack([upper - lower, out])
    furthest = np.abs(measures[spoken]).max(axis=0)
    measures /= np.maximum(furthest, 0.15 * furthest.max() + 1e-6)
    apart = np.square((measures[:, None] - [_PLACES[each.name] for each in known]) / _LEEWAY).sum(axis=2)
    scores = (likeness > [each.least for each in known]) * likeness * (0.1 + np.exp(-0.5 * apart))
    return np.asarray(scores * keen[:, None] * [each.worth for each in known], np.float32)
