"""Columns named for ARKit's shapes and the head's angles, in any tool's spelling and scale."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES, PARTNER, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.curves.timed_table import Column, Keys
from emoticon_app.rig.arkit import ARKIT_ANGLES

_ANGLES = ARKIT_ANGLES[:3]
# Some trackers give these a side each.
_HALVES = {f"{name}{side}": name for name in ("browInnerUp", "cheekPuff") for side in ("Left", "Right")}
_NAMES = {name.lower(): name for name in (*ARKIT_SHAPES, *_HALVES, *_ANGLES)}
_SIDED = [
    (match[1], match[2], name) for key, name in _NAMES.items() if (match := re.fullmatch("(.+)(left|right)", key))
]
_SPELLINGS = (
    _NAMES
    | {stem + side[0]: name for stem, side, name in _SIDED}
    | {mark + stem: name for stem, side, name in _SIDED if stem not in ("jaw", "mouth") for mark in (side, side[0])}
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_TRAILER = re.compile(r"\([^()]*\)$|[\W_](weight|value|score)$", re.IGNORECASE)
_LONGEST_NAME, _MOST_OVERSHOOT = 80, 5


@lru_cache(4096)
def arkit_name(heading: str) -> str | None:
    """`blendShapes.MouthSmileLeft`, `mouthSmile_L` and `A38_Mouth_Smile_Left` are all `mouthSmileLeft`."""
    if heading.lower().startswith(PARTNER):
        return None
    words = [word.lower() for word in _WORD.findall(_TRAILER.sub("", heading[-_LONGEST_NAME:]))]
    endings = ["".join(words[start:]) for start in range(len(words))]
    endings += [words[-1][start:] for start in range(len(words[-1])) if words[-1][start:] in _NAMES] if words else []
    return next((_SPELLINGS[ending] for ending in endings if ending in _SPELLINGS), None)


def is_arkit_shape(heading: str) -> bool:
    return arkit_name(heading) not in (None, *_ANGLES)


def face_columns(places: Mapping[str, int]) -> dict[str, Column]:
    """Wide enough for percentages and degrees."""
    return {name: (place, (-360, 360) if name in _ANGLES else (-10, 150)) for name, place in places.items()}


def face_curves(keys: Keys, names: Collection[str], notes: list[str]) -> dict[str, Floats]:
    """Weights from 0 to 1, and angles in radians."""
    curves = keys.curves(names)
    shapes, angles = [name for name in curves if name not in _ANGLES], [name for name in curves if name in _ANGLES]
    if shapes and (top := _top_of_scale(keys, shapes, notes)) != 1:
        curves |= {name: curves[name] / np.float32(top) for name in shapes}
    if any(np.abs(keys.values[name]).max() > np.pi / 2 for name in angles):
        notes.append("the head's angles were taken as degrees")
        curves |= {name: np.radians(curves[name]) for name in angles}
    for whole in dict.fromkeys(_HALVES.values()):
        if halves := [curves.pop(half) for half in _HALVES if _HALVES[half] == whole and half in curves]:
            curves.setdefault(whole, np.mean(halves, axis=0))
            notes.append(f"{whole} has no sides in ARKit, so its two were joined")
    return curves


def _top_of_scale(keys: Keys, shapes: list[str], notes: list[str]) -> int:
    highest = max(shapes, key=lambda name: keys.values[name].max())
    peak, top = keys.values[highest].max(), 1
    if peak > _MOST_OVERSHOOT:
        moving, past_one = (sum(int((keys.values[name] > least).sum()) for name in shapes) for least in (0.05, 1))
        if past_one < moving / 5:
            raise EmoticonError(f"{highest} reaches {peak:g} among weights of 0 to 1; use one scale throughout")
        notes.append(f"the weights reach {peak:g}, so they were taken as percentages")
        top = 100
    if peak > 1.01 * top or min(keys.values[name].min() for name in shapes) < -0.01 * top:
        notes.append(f"weights outside 0 to {top} were clipped")
    return top
