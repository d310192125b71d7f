"""A take is channel curves, not a rig's weights, so it plays on any rig. Takes are immutable."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import STANDARD, Layout
from emoticon_app.channels.names import ACCENTS, EMOTIONS, PARTNER, VISEMES, Floats, own_name
from emoticon_app.channels.table import channel_of, in_order
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.takes.curves import Curve, Keyed, Sampled
from emoticon_app.takes.export_settings import ExportSettings
from emoticon_app.takes.words import Words

CROSSFADE_TICKS = 12
TRACKED_LAYER = "Tracked face"
MOST_LAYERS, MOST_FIRST_FRAME = 1000, 10**7
MOST_GAIN, SPEEDS = 10, (0.1, 10)
Span = tuple[int, int]  # the first tick and the last
# An id stays with a layer or a clip through every edit, for as long as the program runs.
new_id = itertools.count(1).__next__


@dataclass(frozen=True, eq=False)
class Layer:
    """An edit shares every curve that it leaves alone with the take before it. Its time counts from `start`."""

    curves: Mapping[str, Curve]
    length: int
    name: str = "Performance"
    start: int = 0
    # Without a fade at one end, the layer holds its values beyond that end.
    fade_in: int = 0
    fade_out: int = 0
    replaces: frozenset[str] = frozenset()  # these channels replace what is below; the others add to it
    relative: bool = False  # its keys are offsets, so they may go below a channel's range and take away
    gain: float = 1.0
    muted: bool = False
    soloed: bool = False
    clips: tuple["Clip", ...] = ()
    journal: str = ""  # where it was recorded, so that recovery never adds it twice
    words: Words | None = None  # what its visemes were made from
    id: int = field(default_factory=new_id)

    @property
    def end(self) -> int:
        return self.start + self.length

    @cached_property
    def channels(self) -> tuple[str, ...]:
        """Of its own curves."""
        return in_order(self.curves)

    @cached_property
    def keyed(self) -> dict[str, Keyed]:
        return {name: curve for name, curve in self.curves.items() if isinstance(curve, Keyed)}

    # Kept, so that mixing a block does not go through every clip.
    @cached_property
    def clip_channels(self) -> frozenset[str]:
        return frozenset(name for clip in self.clips for layer in clip.layers for name in layer.curves)

    @cached_property
    def _clip_spans(self) -> NDArray[np.int64]:
        return np.array([[clip.start for clip in self.clips], [clip.end for clip in self.clips]], np.int64)

    def clips_during(self, first: float, last: float) -> list["Clip"]:
        starts, ends = self._clip_spans
        return [self.clips[place] for place in np.flatnonzero((starts <= last) & (ends > first))]

    def lowest(self, channel: str) -> float:
        return -1.0 if self.relative else channel_of(channel).lowest

    def samples(self, channel: str) -> Floats:
        return self.curves[channel].at(np.arange(self.length, dtype=np.float64))


@dataclass(frozen=True, eq=False)
class Clip:
    """A small take placed at a time. It adds to what is below, and fades in and out. Its layers hold no clips."""

    layers: tuple[Layer, ...]
    length: int  # in its own ticks
    name: str
    start: int = 0
    gain: float = 1.0
    speed: float = 1.0
    id: int = field(default_factory=new_id)

    @property
    def duration(self) -> int:
        return int((self.length - 1) / self.speed) + 1

    @property
    def end(self) -> int:
        return self.start + self.duration

    @property
    def fade(self) -> int:
        return max(min(CROSSFADE_TICKS, self.duration // 4), 1)


@dataclass(frozen=True, eq=False)
class Sound:
    name: str
    flac: bytes
    length: int  # ticks that are heard
    skip: int = 0  # ticks trimmed from its start


@dataclass(frozen=True)
class Reference:
    """A video to play beside the face."""

    path: Path  # absolute
    start: float = 0  # the take's tick at which it begins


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
    transcript: str = ""
    # Only if the user chose them for this take.
    rig: str | None = None
    rate: Fraction | None = None
    reference: Reference | None = None
    export: ExportSettings | None = None
    first_frame: int = 0  # its number on the ruler

    @property
    def length(self) -> int:
        return max(1, self.sound.length if self.sound else 0, *(layer.end for layer in self.layers))

    @property
    def channels(self) -> tuple[str, ...]:
        return channels_of(self.audible)

    @property
    def layout(self) -> Layout:
        return STANDARD.including(self.channels)

    @property
    def audible(self) -> tuple[Layer, ...]:
        soloing = any(layer.soloed for layer in self.layers)
        return tuple(layer for layer in self.layers if (layer.soloed if soloing else not layer.muted))

    def layer(self, layer_id: int) -> Layer:
        for layer in self.layers:
            if layer.id == layer_id:
                return layer
        raise EmoticonError("That layer is no longer in the take.")


def channels_of(layers: Iterable[Layer]) -> tuple[str, ...]:
    found: set[str] = set()
    for layer in layers:
        found.update(layer.curves, layer.clip_channels)
    return in_order(found)


def plays_partner(layers: Iterable[Layer]) -> bool:
    return not {PARTNER + name for name in (*EMOTIONS, "valence", "arousal")}.isdisjoint(channels_of(layers))


def is_voiced(layer: Layer) -> bool:
    """It holds lip sync or accents, and nothing else."""
    return bool(layer.curves) and not layer.clips and {*VISEMES, *ACCENTS}.issuperset(map(own_name, layer.curves))


def layer_of_curves(curves: Mapping[str, NDArray[np.floating]], name: str = "Performance") -> Layer:
    sampled = {channel: Sampled(np.asarray(values, np.float32)) for channel, values in curves.items()}
    takes_away = any(each.values.min(initial=0) < channel_of(channel).lowest for channel, each in sampled.items())
    return Layer(sampled, len(next(iter(curves.values()))), name, relative=takes_away)
