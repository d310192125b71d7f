"""`evaluate`: from channels and a recipe to a pose. It has no memory, and takes one row or many."""

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTION_COLUMNS, INDEX, UNIT_COLUMNS, UNITS, Floats
from emoticon_app.facs.pose import UNIT_INDEX, Pose
from emoticon_app.facs.recipe import Recipe

_LID_RAISER, _EYES_CLOSED = UNIT_INDEX["au5"], UNIT_INDEX["au43"]


def evaluate(channels: Floats, recipe: Recipe) -> Pose:
    feelings = recipe.circumplex.feelings(channels[..., INDEX["valence"]], channels[..., INDEX["arousal"]])
    feelings[..., :-1] += channels[..., EMOTION_COLUMNS]
    feelings = np.minimum(feelings, 1) * channels[..., INDEX["master"], None]

    direct = channels[..., UNIT_COLUMNS].reshape(*channels.shape[:-1], len(UNITS), 3)
    return pose_of_feelings(feelings, recipe, direct[..., :1] + direct[..., 1:], channels[..., INDEX["blink"], None])


def pose_of_feelings(
    feelings: NDArray[np.floating], recipe: Recipe, direct: Floats | float = 0, blink: Floats | float = 0
) -> Pose:
    units = recipe.expressions.limited(np.minimum(recipe.expressions.units(feelings) + direct, 1))

    # The blink comes after the limits, because it must close the eye whatever the emotion.
    units[..., _EYES_CLOSED, :] += blink * (1 - units[..., _EYES_CLOSED, :])
    units[..., _LID_RAISER, :] *= 1 - units[..., _EYES_CLOSED, :]
    return Pose(units, feelings[..., :-1].astype(np.float32), feelings[..., -1].astype(np.float32))
