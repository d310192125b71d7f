"""`retarget`: from a pose and a rig's mapping to shape weights and joint angles. No memory; one pose or many."""

import numpy as np

from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import EMOTIONS, UNITS, VISEMES, Floats
from emoticon_app.facs.pose import UNIT_INDEX, Pose
from emoticon_app.rig.controls import CONTROL_INDEX, CONTROLS, LOOKS, rows_of
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.model import Figure
from emoticon_app.rig.skeleton import JOINTS, rotation

_UNITS, _EMOTIONS, _VISEMES, _LOOKS = map(rows_of, (UNITS, EMOTIONS, VISEMES, LOOKS))
_EYES_CLOSED, _OPEN_VOWEL = UNIT_INDEX["au43"], CONTROL_INDEX["viseme.aa"]
# (gaze axis, look and side). Looking to the character's left is out for its left eye, and in for its right.
_LOOKING = np.array([[-1, 1, 1, -1, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, -1, -1]], np.float32)
_NECK_SHARE = 0.4
_SLEEPY_LIDS = 0.7


def retarget(pose: Pose, mapping: RigMapping) -> Floats:
    return control_weights(_controls(pose, mapping), mapping)


def joint_angles(pose: Pose, mapping: RigMapping) -> Floats:
    """(..., joint, 3): each joint's yaw, pitch and roll against its parent."""
    angles = np.zeros((*pose.lean.shape, len(JOINTS), 3), np.float32)
    angles[..., 0, :] = _NECK_SHARE * pose.head
    angles[..., 0, 1] += pose.lean
    angles[..., 1, :] = pose.head - angles[..., 0, :]
    if mapping.jaw.any():
        angles[..., 2, 1] = -_controls(pose, mapping).mean(axis=-1) @ mapping.jaw
    if mapping.turns_eyes:
        angles[..., 3:, :2] = pose.gaze[..., None, :]
    return angles


def turns_of(angles: Floats) -> Floats:
    return rotation(angles[..., 0], angles[..., 1], angles[..., 2])


def figure_of(pose: Pose, mapping: RigMapping) -> Figure:
    return Figure(retarget(pose, mapping), turns_of(joint_angles(pose, mapping)))


def unit_weights(units: Floats, mapping: RigMapping) -> Floats:
    controls = np.zeros((*units.shape[:-2], len(CONTROLS), 2), np.float32)
    controls[..., _UNITS, :] = units
    return control_weights(controls, mapping)


def control_weights(controls: Floats, mapping: RigMapping) -> Floats:
    flat = controls.reshape(*controls.shape[:-2], -1)
    weights: Floats = flat @ mapping.gains.reshape(flat.shape[-1], -1)
    if mapping.rules:
        weights += mapping.rules.correction(flat)
    weights = np.minimum(np.maximum(weights, mapping.least), mapping.most)
    for between in mapping.in_betweens:
        weights[..., between.shape] = np.interp(weights[..., between.parent], between.stops, (0, 1, 0))
    for corrective in mapping.correctives:
        weights[..., corrective.shape] = weights[..., corrective.parents].prod(axis=-1)
    return weights


def _controls(pose: Pose, mapping: RigMapping) -> Floats:
    controls = np.empty((*pose.lean.shape, len(CONTROLS), 2), np.float32)
    units = pose.unspoken if mapping.likeness[_OPEN_VOWEL] else pose.units
    emotions = pose.emotions
    if mapping.by_whole_emotions:
        played = pose.played.copy()
        played[..., _EYES_CLOSED, :] = np.maximum(played[..., _EYES_CLOSED, :], _SLEEPY_LIDS * pose.sleepy[..., None])
        units = np.where(mapping.felt[:, None], units, played)
        # Whole faces do not add up, so a mix shares one face between them.
        emotions = within_one(emotions)
    controls[..., _UNITS, :] = units
    controls[..., _EMOTIONS, :] = emotions[..., None]
    controls[..., _VISEMES, :] = pose.visemes[..., None]
    looks = np.maximum(pose.looks @ _LOOKING, 0).reshape(*pose.lean.shape, len(LOOKS), 2)
    # The up and down shapes move the lids too, which must not carry a closed lid further.
    looks[..., 2:, :] *= 1 - units[..., _EYES_CLOSED, None, :] ** 2
    controls[..., _LOOKS, :] = looks
    return controls
