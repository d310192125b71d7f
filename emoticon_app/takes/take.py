"""A take is channel curves, never shape weights, so it plays on any rig. Takes are immutable."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, INDEX, PARTNER, Floats
from emoticon_app.facs.recipe import Recipe

CROSSFADE_TICKS = 12
MOST_LAYERS = 1000
Keys = NDArray[np.float64]  # (key, 2): tick within the layer, value


@dataclass(frozen=True, eq=False)
class Layer:
    """Each curve is an array of its own, so an edit shares all that it leaves alone with the take before it."""

    curves: Mapping[str, Floats]
    length: int
    name: str = "Performance"
    start: int = 0
    # Without a fade at one end, the layer holds its values beyond that end.
    fade_in: int = 0
    fade_out: int = 0
    replaces: frozenset[str] = frozenset()  # these channels replace what is below; the others add to it
    gain: float = 1.0
    muted: bool = False
    soloed: bool = False
    keys: Mapping[str, Keys] = field(default_factory=dict)  # for the curves that are drawn through keys
    journal: str = ""  # where it was recorded, so that recovery never adds it twice

    @property
    def end(self) -> int:
        return self.start + self.length

    @property
    def channels(self) -> tuple[str, ...]:
        return in_order(self.curves)

    @property
    def values(self) -> Floats:
        """(tick, channel): a copy."""
        return np.array([self.curves[name] for name in self.channels], np.float32).reshape(-1, self.length).T


@dataclass(frozen=True, eq=False)
class Sound:
    name: str
    flac: bytes
    length: int  # ticks that are heard
    skip: int = 0  # ticks trimmed from its start


@dataclass(frozen=True, order=True)
class Marker:
    tick: int
    text: str


@dataclass(frozen=True, eq=False)
class Take:
    layers: tuple[Layer, ...]
    recipe: Recipe
    sound: Sound | None = None
    markers: tuple[Marker, ...] = ()
    starred: bool = False

    @property
    def length(self) -> int:
        return max(1, self.sound.length if self.sound else 0, *(layer.end for layer in self.layers))

    @property
    def channels(self) -> tuple[str, ...]:
        return in_order({channel for layer in self.audible for channel in layer.curves})

    @property
    def audible(self) -> tuple[Layer, ...]:
        soloing = any(layer.soloed for layer in self.layers)
        return tuple(layer for layer in self.layers if (layer.soloed if soloing else not layer.muted))


def plays_partner(layers: Iterable[Layer]) -> bool:
    felt = {PARTNER + name for name in (*EMOTIONS, "valence", "arousal")}
    return any(not felt.isdisjoint(layer.curves) for layer in layers)


def in_order(channels: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(channels, key=INDEX.__getitem__))


def layer_of_curves(curves: Mapping[str, NDArray[np.floating]], name: str = "Performance") -> Layer:
    singles = {channel: np.asarray(values, np.float32) for channel, values in curves.items()}
    return Layer(singles, len(next(iter(singles.values()))), name)
