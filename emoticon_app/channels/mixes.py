"""Mixes whose parts have to share one face."""

import numpy as np

from emoticon_app.channels.names import Floats


def within_one(parts: Floats) -> Floats:
    """Scales down, in proportion, each row whose parts add up to more than 1."""
    totals: Floats = np.maximum(parts.sum(axis=-1, keepdims=True), 1)
    return parts / totals
