"""From valence and arousal to the eight emotions and sleepiness."""

from functools import cached_property
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from emoticon_app.channels.names import Floats
from emoticon_app.emotion.wheel import blend_round
from emoticon_app.files import asset
from emoticon_app.tables import Versioned, read_table

Feeling = Literal["joy", "trust", "fear", "surprise", "sadness", "disgust", "anger", "anticipation", "sleepy"]
FEELINGS: tuple[Feeling, ...] = get_args(Feeling)


class Circumplex(Versioned):
    anchors: dict[Feeling, float]
    words: dict[str, float]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if missing := [feeling for feeling in FEELINGS if feeling not in self.anchors]:
            raise ValueError(f"anchors: {missing[0]} is missing")
        angles = np.sort(np.array(list(self.anchors.values())) % 360)
        if np.diff(angles, append=angles[0] + 360).min() < 1:
            raise ValueError("anchors: two of them are less than a degree apart")
        return self

    @cached_property
    def arousals(self) -> NDArray[np.float64]:
        """Each feeling's height on the circle."""
        return np.sin(np.radians([self.anchors[feeling] for feeling in FEELINGS]))

    def feelings(self, valence: Floats, arousal: Floats) -> NDArray[np.float64]:
        """One intensity per entry of `FEELINGS`, along a new last axis."""
        anchors = np.array([self.anchors[feeling] for feeling in FEELINGS])
        radius = np.minimum(np.hypot(valence, arousal), 1)[..., None]
        weights: NDArray[np.float64] = radius * blend_round(np.degrees(np.arctan2(arousal, valence)), anchors)
        return weights


def load_circumplex() -> Circumplex:
    return read_table(Circumplex, asset("circumplex.toml"))
