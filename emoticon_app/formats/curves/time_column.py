"""Which column of a table tells the time, and what its heading says about the unit."""

import re
from dataclasses import dataclass

from emoticon_app.channels.ticks import DEFAULT_RATE, parse_rate
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.curves.sheet import Sheet, plain

FRAMES = "frames"
SECONDS_IN = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "msecs", "millis", "millisecond", "milliseconds"), 1e-3),
    **dict.fromkeys(("us", "\N{MICRO SIGN}s", "\N{GREEK SMALL LETTER MU}s", "usec", "micros", "microseconds"), 1e-6),
    **dict.fromkeys(("ns", "nanos", "nanoseconds"), 1e-9),
    **dict.fromkeys(("min", "mins", "minutes"), 60.0),
}
# Of several such columns, the one that stands first here is read.
_STEMS = (
    *("time", "t", "", "timestamp", "elapsed", "elapsedtime", "timeelapsed", "frametime", "timecode", "tc", "smpte"),
    *("zeit", "temps", "tiempo", "tijd", "czas"),
)
_ALONE = ("sec", "secs", "seconds", "ms", "msec", "millis", "milliseconds")
_TIME = re.compile(rf"({'|'.join(_STEMS)})(?:in)?({'|'.join(SECONDS_IN)}|frames?|(?:h?h)?m?mss|hhmmssff|)")
_FRAME = re.compile(r"frames?(number|num|no|nr|index|idx|id|count)?")
_RATE = re.compile(r"(?:at\W*)?(\d{1,3}(?:[.,]\d{1,3})?)\W?fps", re.IGNORECASE)
_LONGEST_HEADING = 60


@dataclass(frozen=True)
class TimeColumn:
    place: int | None  # None if each row is a frame
    unit: str | None = None  # `FRAMES` or a key of `SECONDS_IN`; None if the heading names none
    rate: float | None = None  # frames a second, if known
    first_frame: int = 0
    usual_base: int = int(DEFAULT_RATE)  # for timecodes that do not show their own
    from_first_row: bool = False  # it is known to be a time of day


def has_time(header: list[str]) -> bool:
    return any(map(_meaning, header))


def time_column(sheet: Sheet) -> TimeColumn:
    found = sorted((meaning[0], place) for place, heading in enumerate(sheet.header) if (meaning := _meaning(heading)))
    if not found:
        if not sheet.rate:
            sheet.notes.append("no column tells the time, so each row was taken as a frame")
        return TimeColumn(None, FRAMES, sheet.rate)
    heading, *others = (sheet.header[place] for _, place in found)
    if twins := [other for other in others if plain(other) == plain(heading)]:
        raise EmoticonError(f"the columns {heading!r} and {twins[0]!r} both mean time")
    _, unit = _meaning(heading) or (0, None)
    stated = _RATE.search(heading)
    return TimeColumn(found[0][1], unit, float(parse_rate(stated[1])) if stated else sheet.rate)


def _meaning(heading: str) -> tuple[int, str | None] | None:
    """Its rank among headings of time, and its unit."""
    if len(heading) > _LONGEST_HEADING:
        return None
    name = plain(_RATE.sub("", heading))
    if _FRAME.fullmatch(name):
        return len(_STEMS), FRAMES
    if not (match := _TIME.fullmatch(name)) or not (match[1] or name in _ALONE):
        return None
    if match[2].startswith("frame"):
        return len(_STEMS), FRAMES
    # `ts` and `times` end in an s that is no unit.
    unit = match[2] if match[2] in SECONDS_IN and heading.lower() not in ("ts", "times", "timestamps") else None
    return _STEMS.index(match[1]), unit
