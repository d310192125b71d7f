import numpy as np

from emoticon_app.facs.pose import named_units
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.retarget import retarget, rig_pose_of
from emoticon_app.takes.take import Take, layer_of_curves


def units_of(recipe, **channels):
    return named_units(pose_of(channels, recipe).units)


def weights_of(character, recipe, channels):
    return retarget(pose_of(channels, recipe), character.mapping)


def figure(character, recipe, channels):
    return rig_pose_of(pose_of(channels, recipe), character.mapping)


def rising_take(recipe, channel="joy", ticks=241):
    return Take((layer_of_curves({channel: np.linspace(0, 1, ticks)}),), recipe)
