import numpy as np


def values_of(layer):
    """(tick, channel)"""
    return np.column_stack([layer.samples(name) for name in layer.channels])
