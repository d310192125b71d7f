"""Curves drawn through keys. The curve between two keys never overshoots them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from emoticon_app.channels.names import INDEX, LOWEST, Floats
from emoticon_app.takes.layering import with_layer, with_swapped_layer
from emoticon_app.takes.take import Keys, Layer, Take

KEY_TOLERANCE = 0.02
POSE_LAYER = "Poses"


def drawn(keys: Keys, length: int) -> Floats:
    from scipy.interpolate import PchipInterpolator  # slow to import

    # A flat stretch at either end eases the first and last keys, and holds them.
    ticks = np.concatenate([[min(keys[0, 0], 0) - 1], keys[:, 0], [max(keys[-1, 0], length) + 1]])
    curve = PchipInterpolator(ticks, np.pad(keys[:, 1], 1, "edge"))(np.arange(length))
    return np.asarray(np.clip(curve, keys[:, 1].min(), keys[:, 1].max()), np.float32)


def fitted(values: Floats, tolerance: float = KEY_TOLERANCE, starting_with: ArrayLike = ()) -> Keys:
    """Few keys that follow the values within the tolerance: each round splits every span at its worst tick."""
    last = len(values) - 1
    ticks = np.unique(np.clip(np.concatenate([[0, last], np.asarray(starting_with).round()]), 0, last).astype(int))
    while True:
        keys = np.column_stack([ticks, values[ticks]]).astype(np.float64)
        error = np.abs(drawn(keys, len(values)) - values)
        worst = np.repeat(np.maximum.reduceat(error, ticks), np.diff(ticks, append=len(values)))
        if not len(found := np.flatnonzero((error == worst) & (error > tolerance))):
            return keys
        _, first_of_each_span = np.unique(np.searchsorted(ticks, found), return_index=True)
        ticks = np.union1d(ticks, found[first_of_each_span])


def with_keys(layer: Layer, channel: str, keys: Keys) -> Layer:
    """Keys may come in any order, and the later of two on one tick wins. A key past the end lengthens the layer."""
    if not len(keys):
        curves = {name: curve for name, curve in layer.curves.items() if name != channel}
        others = {name: each for name, each in layer.keys.items() if name != channel}
        return replace(layer, curves=curves, keys=others, replaces=layer.replaces - {channel})
    ticks, latest = np.unique(np.maximum(np.round(keys[::-1, 0]), 0), return_index=True)
    keys = np.column_stack([ticks, np.clip(keys[::-1][latest, 1], LOWEST[INDEX[channel]], 1)])
    length = max(layer.length, int(ticks[-1]) + 1)
    held = {
        name: np.pad(curve, (0, length - layer.length), "edge") if length > layer.length else curve
        for name, curve in layer.curves.items()
    }
    return replace(
        layer, curves=held | {channel: drawn(keys, length)}, length=length, keys={**layer.keys, channel: keys}
    )


def with_pose_key(take: Take, tick: int, values: Mapping[str, float], earlier: Mapping[str, float]) -> Take:
    """Keys a pose in the topmost layer, which replaces what is below. A channel new to it has its `earlier` value
    at the other poses."""
    if not (take.layers and take.layers[-1].name == POSE_LAYER):
        take = with_layer(take, Layer({}, 1, POSE_LAYER))
    layer = take.layers[-1]
    posed = np.unique(np.concatenate([[], *(keys[:, 0] for keys in layer.keys.values())]))
    for channel, value in values.items():
        keys = layer.keys.get(channel, np.column_stack([posed, np.full(len(posed), earlier[channel])]))
        layer = with_keys(layer, channel, np.vstack([keys, [tick - layer.start, value]]))
    return with_swapped_layer(take, len(take.layers) - 1, replace(layer, replaces=layer.replaces | set(values)))
