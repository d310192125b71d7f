"""A sheet of times and values, read into curves. Every message names its row."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.curves.row_times import RowTimes
from emoticon_app.formats.curves.sheet import Sheet, counted
from emoticon_app.formats.curves.spreadsheet import Numbers
from emoticon_app.formats.curves.time_column import FRAMES, SECONDS_IN, TimeColumn
from emoticon_app.formats.curves.timecodes import Doubles

Column = tuple[int, tuple[float, float]]  # its place, and the least and most that it may hold
# From a row's cells and a way to read numbers, to the words that follow "3 rows" if it is left out.
Dropped = Callable[[list[str], Callable[[str], float]], str | None]
NOT_MEASURED = frozenset(("", "nan", "na", "n/a", "null", "none"))
_MOST_SAMPLES = 1_000_000_000
_SUMS = ("total", "sum", "average", "mean", "summe", "gesamt", "somme", "suma", "totale", "totaal", "合計")


@dataclass(frozen=True)
class Keys:
    """An empty cell is no key, so a column may have fewer than the others. One with none is absent."""

    seconds: Doubles
    indices: dict[str, NDArray[np.uintc]]  # into `seconds`
    values: dict[str, Doubles]

    def slowed(self, factor: float) -> "Keys":
        if self.seconds[-1] * factor * TICK_RATE >= MOST_TICKS - 1:
            raise EmoticonError(f"it is longer than the limit of {MOST_HOURS} hours")
        return Keys(self.seconds * factor, self.indices, self.values)

    def curves(self, names: Collection[str] | None = None) -> dict[str, Floats]:
        """Straight lines between the keys."""
        ticks = np.arange(to_ticks(self.seconds[-1]) + 1) / TICK_RATE
        if len(ticks) * len(self.values) > _MOST_SAMPLES:
            raise EmoticonError(f"its columns times its ticks pass the limit of {_MOST_SAMPLES:,}; import it in parts")
        return {
            name: np.interp(ticks, self.seconds[self.indices[name]], values).astype(np.float32)
            for name, values in self.values.items()
            if names is None or name in names
        }


def read_keys(
    sheet: Sheet,
    time: TimeColumn,
    columns: Mapping[str, Column],
    dropped: Dropped = lambda *_: None,
    may_be_nan: Collection[str] = (),
) -> Keys:
    keys = {name: (array("I"), array("d")) for name in columns}
    time, unmeasured = _with_units_row(sheet, time, columns), 0
    numbers, times, left_out = Numbers(), RowTimes(time), Counter[str]()
    for row, cells in sheet.rows:
        name, number, index = "time", partial(numbers.read, row=row), len(times)
        try:
            if why := "of remarks or totals" if _is_remark(cells, time, columns) else dropped(cells, number):
                left_out[why] += 1
                continue
            times.add(cells, row, number)
            for name, (place, (least, most)) in columns.items():
                if (cell := cells[place]) and name in may_be_nan and cell.lower() in NOT_MEASURED:
                    unmeasured += 1
                elif cell:
                    if not least <= (value := number(cell)) <= most:
                        hint = "; a percentage needs its % sign" * (most == 1 and 2 <= value <= 100)
                        raise EmoticonError(f"{value:g} is outside the range of {least:g} to {most:g}{hint}")
                    keys[name][0].append(index)
                    keys[name][1].append(value)
        except EmoticonError as error:
            raise EmoticonError(f"row {row}, {name}: {error}") from error
    numbers.check_unambiguous(thousands_are_likely=time.unit == FRAMES or SECONDS_IN.get(time.unit or "", 1) < 1)
    losses = [f"left out {counted(count, 'row')} {why}" for why, count in left_out.items()]
    if not (keys := {name: each for name, each in keys.items() if each[0]}):
        raise EmoticonError("; ".join(["no values below the header", *losses]))
    sheet.notes += losses + [f"left out {counted(unmeasured, 'cell')} with no number"] * (unmeasured > 0)
    return Keys(
        times.seconds(sheet.notes),
        {name: np.frombuffer(indices, np.uintc) for name, (indices, _) in keys.items()},
        {name: np.frombuffer(values) for name, (_, values) in keys.items()},
    )


def _with_units_row(sheet: Sheet, time: TimeColumn, columns: Mapping[str, Column]) -> TimeColumn:
    """A row of units right under the header is taken off the sheet, and may name the time's."""
    if time.place is None or not (first := sheet.peek(1)):
        return time
    row, cells = first[0]
    unit = cells[time.place].strip("()[]").lower()
    if unit not in (*SECONDS_IN, FRAMES, "-", "") or any(
        re.fullmatch(r"[-+]?[.,\d]+", cells[at]) for at, _ in columns.values()
    ):
        return time
    next(sheet.rows)
    sheet.notes.append(f"row {row} was taken as units")
    return time if unit in ("-", "") or time.unit else replace(time, unit=unit)


def _is_remark(cells: list[str], time: TimeColumn, columns: Mapping[str, Column]) -> bool:
    """A spreadsheet's sum; or a comment, with words or nothing for its time, and no values."""
    if time.place is None:
        return False
    if (when := cells[time.place]).lower().rstrip(":") in _SUMS:
        return True
    if when and not when[0].isalpha() and when[0] != "#":
        return False
    return not any(cells[place] for place, _ in columns.values())
