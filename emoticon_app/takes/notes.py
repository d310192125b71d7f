"""A note is a layer of offsets with a zero key on either side, so it leaves the rest of the shot alone."""

import math
from collections.abc import Mapping
from dataclasses import replace

from emoticon_app.channels.ticks import to_ticks
from emoticon_app.takes.keys import with_keys
from emoticon_app.takes.take import Layer, Take

POSE_LAYER, HOLD_LAYER = "Poses", "Hold"
EASE_TICKS, _REACH_TICKS = to_ticks(0.2), to_ticks(0.4)
Extent = tuple[float, float]


def is_note(layer: Layer) -> bool:
    """A hold is none to key into, since a key among its many would make a spike."""
    own_kind = layer.name == POSE_LAYER or layer.name.startswith(HOLD_LAYER)
    return layer.relative and not own_kind and len(layer.keyed) == len(layer.curves)


def extent_of(note: Layer) -> Extent:
    """From its first key to its last. Until it has any, the layer's own start and length say."""
    first = min((curve.first_tick for curve in note.keyed.values()), default=0)
    last = max((curve.last_tick for curve in note.keyed.values()), default=note.length - 1)
    return note.start + first, note.start + last


def covers(take: Take, note: Layer, tick: float) -> bool:
    """Not on a zero key, unless the take begins or ends there."""
    first, last = extent_of(note)
    return (first + 0.5 < tick or first == tick == 0) and (tick < last - 0.5 or take.length - 2 < tick < last + 0.5)


def around(take: Take, tick: float, frame: float) -> Extent:
    """It does not lengthen a take that the tick is in."""
    reach = max(round(_REACH_TICKS / frame), 1) * frame
    return max(tick - reach, 0), max(min(tick + reach, take.length - 1), tick) if tick < take.length else tick + reach


def new_note(take: Take, extent: Extent, frame: float) -> Layer:
    first, last = round(extent[0]), math.ceil(extent[1] - 1e-6)
    name = "Note " + "-".join(str(take.first_frame + round(each / frame)) for each in (first, last))
    return Layer({}, last + 1 - first, name, first, relative=True)


def with_zero_keys(note: Layer, channels: Mapping[str, float], frame: float) -> Layer:
    """For the channels that are new to it."""
    ends = extent_of(note)
    if not note.curves:
        # Its keys can then be dragged to before where it began.
        note = replace(note, start=0, length=note.end)
        first, last = (each if abs((each := round(tick / frame) * frame) - tick) < 1 else tick for tick in ends)
        ends = first, min(last, note.length - 1)
    for name in channels.keys() - note.curves.keys():
        note = with_keys(note, name, [(tick, 0) for tick in ends])
    return note


def across(note: Layer, offsets: Mapping[str, float], frame: float) -> Layer:
    """The same offsets all through, but for an ease inside either end."""
    note = with_zero_keys(note, offsets, frame)
    first, last = extent_of(note)
    ease = min(max(round(EASE_TICKS / frame), 1) * frame, (last - first) // (3 * frame) * frame or (last - first) / 2)
    for name, offset in offsets.items():
        note = with_keys(note, name, [(first + ease, offset), (last - ease, offset)])
    return note
