"""The names that channels are made from."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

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
VISEME_NAMES = ("sil", "pp", "ff", "th", "dd", "kk", "ch", "ss", "nn", "rr", "aa", "e", "i", "o", "u")
VISEMES = tuple(f"viseme.{name}" for name in VISEME_NAMES)
# What EmotiCon plays by itself. It is recorded like the rest, so that replay simulates nothing.
LIFE = tuple(f"life.{name}" for name in ("blink", *GAZE, *HEAD, "breath", "follow.x", "follow.y"))
ACCENTS = tuple(f"accent.{name}" for name in ("brows", "blink", "yaw", "pitch", "roll", "breath"))
SIGNS = ("tears", "blush", "shoulders")
VARIANT_AXES = 10  # five for details of the face, then five for ways to feel it
VARIANTS = tuple(f"variant.{emotion}.{axis + 1}" for emotion in EMOTIONS for axis in range(VARIANT_AXES))

PARTNER, SHAPE = "partner.", "shape."
_EYE = ("Blink", "LookDown", "LookIn", "LookOut", "LookUp", "Squint", "Wide")
_OTHERS = """jawForward jawLeft jawRight jawOpen mouthClose mouthFunnel mouthPucker mouthLeft mouthRight
mouthSmile* mouthFrown* mouthDimple* mouthStretch* mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper
mouthPress* mouthLowerDown* mouthUpperUp* browDown* browInnerUp browOuterUp* cheekPuff cheekSquint* noseSneer*
tongueOut"""
# In the order of a Live Link packet.
ARKIT_SHAPES = (
    *(f"eye{move}{side}" for side in ("Left", "Right") for move in _EYE),
    *dict.fromkeys(name.replace("*", side) for name in _OTHERS.split() for side in ("Left", "Right")),
)


def own_name(channel: str) -> str:
    return channel.removeprefix(PARTNER)
