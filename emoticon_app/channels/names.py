"""Every channel, its range and its place in a row of channel values."""

from collections.abc import Collection, Mapping, Sequence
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

GAZE = ("gaze.x", "gaze.y")
HEAD = ("head.yaw", "head.pitch", "head.roll")
MUTES, SOLOS = (tuple(f"{switch}.{emotion}" for emotion in EMOTIONS) for switch in ("mute", "solo"))
# How the character carries itself from one feeling to the next. Cues and panic leave these alone.
MANNERS = ("variety", "lock", "idle", "posture", "look")

VISEME_NAMES = ("sil", "pp", "ff", "th", "dd", "kk", "ch", "ss", "nn", "rr", "aa", "e", "i", "o", "u")
VISEMES = tuple(f"viseme.{name}" for name in VISEME_NAMES)
# What EmotiCon plays by itself. It is recorded like the rest, so that replay simulates nothing.
LIFE = tuple(f"life.{name}" for name in ("blink", *GAZE, *HEAD, "breath", "follow.x", "follow.y"))
VARIANT_AXES = 5
VARIANTS = tuple(f"variant.{emotion}.{axis + 1}" for emotion in EMOTIONS for axis in range(VARIANT_AXES))

OWN = (
    *EMOTIONS, "valence", "arousal", "master", "blink", "jaw", *GAZE, *HEAD, *MANNERS, *MUTES, *SOLOS,
    *UNIT_CHANNELS, *VISEMES, *LIFE, *VARIANTS,
)  # fmt: skip
PARTNER = "partner."
# A row holds the lead's channels and then the partner's, so code for one character also works on `row[PARTNERS]`.
CHANNELS = (*OWN, *(PARTNER + name for name in OWN))
LEADS, PARTNERS = slice(0, len(OWN)), slice(len(OWN), None)
INDEX = {name: index for index, name in enumerate(CHANNELS)}


def own_name(channel: str) -> str:
    return channel.removeprefix(PARTNER)


def columns_of(neighbours: Sequence[str]) -> slice:
    return slice(INDEX[neighbours[0]], INDEX[neighbours[-1]] + 1)


def mask_of(names: Collection[str]) -> NDArray[np.bool_]:
    """For both characters."""
    return np.array([own_name(channel) in names for channel in CHANNELS])


LOWEST = 0 - mask_of(("valence", "arousal", *GAZE, *HEAD, *LIFE[1:], *VARIANTS)).astype(np.float32)
REST = mask_of(("master", "posture")).astype(np.float32)
GENERATED = mask_of({*LIFE, *VARIANTS})


def is_switch(channel: str) -> bool:
    return own_name(channel) in (*MUTES, *SOLOS, "lock", "look", "posture")


def check_channel(name: str) -> str:
    """The channel's name as EmotiCon spells it."""
    if name.lower() not in INDEX:
        raise EmoticonError(f"no channel is called {name!r}{suggestion(name, CHANNELS)}")
    return name.lower()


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
        row[INDEX[name.lower()]] = value
    return row


def clamp(rows: NDArray[np.floating]) -> Floats:
    return np.asarray(np.minimum(np.maximum(rows, LOWEST), 1), np.float32)
