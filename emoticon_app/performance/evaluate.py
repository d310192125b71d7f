"""`evaluate`: from one character's channels and a recipe to a pose. It has no memory, and takes one row or many."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels import names
from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.layout import LEAD, STANDARD, Layout, column_of, columns_of
from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import Floats
from emoticon_app.channels.table import check_channel
from emoticon_app.easing import clamped
from emoticon_app.facs.hold import held
from emoticon_app.facs.pose import GAZE_RANGE, HEAD_RANGE, UNIT_INDEX, Pose
from emoticon_app.facs.recipe import Recipe
from emoticon_app.facs.speech import speak
from emoticon_app.facs.tracked_face import REMAINDER_CHANNELS
from emoticon_app.performance.tracker_mix import tracked_feelings, with_tracked_face

_EMOTIONS, _UNITS, _VISEMES, _VARIANTS, _GAZE, _HEAD, _LIFE = map(
    columns_of, (names.EMOTIONS, names.UNIT_CHANNELS, names.VISEMES, names.VARIANTS, names.GAZE, names.HEAD, names.LIFE)
)
_HOLD, _ACCENTS, _SIGNS = map(columns_of, (HOLD, names.ACCENTS, names.SIGNS))
_PLACE, _SWITCHES = columns_of(("valence", "arousal")), columns_of((*names.MUTES, *names.SOLOS))
_COLUMN = {name: column_of(name) for name in ("master", "jaw", "blink", "posture", "look", "idle", "variety", "fuse")}
_LID_RAISER, _EYES_CLOSED, _JAW = UNIT_INDEX["au5"], UNIT_INDEX["au43"], UNIT_INDEX["au27"]
_JAW_REACH = 0.7
_BREATH_LEAN = 0.02
_BROWS, _BROW_SHARES = [UNIT_INDEX["au1"], UNIT_INDEX["au2"]], np.array([[0.85], [1]], np.float32)
_BREATH_SHOULDERS = 0.25
_LOWEST_SIGNS = np.array([0, -1, -1], np.float32)
# What was generated counts in full from this much `idle` or `variety`, and not at all at 0.
_GATE = 0.05


def feelings_of(channels: Floats, recipe: Recipe) -> Floats:
    """(..., feeling), after the circumplex, mute, solo and the master."""
    if np.count_nonzero(place := channels.take(_PLACE, axis=-1)):
        feelings = recipe.circumplex.feelings(place[..., 0], place[..., 1]).astype(np.float32)
    else:
        feelings = np.zeros((*place.shape[:-1], len(names.EMOTIONS) + 1), np.float32)
    feelings[..., :-1] += channels.take(_EMOTIONS, axis=-1)
    if (read := tracked_feelings(channels)) is not None:
        feelings[..., :-1] += read
    feelings = np.minimum(feelings, 1) * channels[..., _COLUMN["master"], None]
    if np.count_nonzero(switches := channels.take(_SWITCHES, axis=-1)):
        mutes, solos = np.split(switches, 2, axis=-1)
        others = 1 - solos.max(axis=-1, keepdims=True)
        feelings[..., :-1] *= (1 - mutes) * (others + solos)
        feelings[..., -1:] *= others
    return feelings


def evaluate(channels: Floats, recipe: Recipe, layout: Layout = STANDARD) -> Pose:
    return pose_of_feelings(feelings_of(channels, recipe), recipe, channels, layout)


def evaluate_character(rows: Floats, recipe: Recipe, character: int, layout: Layout = STANDARD) -> Pose:
    return evaluate(rows[..., character, :], recipe.partner if character else recipe, layout)


def evaluate_cast(
    row: Floats, recipe: Recipe, roles: int, layout: Layout = STANDARD, sway: Floats | None = None
) -> list[Pose]:
    poses = [evaluate_character(row, recipe, character, layout) for character in range(roles)]
    return poses if sway is None else [replace(pose, sway=own) for pose, own in zip(poses, sway, strict=False)]


def evaluate_together(row: Floats, recipe: Recipe, roles: int, layout: Layout = STANDARD) -> Pose:
    """The cast along a first axis. With one recipe for both, two cost hardly more than one."""
    if recipe.partner is recipe or roles == 1:
        return evaluate(row[:roles], recipe, layout)
    poses = [vars(pose) for pose in evaluate_cast(row, recipe, roles, layout)]
    # Only a tracked face has its remainder among its shapes.
    shape_channels = max((pose["shape_channels"] for pose in poses), key=len)
    for pose in poses:
        if missing := len(shape_channels) - len(pose["shapes"]):
            pose["shapes"] = np.pad(pose["shapes"], (0, missing))
    arrays = {name: np.stack([pose[name] for pose in poses]) for name in poses[0] if name != "shape_channels"}
    return Pose(**arrays, shape_channels=shape_channels)


def pose_of(values: Mapping[str, float], recipe: Recipe) -> Pose:
    """The lead's still face."""
    layout = STANDARD.including(map(check_channel, values))
    return evaluate(layout.row(values)[LEAD], recipe, layout)


