"""From a capture's ARKit shapes to channels: action units for all that they can show, and shapes for the remainder."""

from collections.abc import Mapping

import numpy as np

from emoticon_app.channels.layout import LEAD, STANDARD, column_of
from emoticon_app.channels.names import ARKIT_SHAPES, GAZE, HEAD, SHAPE, SIDES, UNITS, Floats
from emoticon_app.facs.pose import HEAD_RANGE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.arkit import ARKIT_ANGLES, HEAD_SIGNS
from emoticon_app.rig.mapping import RigMapping, map_shapes
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.retarget import retarget

_FAINTEST_REMAINDER = 0.005
_BLOCK_TICKS = 4096


def channels_of_face(captured: Mapping[str, Floats], recipe: Recipe) -> dict[str, Floats]:
    nothing = np.zeros_like(next(iter(captured.values())))
    weights = {name: np.clip(captured.get(name, nothing), 0, 1) for name in ARKIT_SHAPES}
    mapping = map_shapes(ARKIT_SHAPES, load_shape_table())
    turns = (
        np.clip(captured.get(name, nothing) / reach + 0.0, -1, 1)
        for name, reach in zip(ARKIT_ANGLES, HEAD_RANGE * HEAD_SIGNS, strict=False)
    )
    curves = _units(weights, mapping) | _gaze(weights) | dict(zip(HEAD, turns, strict=True))
    remainder = np.array(list(weights.values()))
    for start in range(0, len(nothing), _BLOCK_TICKS):
        block = slice(start, start + _BLOCK_TICKS)
        rows = np.tile(STANDARD.rest[LEAD], (len(nothing[block]), 1))
        for name, curve in curves.items():
            rows[:, column_of(name)] = curve[block]
        remainder[:, block] -= retarget(evaluate(rows, recipe), mapping).T
    left_over = zip(ARKIT_SHAPES, remainder, strict=True)
    return curves | {
        SHAPE + name: curve.copy() for name, curve in left_over if np.abs(curve).max() > _FAINTEST_REMAINDER
    }


def _units(weights: Mapping[str, Floats], mapping: RigMapping) -> dict[str, Floats]:
    """Each unit that ARKit has a true shape for. The jaw is all AU27, whose range it shares."""
    table = np.array(list({**weights, "jawOpen": weights["jawOpen"] - weights["mouthClose"]}.values()))
    curves: dict[str, Floats] = {}
    for unit, gains, likeness in zip(UNITS, mapping.gains, mapping.likeness, strict=False):
        if likeness == 1 and unit != "au26":
            left, right = (np.clip(side @ table / side.sum(), 0, 1) for side in gains)
            sided = {f"{unit}.{side}": curve for side, curve in zip(SIDES, (left, right), strict=True)}
            curves |= {unit: left} if np.array_equal(*gains) else sided
    return curves


def _gaze(weights: Mapping[str, Floats]) -> dict[str, Floats]:
    def look(*shapes: str) -> Floats:
        first, second, *against = (weights[f"eyeLook{shape}"] for shape in shapes)
        return np.clip((first + second - against[0] - against[1]) / 2, -1, 1)

    looks = look("OutLeft", "InRight", "InLeft", "OutRight"), look("UpLeft", "UpRight", "DownLeft", "DownRight")
    return dict(zip(GAZE, looks, strict=True))
