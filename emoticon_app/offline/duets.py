"""Takes as material for the partner to learn from."""

from fractions import Fraction

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.offline.frames import Frames
from emoticon_app.partner.learning import RATE, Duet
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.takes.take import Take, plays_partner


def duet_of(take: Take) -> Duet:
    if not plays_partner(take.audible):
        raise EmoticonError("no duet: the partner feels nothing in it; overdub its reactions first")
    blocks = [
        [feelings_of(own, take.recipe)[:, :-1] for own in rows.swapaxes(0, 1)]
        for _, rows in Frames(take, Fraction(RATE)).channels()
    ]
    lead, partner = np.concatenate(blocks, axis=1, dtype=np.float32)
    return lead, partner