def unit_pulls(channels: Floats, recipe: Recipe) -> Floats:
    """(..., unit, side): what feelings and channels ask of each unit, before its range, limits, blinks and speech."""
    channels, tracked = with_tracked_face(channels)
    felt, played, *_ = _asked(feelings_of(channels, recipe), recipe, channels)
    pulls = felt + played
    return pulls + tracked.units * (1 - np.clip(pulls, 0, 1)) if tracked else pulls


def _asked(
    feelings: NDArray[np.floating], recipe: Recipe, channels: Floats
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """The felt units, the played ones, the posture, the signs and the life."""
    expressions, shape = recipe.expressions, channels.shape[:-1]
    sided = channels.take(_UNITS, axis=-1).reshape(*shape, len(names.UNITS), 3)
    played = sided[..., :1] + sided[..., 1:]
    played[..., _JAW, :] += _JAW_REACH * channels[..., _COLUMN["jaw"], None]
    variants = channels.take(_VARIANTS, axis=-1) * _gate(channels, "variety")
    worn = variants.reshape(*shape, -1, names.VARIANT_AXES) if np.count_nonzero(variants) else None
    felt = expressions.units(feelings, worn)
    felt32 = feelings.astype(np.float32)
    posture, signs = expressions.posture(felt32, worn), recipe.displays.signs(felt32)
    if np.count_nonzero(fuse := channels[..., _COLUMN["fuse"]]):
        unvaried = expressions.units(feelings) if np.count_nonzero(variants) else None
        felt, posture, signs = recipe.displays.fused(felt32, fuse, felt, posture, signs, unvaried)
    signs, idle = signs + channels.take(_SIGNS, axis=-1), _gate(channels, "idle")
    if np.count_nonzero(hold := channels.take(_HOLD, axis=-1) * idle):
        felt, played, signs[..., 2] = held(felt, played, signs[..., 2], hold)
    life = channels.take(_LIFE, axis=-1)
    life[..., :-2] *= idle
    if np.count_nonzero(accents := channels.take(_ACCENTS, axis=-1)):
        played[..., _BROWS, :] += np.maximum(accents[..., :1, None], 0) * _BROW_SHARES
        life[..., 0] = np.maximum(life[..., 0], accents[..., 1])
        life[..., 3:7] += accents[..., 2:]
        signs[..., 2] += _BREATH_SHOULDERS * accents[..., 5]
    return felt, played, posture, signs, life


def pose_of_feelings(
    feelings: NDArray[np.floating], recipe: Recipe, channels: Floats = STANDARD.rest[LEAD], layout: Layout = STANDARD
) -> Pose:
    expressions, felt32 = recipe.expressions, feelings.astype(np.float32)
    channels, tracked = with_tracked_face(channels)
    felt, played, posture, signs, life = _asked(feelings, recipe, channels)
    # A unit that is played below 0 takes away from what is felt.
    units = expressions.limited(clamped(pulls := felt + played, 0, 1))

    # The blink comes after the limits, because it must close the eye whatever the emotion.
    blink = np.maximum(channels[..., _COLUMN["blink"], None], life[..., :1])
    played = clamped(played, 0, 1)
    for each in (units, played):
        each[..., _EYES_CLOSED, :] += blink * (1 - each[..., _EYES_CLOSED, :])
        each[..., _LID_RAISER, :] *= 1 - each[..., _EYES_CLOSED, :]

    shapes, shape_channels = channels[..., len(STANDARD.names) : len(layout.names)], layout.shapes
    if tracked:
        units, played = tracked.under(units, played, np.maximum(-pulls, 0), expressions)
        shapes, shape_channels = np.concatenate([shapes, tracked.remainder], -1), shape_channels + REMAINDER_CHANNELS

    visemes, unspoken = channels.take(_VISEMES, axis=-1), units
    if np.count_nonzero(visemes):
        visemes = within_one(visemes)
        unspoken, units = speak(units, visemes, expressions)
    bearing = _bearing(channels, life, posture * channels[..., _COLUMN["posture"], None])
    signs = clamped(signs, _LOWEST_SIGNS, 1)
    emotions, sleepy = felt32[..., :-1], felt32[..., -1]
    breath = life[..., 6]
    return Pose(units, unspoken, played, visemes, emotions, sleepy, *bearing, signs, shapes, shape_channels, breath)


def _gate(channels: Floats, name: str) -> Floats:
    gate: Floats = np.minimum(channels[..., _COLUMN[name], None] / np.float32(_GATE), 1)
    return gate


def _bearing(channels: Floats, life: Floats, posture: Floats) -> tuple[Floats, Floats, Floats]:
    """Gaze, head and lean. The eyes hold their line against any turn of the head that was not played."""
    played = channels.take(_HEAD, axis=-1) * HEAD_RANGE
    unplayed = posture[..., :3] + life[..., 3:6] * HEAD_RANGE
    unplayed[..., :2] += life[..., 7:] * GAZE_RANGE
    look = channels[..., _COLUMN["look"], None]
    aim = (
        (channels.take(_GAZE, axis=-1) + life[..., 1:3]) * GAZE_RANGE
        + (1 - look) * posture[..., 4:]
        - look * played[..., :2]
    )
    gaze = clamped(aim - unplayed[..., :2], -GAZE_RANGE, GAZE_RANGE)
    return gaze, played + unplayed, posture[..., 3] + life[..., 6] * np.float32(_BREATH_LEAN)
