"""A cartoon's sad brow is often its angry brow tilted the other way, so that the two together show nothing."""

from collections.abc import Collection, Sequence

import numpy as np

from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX
from emoticon_app.rig.structure.model import Shape
from emoticon_app.rig.structure.overlap import Overlap

_OPPOSED = -0.9  # a cosine; a lifelike face's two units also pull against each other, but leave a knitted brow


def brows_cancel(mapping: RigMapping, shapes: Sequence[Shape], guessed: Collection[str]) -> bool:
    """Whether the inner brow raiser undoes the brow lowerer, and a guessed shape has a part in it."""
    gains = mapping.gains[[CONTROL_INDEX["au1"], CONTROL_INDEX["au4"]]].sum(axis=1)
    if not any(mapping.names[place] in guessed for place in np.flatnonzero(gains.any(axis=0))):
        return False
    # Drooping ears that go with the sad brow must not hide that it is the other's opposite.
    moved = [np.flatnonzero(Overlap(shapes).motion(each).any(axis=1)) for each in gains]
    for own, others in zip(gains, reversed(moved), strict=True):
        for place in np.flatnonzero(own).tolist():
            own[place] *= np.isin(shapes[place].vertices, others).any()
    sad, angry = map(Overlap(shapes).motion, gains)
    return bool(np.vdot(sad, angry) < _OPPOSED * np.linalg.norm(sad) * np.linalg.norm(angry))
