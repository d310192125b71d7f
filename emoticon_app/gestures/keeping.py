"""A range of a take as a gesture of the user's own."""

import numpy as np

from emoticon_app.channels.names import PARTNER, own_name
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.gestures.table import LONGEST_SECONDS, GestureTable
from emoticon_app.tables import validated
from emoticon_app.takes.fitting import fitted
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Span, Take

_TOLERANCE = 0.008
# A range that begins or ends in a pose is given this long to reach it, and to leave it.
_EASE_IN, _EASE_OUT = 0.2, 0.35
_AT_REST = 0.05


def gesture_of(take: Take, span: Span, title: str, *, partner: bool = False) -> GestureTable:
    """What one character was played to do there. Its idle life and variants stay behind."""
    first, last = span[0], min(span[1], take.length - 1)
    if last - first > (longest := LONGEST_SECONDS - 1) * TICK_RATE:
        raise EmoticonError(f"a gesture lasts {longest} seconds at most; mark a shorter range")
    played = [name for name in take.channels if channel_of(name).overdubbed and name.startswith(PARTNER) == partner]
    lowest = np.array([channel_of(name).lowest for name in played], np.float32)
    values = np.maximum(sample(take.audible, np.arange(first, last + 1), played), lowest)
    away = np.abs(values - np.array([channel_of(name).rest for name in played]))
    if last - first < TICK_RATE / 10 or not (moving := (away > _TOLERANCE).any(axis=0)).any():
        raise EmoticonError("nothing is played in that range, or for less than a tenth of a second")
    lead, tail = _EASE_IN * (away[0].max() > _AT_REST), _EASE_OUT * (away[-1].max() > _AT_REST)
    keys = {}
    for place in np.flatnonzero(moving):
        rest = channel_of(name := own_name(played[place])).rest
        points = [(lead + tick / TICK_RATE, value) for tick, value in fitted(values[:, place], _TOLERANCE).keys[:, :2]]
        points = [(0, rest)] * bool(lead) + points + [(points[-1][0] + tail, rest)] * bool(tail)
        keys[name] = np.round(points, 4).tolist()
    return validated(GestureTable, {"title": title, "variation": 0.6, "keys": keys})
