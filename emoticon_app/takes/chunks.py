"""A recording travels in short chunks, which join into a layer."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from emoticon_app.channels.layout import STANDARD, Layout
from emoticon_app.channels.names import ACCENTS, PARTNER, Floats, own_name
from emoticon_app.channels.table import channel_of, in_order
from emoticon_app.channels.tracked import FOUND, is_trackers
from emoticon_app.takes.clips import GESTURE_LAYER
from emoticon_app.takes.curves import Curve, Sampled
from emoticon_app.takes.take import TRACKED_LAYER, Clip, Layer, new_id


@dataclass(frozen=True, eq=False)
class Chunk:
    channels: tuple[str, ...]
    values: Floats  # (tick, channel)
    # Gestures that began or changed in it, timed from its start. A later one takes the place of one with its id.
    clips: tuple[Clip, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return chunk_of_channels, (self.channels, self.values, self.clips)


def chunk_of_channels(channels: Iterable[str], values: Floats, clips: tuple[Clip, ...] = ()) -> Chunk:
    # Names arrive from the engine as fresh copies, which would outweigh the values.
    return Chunk(tuple(map(sys.intern, channels)), values, clips)


def chunk_of_rows(rows: Sequence[Floats], layout: Layout = STANDARD, clips: tuple[Clip, ...] = ()) -> Chunk:
    """Keeps only the channels that leave their rest. Earlier rows may be of a narrower layout."""
    stacked = np.array(rows if rows[0].shape == layout.rest.shape else [layout.widen(row) for row in rows])
    moved = (stacked != layout.rest).any(axis=0)
    return Chunk(tuple(layout.named(moved)), stacked[:, moved], clips)


def merged(chunks: Sequence[Chunk], also: Iterable[str] = ()) -> Chunk:
    """With the channels in `also`, even if they never moved."""
    channels = in_order(set(also).union(*(chunk.channels for chunk in chunks)))
    place, start = {name: row for row, name in enumerate(channels)}, 0
    rests = np.array([channel_of(name).rest for name in channels], np.float32)
    values = np.repeat(rests[:, None], sum(len(chunk.values) for chunk in chunks), axis=1)
    clips: dict[int, Clip] = {}
    for chunk in chunks:
        clips |= {clip.id: replace(clip, start=start + clip.start) for clip in chunk.clips}
        values[[place[name] for name in chunk.channels], start : (start := start + len(chunk.values))] = chunk.values.T
    return chunk_of_channels(channels, values.T, tuple(clips.values()))


def joined(chunks: Sequence[Chunk], also: Iterable[str] = ()) -> Layer:
    whole = merged(chunks, also)
    curves = dict(zip(whole.channels, map(Sampled, whole.values.T), strict=True))
    # The ids that they came with are another process's.
    return Layer(curves, len(whole.values), clips=tuple(replace(clip, id=new_id()) for clip in whole.clips))


def sorted_into_layers(recorded: Layer) -> tuple[Layer, ...]:
    """The tracked face, the partner, accents and gestures each get a layer, to be muted or turned down alone."""
    recorded, *tracked = with_tracked_face_apart(recorded)
    homes: dict[str, dict[str, Curve]] = {recorded.name: {}}
    for name, curve in recorded.curves.items():
        home = "Partner" if name.startswith(PARTNER) else "Accents" if name in ACCENTS else recorded.name
        homes.setdefault(home, {})[name] = curve
    layers = [replace(recorded, name=name, curves=curves, clips=(), id=new_id()) for name, curves in homes.items()]
    gestures = replace(recorded, name=GESTURE_LAYER, curves={}, id=new_id())
    return (*tracked, *layers, *[gestures] * bool(recorded.clips))


def with_tracked_face_apart(recorded: Layer) -> tuple[Layer, ...]:
    """What else was played, and then the tracked face if there is one."""
    face = {name: curve for name, curve in recorded.curves.items() if is_trackers(name)}
    if not any(own_name(name) == FOUND for name in face):
        return (recorded,)
    rest = {name: curve for name, curve in recorded.curves.items() if name not in face}
    replaces = recorded.replaces.intersection(face)
    return (
        replace(recorded, curves=rest, replaces=recorded.replaces - replaces),
        replace(recorded, name=TRACKED_LAYER, curves=face, replaces=replaces, clips=(), id=new_id()),
    )


class ChunkMaker:
    """Collects rows, and the gestures that play over them."""

    def __init__(self) -> None:
        self._rows: list[Floats] = []
        self._layout = STANDARD
        self._noted: dict[int, Clip] = {}
        self._clips: dict[int, Clip] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, row: Floats, layout: Layout, gestures: Sequence[tuple[int, Clip]] = ()) -> None:
        """Each gesture comes with how far it has got."""
        if gestures or self._noted:
            for position, clip in gestures:
                if self._noted.get(clip.id) is not clip:
                    self._clips[clip.id] = replace(clip, start=len(self._rows) - position)
            self._noted = {clip.id: clip for _, clip in gestures}
        self._rows.append(row)
        self._layout = layout

    def chunk(self, *, keeping: bool = False) -> Chunk:
        """Of all that came since the last one."""
        chunk = chunk_of_rows(self._rows, self._layout, tuple(self._clips.values()))
        if not keeping:
            self._rows, self._clips = [], {}
        return chunk
