"""`retarget`: from a pose and a rig's mapping to shape weights and joint angles. No memory; one pose or many."""

import numpy as np

from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import EMOTIONS, UNITS, VISEMES, Floats
from emoticon_app.easing import clamped
from emoticon_app.facs.pose import LOOKING, UNIT_INDEX, Pose
from emoticon_app.rig.eyes import EyeReach
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS, LOOKS, rows_of
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.rig.structure.skeleton import JOINTS, NECK_SHARE, rotation

_UNITS, _EMOTIONS, _VISEMES, _LOOKS = map(rows_of, (UNITS, EMOTIONS, VISEMES, LOOKS))
_EYES_CLOSED, _OPEN_VOWEL = UNIT_INDEX["au43"], CONTROL_INDEX["viseme.aa"]
_SAD_BROW, _ANGRY_BROW = CONTROL_INDEX["au1"], CONTROL_INDEX["au4"]
_SLEEPY_LIDS = 0.7


def retarget(pose: Pose, mapping: RigMapping) -> Floats:
    direct = pose.shapes @ mapping.shape_channels.gains(pose.shape_channels) if pose.shape_channels else None
    if mapping.signs:
        direct = mapping.signs.weights(pose.signs) + (0 if direct is None else direct)
    if mapping.motion:
        direct = mapping.motion.weights(pose.sway, pose.breath) + (0 if direct is None else direct)
    return control_weights(_controls(pose, mapping), mapping, direct)


def joint_angles(pose: Pose, mapping: RigMapping) -> Floats:
    """(..., joint, 3): each joint's yaw, pitch and roll against its parent."""
    angles = aiming_angles(pose, mapping.eye_reach if mapping.turns_eyes else None)
    if mapping.jaw.any():
        angles[..., 2, 1] = -_controls(pose, mapping).mean(axis=-1) @ mapping.jaw
    return angles


def aiming_angles(pose: Pose, eyes: EyeReach | None) -> Floats:
    """`joint_angles` without the jaw, which alone needs a mapping."""
    angles = np.zeros((*pose.lean.shape, len(JOINTS), 3), np.float32)
    angles[..., 0, :] = NECK_SHARE * pose.head
    angles[..., 0, 1] += pose.lean
    angles[..., 1, :] = pose.head - angles[..., 0, :]
    if eyes:
        angles[..., 3:, :2] = eyes.angles(pose.gaze)
    return angles


def turns_of(angles: Floats) -> Floats:
    return rotation(angles[..., 0], angles[..., 1], angles[..., 2])


def rig_pose_of(pose: Pose, mapping: RigMapping) -> RigPose:
    return RigPose(retarget(pose, mapping), turns_of(joint_angles(pose, mapping)), *pose.signs.tolist())


def unit_weights(units: Floats, mapping: RigMapping) -> Floats:
    controls = np.zeros((*units.shape[:-2], len(CONTROLS), 2), np.float32)
    controls[..., _UNITS, :] = units
    return control_weights(controls, mapping)


def control_weights(controls: Floats, mapping: RigMapping, direct: Floats | None = None) -> Floats:
    flat = controls.reshape(*controls.shape[:-2], -1)
    weights: Floats = flat @ mapping.gains.reshape(flat.shape[-1], -1)
    if mapping.rules:
        weights += mapping.rules.correction(flat)
    weights = clamped(weights, mapping.least, mapping.most)
    if mapping.room:
        weights = np.maximum(mapping.room.shared(weights, controls), mapping.least)
    if direct is not None:
        # The room may have stretched a blink past its reach.
        weights = clamped(weights + direct, mapping.reach[0], np.maximum(mapping.reach[1], weights))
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
        if not mapping.likeness[_OPEN_VOWEL]:
            played += np.maximum(pose.units - pose.unspoken, 0)
        units = np.where(mapping.felt[:, None], units, played)
        # Whole faces do not add up, so a mix shares one face between them.
        emotions = within_one(emotions)
    controls[..., _UNITS, :] = units
    if mapping.brows_cancel:
        # The two units together are the brow of sadness and fear, so the sad shape stands for both.
        controls[..., _ANGRY_BROW, :] = np.maximum(controls[..., _ANGRY_BROW, :] - controls[..., _SAD_BROW, :], 0)
    controls[..., _EMOTIONS, :] = emotions[..., None]
    controls[..., _VISEMES, :] = pose.visemes[..., None]
    looks = np.maximum(pose.looks @ LOOKING, 0).reshape(*pose.lean.shape, len(LOOKS), 2)
    # The up and down shapes move the lids too, which must not carry a closed lid further.
    looks[..., 2:, :] *= 1 - units[..., _EYES_CLOSED, None, :] ** 2
    controls[..., _LOOKS, :] = looks
    return controls
