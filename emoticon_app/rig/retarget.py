"""`retarget`: from a pose and a rig's mapping to shape weights. No memory; one pose or many."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.pose import Pose
from emoticon_app.rig.mapping import RigMapping


def retarget(pose: Pose, mapping: RigMapping) -> Floats:
    return unit_weights(pose.units, mapping)


def unit_weights(units: Floats, mapping: RigMapping) -> Floats:
    flat = units.reshape(*units.shape[:-2], -1)
    weights = np.minimum(flat @ mapping.gains.reshape(flat.shape[-1], -1), 1) + mapping.resting
    return with_helper_shapes(weights, mapping)


def with_helper_shapes(weights: Floats, mapping: RigMapping) -> Floats:
    """Fills in the in-betweens and correctives, in place."""
    for between in mapping.in_betweens:
        weights[..., between.shape] = np.interp(weights[..., between.parent], between.stops, (0, 1, 0))
    for corrective in mapping.correctives:
        weights[..., corrective.shape] = weights[..., corrective.parents].prod(axis=-1)
    return weights
