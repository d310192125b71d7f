"""Plutchik's words for intensities and dyads, and the geometry of his flower."""

import math
from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.emotion.wheel import blend_round

LEVELS = {"mild": 1 / 3, "basic": 2 / 3, "intense": 1.0}
INTENSITY_NAMES = {
    "joy": ("serenity", "joy", "ecstasy"),
    "trust": ("acceptance", "trust", "admiration"),
    "fear": ("apprehension", "fear", "terror"),
    "surprise": ("distraction", "surprise", "amazement"),
    "sadness": ("pensiveness", "sadness", "grief"),
    "disgust": ("boredom", "disgust", "loathing"),
    "anger": ("annoyance", "anger", "rage"),
    "anticipation": ("interest", "anticipation", "vigilance"),
}
# Row n pairs each petal with the one n further round: primary, secondary and tertiary dyads, then opposites.
_DYADS_BY_DISTANCE = {
    1: "love submission awe disapproval remorse contempt aggressiveness optimism",
    2: "guilt curiosity despair unbelief envy cynicism pride hope",
    3: "delight sentimentality shame outrage pessimism morbidness dominance anxiety",
    4: "bittersweetness ambivalence frozenness confusion",
}
DYADS = {
    word: (EMOTIONS[first], EMOTIONS[(first + distance) % 8])
    for distance, words in _DYADS_BY_DISTANCE.items()
    for first, word in enumerate(words.split())
}
_DYAD_OF_PAIR = {frozenset(pair): word for word, pair in DYADS.items()}

# The channels that each word sets. With `fuse`, it shows as its own display.
WORDS: dict[str, dict[str, float]] = {
    "neutral": {},
    **{
        word: {emotion: level, "fuse": 1.0}
        for emotion, words in INTENSITY_NAMES.items()
        for word, level in zip(words, LEVELS.values(), strict=True)
    },
    **{word: dict.fromkeys(pair, LEVELS["basic"]) | {"fuse": 1.0} for word, pair in DYADS.items()},
}

FAINTEST_NAMED = 0.04
# An intensity takes the name of the nearest level. The flower's rings end where the name changes.
RING_INTENSITIES = (0.0, 1 / 2, 5 / 6, 1.0)
RING_RADII = (0.1, 0.44, 0.72, 0.97)
PETAL_DEGREES = 90.0 - 45.0 * np.arange(8)
# The flower's `fuse` comes in over this much intensity, so that a face held on the faders does not jump at a touch.
_FUSED_FROM = 0.2


def name_mix(emotions: Sequence[float]) -> str:
    """The dyad of the two strongest emotions if the second is at least half the first, else an intensity."""
    (first, strongest), (second, runner_up) = sorted(zip(emotions, EMOTIONS, strict=True), reverse=True)[:2]
    if first < FAINTEST_NAMED:
        return "neutral"
    if second >= first / 2:
        return _DYAD_OF_PAIR[frozenset((strongest, runner_up))]
    return INTENSITY_NAMES[strongest][sum(first >= edge for edge in RING_INTENSITIES[1:3])]


def flower_mix(x: float, y: float) -> dict[str, float]:
    """The channels at a point of the unit disc, with y up and joy at the top."""
    intensity = np.interp(math.hypot(x, y), RING_RADII, RING_INTENSITIES)
    weights = intensity * blend_round(math.degrees(math.atan2(y, x)), PETAL_DEGREES)
    values = zip((*EMOTIONS, "fuse"), (*weights, min(intensity / _FUSED_FROM, 1)), strict=True)
    return {channel: float(value) for channel, value in values if value > 0}


def flower_place(emotions: Sequence[float]) -> tuple[float, float]:
    """Where the flower plays these, or about there for a mix that it cannot play."""
    first = int(np.argmax(emotions))
    second = max((first - 1) % len(EMOTIONS), (first + 1) % len(EMOTIONS), key=emotions.__getitem__)
    if not (intensity := emotions[first] + emotions[second]):
        return 0.0, 0.0
    turn = (PETAL_DEGREES[second] - PETAL_DEGREES[first] + 180) % 360 - 180
    angle = math.radians(PETAL_DEGREES[first] + turn * emotions[second] / intensity)
    radius = float(np.interp(intensity, RING_INTENSITIES, RING_RADII))
    return radius * math.cos(angle), radius * math.sin(angle)
