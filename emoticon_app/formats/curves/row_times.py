"""The time of each row of a table: from seconds, milliseconds, frames, a clock, a date or a timecode."""

import re
from array import array
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from emoticon_app.channels.ticks import DEFAULT_RATE, MOST_HOURS, MOST_TICKS, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.curves.time_column import FRAMES, SECONDS_IN, TimeColumn
from emoticon_app.formats.curves.timecodes import TIMECODE, Doubles, timecode_seconds

_HOUR, _DAY, _NTSC = 3600, 24 * 3600, 1.001
_LONG_WAIT = 10  # seconds; a shot's frames often start at 1001
_MOST_SECONDS = (MOST_TICKS - 1) / TICK_RATE
_DATE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d")
_WITH_UNIT = re.compile(r"(.{0,30}\d)\s?([^\W\d_]{1,12})")
_FRAME_MILLISECONDS = (1000 / 24, 1000 / 30, 1000 / 60, 1000 / 120)


class RowTimes:
    """Gathers a whole column before it answers, since one cell shows neither its unit nor its frame rate."""

    def __init__(self, column: TimeColumn) -> None:
        self._column = column
        self._rows, self._whole, self._frames = array("I"), array("d"), array("d")
        self._forms: set[str] = set()
        self._drops_frames = False

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, cells: list[str], row: int, number: Callable[[str], float]) -> None:
        place = self._column.place
        form, whole, frames = self._parsed(str(len(self)) if place is None else cells[place], number)
        if abs(whole) > 1e30:
            raise EmoticonError(f"{whole:g} is past the limit of {MOST_HOURS} hours")
        self._forms.add(form)
        self._rows.append(row)
        self._whole.append(whole)
        self._frames.append(frames)

    def _parsed(self, cell: str, number: Callable[[str], float]) -> tuple[str, float, float]:
        """The cell's form, its seconds, and the frames of a timecode."""
        if match := TIMECODE.fullmatch(cell):
            hours, minutes, seconds, frames = (float(part.replace(",", ".")) for part in match.groups())
            if self._column.rate and frames >= round(self._column.rate) + 1:
                raise EmoticonError(f"{cell!r} counts more than {self._column.rate:g} frames a second")
            self._drops_frames |= ";" in cell
            return "timecode", hours * _HOUR + minutes * 60 + seconds, frames
        if _DATE.match(cell):
            with suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(cell)
                return "date", moment.replace(tzinfo=moment.tzinfo or UTC).timestamp(), 0
        if ":" in cell:
            try:
                parts = cell.split(":", 2)[::-1]
                return "clock", sum(number(part) * 60.0**power for power, part in enumerate(parts)), 0
            except EmoticonError as error:
                raise EmoticonError(f"{cell[:60]!r} is not a time such as 1.5, 0:01.5 or 00:00:01:15") from error
        if (match := _WITH_UNIT.fullmatch(cell)) and match[2].lower() in SECONDS_IN:
            return "stated", number(match[1]) * SECONDS_IN[match[2].lower()], 0
        if (unit := self._column.unit) == FRAMES:
            frame, first = number(cell), self._column.first_frame
            return FRAMES, (frame - first if frame >= first else min(frame, 0)) / (self._column.rate or DEFAULT_RATE), 0
        return ("stated", number(cell) * SECONDS_IN[unit], 0) if unit else ("bare", number(cell), 0)

    def seconds(self, notes: list[str]) -> Doubles:
        column, forms, times = self._column, self._forms, np.array(self._whole)
        if forms & {"timecode", "clock"}:
            times += _DAY * (times < times[0] - _DAY / 2) * (times[0] < _DAY)  # past midnight
        if "timecode" in forms:
            times = timecode_seconds(times, np.array(self._frames), column.rate, column.usual_base, notes)
            # At 29.97 or 23.976, a timecode that drops no frames runs slow against the clock.
            if column.rate and not self._drops_frames and abs(round(column.rate) / column.rate - _NTSC) < 1e-4:
                times *= _NTSC
        if FRAMES in forms and not column.rate:
            notes.append(
                f"{DEFAULT_RATE} frames a second were assumed; a heading such as `frame (24 fps)` sets another"
            )
        if forms == {"bare"}:
            times = _in_likely_unit(times, notes)
        # An editor's timecode starts at an hour or ten, and a logger's clock wherever the day or the epoch stood.
        if column.from_first_row or times[0] >= (
            _HOUR if "timecode" in forms else _MOST_SECONDS if len(times) > 1 else np.inf
        ):
            times = times - times[0]
            if not column.from_first_row:
                notes.append("the times start late, so they were counted from the first row")
        elif times[0] >= _LONG_WAIT and times[0] > times[-1] - times[0] > 0:
            notes.append(f"the first row is at {times[0]:g} seconds, and nothing moves before it")
        self._check(times)
        return times

    def _check(self, times: Doubles) -> None:
        before = np.concatenate([[0], times[:-1]])
        if (wrong := (times < before) | (times >= _MOST_SECONDS)).any():
            at = int(wrong.argmax())
            if times[at] < before[at]:
                cause = f"time runs backwards, from {before[at]:g} to {times[at]:g}"
            else:
                hint = "; if these are milliseconds, head the column `time (ms)`" * (self._forms == {"bare"})
                cause = f"{times[at]:g} seconds is past the limit of {MOST_HOURS} hours{hint}"
            raise EmoticonError(f"row {self._rows[at]}, time: {cause}")


def _in_likely_unit(times: Doubles, notes: list[str]) -> Doubles:
    """Numbers under a heading with no unit are seconds, unless they step as a recording in milliseconds does."""
    steps = np.diff(times)
    if not len(steps := steps[steps > 0]) or (step := float(np.median(steps))) < 4:
        return times
    span, even = float(steps.sum()), np.abs(steps - step) <= 0.35 * step
    like_frames = len(steps) >= 3 and any(
        abs(steps[even].sum() - each * even.sum()) < 0.015 * span for each in _FRAME_MILLISECONDS
    )
    # People do key every 5, 10, 15, 30 or 60 seconds.
    like_keys = step % 15 == 0 or (step in (5, 10) and len(steps) < 100)
    recorded = (
        len(steps) >= 9
        and span >= 500
        and step <= 1000
        and (times[-1] >= _MOST_SECONDS or (step <= 250 and not like_keys))
    )
    if even.mean() >= 0.8 and (like_frames or recorded):
        notes.append(f"the times step by {step:g}, so they were taken as milliseconds; head them `time (s)` if not")
        return times / 1000
    if span >= 1000:
        notes.append(
            f"the times were taken as seconds, {span:g} in all; head them `time (ms)` if they are milliseconds"
        )
    return times
