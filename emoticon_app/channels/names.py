"""Every channel, its range and its place in a row of channel values."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError, suggestion

Floats: TypeAlias = NDArray[np.float32]

EMOTIONS = ("joy", "trust", "fear", "surprise", "sadness", "disgust", "anger", "anticipation")

UNIT_TITLES = {
    "au1": "Inner brow raiser",
    "au2": "Outer brow raiser",
    "au4": "Brow lowerer",
    "au5": "Upper lid raiser",
    "au6": "Cheek raiser",
    "au7": "Lid tightener",
    "au9": "Nose wrinkler",
    "au10": "Upper lip raiser",
    "au11": "Nasolabial deepener",
    "au12": "Lip corner puller",
    "au14": "Dimpler",
    "au15": "Lip corner depressor",
    "au16": "Lower lip depressor",
    "au17": "Chin raiser",
    "au18": "Lip pucker",
    "au20": "Lip stretcher",
    "au22": "Lip funneler",
    "au23": "Lip tightener",
    "au24": "Lip pressor",
    "au25": "Lips part",
    "au26": "Jaw drop",
    "au27": "Mouth stretch",
    "au28": "Lip suck",
    "au38": "Nostril dilator",
    "au43": "Eyes closed",
}
UNITS = tuple(UNIT_TITLES)
SIDES = ("left", "right")
UNIT_CHANNELS = tuple(f"{unit}{side}" for unit in UNITS for side in ("", ".left", ".right"))

CHANNELS = (*EMOTIONS, "valence", "arousal", "master", "blink", *UNIT_CHANNELS)
INDEX = {name: index for index, name in enumerate(CHANNELS)}
EMOTION_COLUMNS = slice(0, len(EMOTIONS))
UNIT_COLUMNS = slice(len(CHANNELS) - len(UNIT_CHANNELS), len(CHANNELS))

LOWEST = np.array([-1 if name in ("valence", "arousal") else 0 for name in CHANNELS], np.float32)
REST = np.array([name == "master" for name in CHANNELS], np.float32)


def check_channel(name: str) -> str:
    if name not in INDEX:
        raise EmoticonError(f"no channel is called {name!r}{suggestion(name, CHANNELS)}")
    return name


def check_value(name: str, value: float) -> float:
    lowest = LOWEST[INDEX[check_channel(name)]]
    if not lowest <= value <= 1:
        raise EmoticonError(f"{name} is {value:g}, outside its range of {lowest:g} to 1")
    return value


def row_of(values: Mapping[str, float]) -> Floats:
    """A full row with the named channels set and the others at rest."""
    row = REST.copy()
    for name, value in values.items():
        check_value(name, value)
        row[INDEX[name]] = value
    return row


def clamp(rows: NDArray[np.floating]) -> Floats:
    return np.asarray(np.minimum(np.maximum(rows, LOWEST), 1), np.float32)
