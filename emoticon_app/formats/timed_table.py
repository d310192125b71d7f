"""A spreadsheet of times and values, read into curves. Every message names its row."""

from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.spreadsheet import Numbers

Rows = Iterator[tuple[int, list[str]]]
Column = tuple[int, tuple[float, float]]  # its place, and the least and most that it may hold
# From a row's cells and a way to read numbers, to its time in seconds; None leaves the row out.
Timing = Callable[[list[str], Callable[[str], float]], float | None]


def read_curves(header: list[str], rows: Rows, timing: Timing, columns: Mapping[str, Column]) -> dict[str, Floats]:
    """Straight lines between the rows. An empty cell is no key, so a column may have fewer than the others."""
    keys = {name: (array("d"), array("d")) for name in columns}
    numbers, latest = Numbers(), 0.0
    for row, cells in rows:
        name = "time"
        try:
            if any(cells[len(header) :]):
                raise EmoticonError("more cells than the header has; put decimal commas in quotes, or use semicolons")
            cells += [""] * (len(header) - len(cells))
            if cells[: len(header)] == header or (time := timing(cells, partial(numbers.read, row=row))) is None:
                continue
            if time < latest:
                raise EmoticonError(f"time runs backwards, from {latest:g} to {time:g}")
            if (latest := time) * TICK_RATE >= MOST_TICKS - 1:
                raise EmoticonError(f"{time:g} seconds is past the limit of {MOST_HOURS} hours")
            for name, (place, (least, most)) in columns.items():
                if cells[place]:
                    if not least <= (value := numbers.read(cells[place], row)) <= most:
                        raise EmoticonError(f"{value:g} is outside the range of {least:g} to {most:g}")
                    keys[name][0].append(time)
                    keys[name][1].append(value)
        except EmoticonError as error:
            raise EmoticonError(f"row {row}, {name}: {error}") from error
    numbers.check_unambiguous()
    seconds = np.arange(to_ticks(latest) + 1) / TICK_RATE
    if not (curves := {name: np.interp(seconds, *each).astype(np.float32) for name, each in keys.items() if each[0]}):
        raise EmoticonError("no values below the header")
    return curves
