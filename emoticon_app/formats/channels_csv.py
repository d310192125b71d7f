"""Reads a `channels` CSV: `time` in seconds, then a column per channel."""

import logging
import re
from array import array
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import CHANNELS, INDEX, LOWEST
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.files import blaming
from emoticon_app.formats.spreadsheet import Numbers, table_rows
from emoticon_app.takes.take import Layer, layer_of_curves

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
}
_MEANING = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms}


def column_name(heading: str) -> str:
    """`Happy` is `joy`, `AU04 Left` is `au4.left`, and `Time (s)` is `time`."""
    name = re.sub(r"^au\.?0*", "au", ".".join(re.findall(r"[^\W_]+", heading.lower())))
    return _MEANING.get(name, name)


def read_channels_csv(path: Path) -> Layer:
    """Straight lines between the rows. An empty cell is no key, so a channel may have fewer than the others."""
    with blaming(path):
        rows = table_rows(
            path, lambda cells: "time" in (names := [*map(column_name, cells)]) and any(name in INDEX for name in names)
        )
        _, header = next(rows, (0, []))
        if not header:
            raise EmoticonError("no header row with `time` and a channel such as `joy`; is it a CSV saved as UTF-8?")
        columns = _columns(path, header)
        time_column = columns.pop("time")
        keys = {name: (array("d"), array("d")) for name in columns}
        numbers, time = Numbers(), 0.0
        for row, cells in rows:
            name = "time"
            try:
                if any(cells[len(header) :]):
                    raise EmoticonError(
                        "more cells than the header has; put decimal commas in quotes, or use semicolons"
                    )
                cells += [""] * (len(header) - len(cells))
                if cells[: len(header)] == header:
                    continue
                time = _next_time(cells[time_column], time, numbers, row)
                for name, column in columns.items():
                    if cells[column]:
                        keys[name][0].append(time)
                        keys[name][1].append(_in_range(name, numbers.read(cells[column], row)))
            except EmoticonError as error:
                raise EmoticonError(f"row {row}, {name}: {error}") from error
        numbers.check_unambiguous()
        seconds = np.arange(to_ticks(time) + 1) / TICK_RATE
        curves = {
            name: np.interp(seconds, *keys[name]).astype(np.float32)
            for name in CHANNELS
            if name in keys and keys[name][0]
        }
        if not curves:
            raise EmoticonError("no values below the header")
        return layer_of_curves(curves)


def _columns(path: Path, header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(header):
        name = column_name(heading)
        if name in columns:
            raise EmoticonError(f"the columns {header[columns[name]]!r} and {heading!r} both mean {name}")
        if name == "time" or name in INDEX:
            columns[name] = column
        elif heading:
            log.warning("%s: the column %r is no channel and is left out%s", path, heading, suggestion(name, CHANNELS))
    return columns


def _next_time(cell: str, previous: float, numbers: Numbers, row: int) -> float:
    """Seconds, or a clock's `minutes:seconds` or `hours:minutes:seconds`."""
    parts = cell.split(":", 2)
    time = sum(numbers.read(part, row) * 60.0**place for place, part in enumerate(reversed(parts)))
    if time < previous:
        raise EmoticonError(f"time runs backwards, from {previous:g} to {time:g}")
    if time * TICK_RATE >= MOST_TICKS:
        raise EmoticonError(f"{time:g} seconds is past the limit of {MOST_HOURS} hours")
    return time


def _in_range(name: str, value: float) -> float:
    if not (lowest := float(LOWEST[INDEX[name]])) <= value <= 1:
        raise EmoticonError(f"{value:g} is outside the range of {lowest:g} to 1")
    return value
