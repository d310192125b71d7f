"""`evaluate`: from one character's channels and a recipe to a pose. It has no memory, and takes one row or many."""

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels import names
from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import INDEX, PARTNERS, REST, Floats, columns_of
from emoticon_app.facs.pose import GAZE_RANGE, HEAD_RANGE, UNIT_INDEX, Pose
from emoticon_app.facs.recipe import Recipe
from emoticon_app.facs.speech import speak

_EMOTIONS, _MUTES, _SOLOS, _UNITS, _VISEMES, _VARIANTS, _GAZE, _HEAD, _LIFE = (
    columns_of(getattr(names, group))
    for group in ("EMOTIONS", "MUTES", "SOLOS", "UNIT_CHANNELS", "VISEMES", "VARIANTS", "GAZE", "HEAD", "LIFE")
)
_LID_RAISER, _EYES_CLOSED, _JAW = UNIT_INDEX["au5"], UNIT_INDEX["au43"], UNIT_INDEX["au27"]
_PLACE = columns_of(("valence", "arousal"))
_JAW_REACH = 0.7
_BREATH_LEAN = 0.02
# What was generated counts in full from this much `idle` or `variety`, and not at all at 0.
_GATE = 0.05


def feelings_of(channels: Floats, recipe: Recipe) -> Floats:
    """(..., feeling), after the circumplex, mute, solo and the master."""
    if np.count_nonzero(place := channels[..., _PLACE]):
        feelings = recipe.circumplex.feelings(place[..., 0], place[..., 1]).astype(np.float32)
    else:
        feelings = np.zeros((*place.shape[:-1], len(names.EMOTIONS) + 1), np.float32)
    feelings[..., :-1] += channels[..., _EMOTIONS]
    feelings = np.minimum(feelings, 1) * channels[..., INDEX["master"], None]
    if np.count_nonzero(channels[..., _MUTES.start : _SOLOS.stop]):
        others = 1 - channels[..., _SOLOS].max(axis=-1, keepdims=True)
        feelings[..., :-1] *= (1 - channels[..., _MUTES]) * (others + channels[..., _SOLOS])
        feelings[..., -1:] *= others
    return feelings


def evaluate(channels: Floats, recipe: Recipe) -> Pose:
    return pose_of_feelings(feelings_of(channels, recipe), recipe, channels)


def evaluate_partner(channels: Floats, recipe: Recipe) -> Pose:
    return evaluate(channels[..., PARTNERS], recipe.partner)


def evaluate_cast(channels: Floats, recipe: Recipe, roles: int) -> list[Pose]:
    return [each(channels, recipe) for each in (evaluate, evaluate_partner)[:roles]]


def evaluate_together(channels: Floats, recipe: Recipe, roles: int) -> Pose:
    """The cast along a first axis. With one recipe for both, two cost hardly more than one."""
    if recipe.partner is recipe or roles == 1:
        return evaluate(channels.reshape(2, -1)[:roles], recipe)
    return Pose(
        *map(np.stack, zip(*(vars(pose).values() for pose in evaluate_cast(channels, recipe, roles)), strict=True))
    )


def pose_of_feelings(feelings: NDArray[np.floating], recipe: Recipe, channels: Floats = REST) -> Pose:
    expressions, shape = recipe.expressions, channels.shape[:-1]
    sided = channels[..., _UNITS].reshape(*shape, len(names.UNITS), 3)
    played = sided[..., :1] + sided[..., 1:]
    played[..., _JAW, :] += _JAW_REACH * channels[..., INDEX["jaw"], None]
    variants = channels[..., _VARIANTS] * _gate(channels, "variety")
    felt = expressions.units(
        feelings, variants.reshape(*shape, -1, names.VARIANT_AXES) if np.count_nonzero(variants) else None
    )
    units = expressions.limited(np.minimum(felt + played, 1))

    # The blink comes after the limits, because it must close the eye whatever the emotion.
    life = channels[..., _LIFE].copy()
    life[..., :-2] *= _gate(channels, "idle")
    blink = np.maximum(channels[..., INDEX["blink"], None], life[..., :1])
    played = np.minimum(played, 1)
    for each in (units, played):
        each[..., _EYES_CLOSED, :] += blink * (1 - each[..., _EYES_CLOSED, :])
        each[..., _LID_RAISER, :] *= 1 - each[..., _EYES_CLOSED, :]

    visemes, unspoken = channels[..., _VISEMES], units
    if np.count_nonzero(visemes):
        visemes = within_one(visemes)
        unspoken, units = speak(units, visemes, expressions)
    felt32 = feelings.astype(np.float32)
    posture = within_one(felt32) @ expressions.postures
    bearing = _bearing(channels, life, posture * channels[..., INDEX["posture"], None])
    return Pose(units, unspoken, played, visemes, felt32[..., :-1], felt32[..., -1], *bearing)


def _gate(channels: Floats, name: str) -> Floats:
    gate: Floats = np.minimum(channels[..., INDEX[name], None] / np.float32(_GATE), 1)
    return gate


def _bearing(channels: Floats, life: Floats, posture: Floats) -> tuple[Floats, Floats, Floats]:
    """Gaze, head and lean. The eyes hold their line against any turn of the head that was not played."""
    played = channels[..., _HEAD] * HEAD_RANGE
    unplayed = posture[..., :3] + life[..., 3:6] * HEAD_RANGE
    unplayed[..., :2] += life[..., 7:] * GAZE_RANGE
    look = channels[..., INDEX["look"], None]
    aim = (channels[..., _GAZE] + life[..., 1:3]) * GAZE_RANGE + (1 - look) * posture[..., 4:] - look * played[..., :2]
    gaze = np.minimum(np.maximum(aim - unplayed[..., :2], -GAZE_RANGE), GAZE_RANGE)
    return gaze, played + unplayed, posture[..., 3] + life[..., 6] * np.float32(_BREATH_LEAN)
