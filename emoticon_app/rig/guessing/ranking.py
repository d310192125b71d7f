"""Which of a rig's shapes to offer for a control."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.guessing.feelings import FEELING_OF, FEELINGS, feeling_scores
from emoticon_app.rig.guessing.sketches import references
from emoticon_app.rig.guessing.survey import Survey, survey_of
from emoticon_app.rig.naming.controls import CONTROLS, place_of
from emoticon_app.rig.structure.model import Rig

# Controls without a reference of their own, and those that they look most like.
_KIN = {
    "au26": ("au27",),
    "fear": ("surprise", "sadness"),
    "disgust": ("anger", "au9"),
    "anticipation": ("surprise", "trust"),
    "viseme.pp": ("au24", "au28"),
    "viseme.ff": ("au28",),
    "viseme.th": ("viseme.e",),
    "viseme.dd": ("viseme.i",),
    "viseme.kk": ("viseme.e",),
    "viseme.ch": ("au22",),
    "viseme.ss": ("viseme.i",),
    "viseme.nn": ("viseme.i",),
    "viseme.rr": ("viseme.u",),
}
_OTHER_SIDEDNESS = 0.9


def likeliest_shapes(rig: Rig, control: str, count: int) -> list[str]:
    """The shapes that look most like one of `SIDED_CONTROLS`, best first. Those off the face come last."""
    row, sides = place_of(control)
    side = "both" if sides.all() else "left" if sides[0] else "right"
    scores = np.full(len(rig.shapes), -np.inf)
    if survey := survey_of(rig):
        scores[survey.shapes] = np.max(
            [_scores(survey, kin, side) for kin in _KIN.get(CONTROLS[row], [CONTROLS[row]])], axis=0
        )
    return [rig.shapes[place].name for place in np.argsort(-scores, kind="stable")[:count]]


def _scores(survey: Survey, control: str, side: str) -> Floats:
    if control in FEELING_OF:
        scores, whole = feeling_scores(survey)
        return np.asarray(scores[:, FEELINGS.index(FEELING_OF[control])] * (0.2 + whole), np.float32)
    shares = [
        (each.control == control) * (1 if each.side == side else _OTHER_SIDEDNESS * ("both" in (side, each.side)))
        for each in references()
    ]
    return np.asarray((survey.likeness * shares).max(axis=1), np.float32)
