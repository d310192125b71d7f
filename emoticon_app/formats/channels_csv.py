"""Reads a `channels` CSV: `time` in seconds, then a column per channel."""

import logging
import re
from collections.abc import Callable

from emoticon_app.channels.names import CHANNELS, INDEX, LOWEST, PARTNER, Floats, own_name
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.formats.timed_table import Rows, read_curves

log = logging.getLogger(__name__)

_SYNONYMS = {
    "time": ("t", "seconds", "sec", "timestamp", "time.s", "time.sec", "time.seconds"),
    "joy": ("happy", "happiness"),
    "trust": ("content", "contentment"),
    "fear": ("scared", "afraid", "fearful"),
    "surprise": ("surprised",),
    "sadness": ("sad",),
    "disgust": ("disgusted",),
    "anger": ("angry",),
    "anticipation": ("interest", "interested"),
    "viseme.i": ("viseme.ih",),
    "viseme.o": ("viseme.oh",),
    "viseme.u": ("viseme.ou",),
}
_MEANING = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms}


def column_name(heading: str) -> str:
    """`Happy` is `joy`, `AU04 Left` is `au4.left`, and `Time (s)` is `time`."""
    whole = ".".join(re.findall(r"[^\W_]+", heading.lower()))
    name = re.sub(r"^au\.?0*", "au", own_name(whole))
    return PARTNER * whole.startswith(PARTNER) + _MEANING.get(name, name)


def is_channels(header: list[str]) -> bool:
    names = [*map(column_name, header)]
    return "time" in names and any(name in INDEX for name in names)


def read_channels(header: list[str], rows: Rows) -> dict[str, Floats]:
    places: dict[str, int] = {}
    for place, heading in enumerate(header):
        name = column_name(heading)
        if name in places:
            raise EmoticonError(f"the columns {header[places[name]]!r} and {heading!r} both mean {name}")
        if name == "time" or name in INDEX:
            places[name] = place
        elif heading:
            log.warning("the column %r is no channel and is left out%s", heading, suggestion(name, CHANNELS))
    time_place = places.pop("time")

    def timing(cells: list[str], number: Callable[[str], float]) -> float:
        """Seconds, or a clock's `minutes:seconds` or `hours:minutes:seconds`."""
        return sum(number(part) * 60.0**power for power, part in enumerate(cells[time_place].split(":", 2)[::-1]))

    return read_curves(
        header, rows, timing, {name: (at, (float(LOWEST[INDEX[name]]), 1)) for name, at in places.items()}
    )
