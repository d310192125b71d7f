"""Py-Feat's CSV: a row for each face in each frame."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import EMOTIONS, UNITS, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.curves.arkit_columns import arkit_name, face_columns, face_curves, is_arkit_shape
from emoticon_app.formats.curves.channels_csv import channel_in
from emoticon_app.formats.curves.sheet import Row, Sheet, counted, plain
from emoticon_app.formats.curves.spreadsheet import Numbers
from emoticon_app.formats.curves.time_column import FRAMES, time_column
from emoticon_app.formats.curves.timed_table import NOT_MEASURED, read_keys

_MARKS = {"facerectx", "facescore", "approxtime"}
_RATES = (30, 25, 24, 60, 50, 30000 / 1001, 24000 / 1001, 60000 / 1001, 15, 20, 48, 12, 10, 120)  # likeliest first
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,5})(?:\.0+)?")


def is_py_feat(header: list[str]) -> bool:
    names = set(map(plain, header))
    return "frame" in names and bool(names & _MARKS or {"input", "neutral"} <= names)


def read_py_feat(sheet: Sheet) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Channels, or else ARKit's shapes. Shapes, units and emotions describe one face thrice, and would add up."""
    place = {plain(heading): column for column, heading in enumerate(sheet.header)}
    face = sheet.places(lambda heading: arkit_name(heading) if is_arkit_shape(heading) else None)
    units = sheet.places(lambda heading: name if (name := channel_in(heading)) in UNITS else None)
    channels = units or sheet.places(lambda heading: name if (name := channel_in(heading)) in EMOTIONS else None)
    stamps: list[tuple[int, int]] = []
    sheet.rows = _one_face(sheet.rows, place, sheet.notes, stamps)

    def dropped(cells: list[str], _: object) -> str | None:
        measured = any(cells[at].lower() not in NOT_MEASURED for at in (*channels.values(), *face.values()))
        return None if measured else "without a face"

    time = time_column(sheet)
    if by_clock := time.unit == FRAMES and not time.rate and "approxtime" in place:
        time = replace(time, rate=max(_RATES))  # until every row's clock has been seen
    columns = {name: (at, (-0.1, 1.5)) for name, at in channels.items()} | face_columns(face)
    keys = read_keys(sheet, time, columns, dropped, may_be_nan=columns)
    if by_clock:
        keys = keys.slowed(max(_RATES) / (rate := _rate_of(stamps)))
        sheet.notes.append(f"{rate:.5g} frames a second were assumed, which fits `approx_time` best")
    if any(keys.values[name].any() for name in face if name in keys.values):
        sheet.notes.append("read Py-Feat's ARKit shapes, and left out its units, emotions and head pose")
        return {}, face_curves(keys, face, sheet.notes)
    read = "units, and left out its emotions and" if units else "emotions, and left out its"
    sheet.notes.append(f"read Py-Feat's {read} head pose")
    return {name: np.clip(curve, 0, 1) for name, curve in keys.curves(channels).items()}, {}


def _one_face(
    rows: Iterator[Row], place: dict[str, int], notes: list[str], stamps: list[tuple[int, int]]
) -> Iterator[Row]:
    """Faces come in any order, so the first is followed by where it stands. `stamps` gathers (frame, second)."""
    others, last = 0, None
    for frame, group in itertools.groupby(rows, lambda row: row[1][place["frame"]]):
        faces = [(_left_edge(row, place), row) for row in group]
        edge, row = min(faces, key=lambda face: 0 if last is None or face[0] is None else abs(face[0] - last))
        last, others = last if edge is None else edge, others + len(faces) - 1
        clock = _CLOCK.fullmatch(row[1][place["approxtime"]]) if "approxtime" in place else None
        if clock and (whole := re.fullmatch(r"(\d{1,9})(?:[.,]0+)?", frame)):
            stamps.append((int(whole[1]), int(clock[1] or 0) * 60 + int(clock[2])))
        yield row
    if others:
        notes.append(f"left out {counted(others, 'row')} of another face")


def _left_edge(row: Row, place: dict[str, int]) -> float | None:
    with suppress(EmoticonError, KeyError):
        return Numbers().read(row[1][place["facerectx"]], row[0])
    return None


def _rate_of(stamps: list[tuple[int, int]]) -> float:
    frames, seconds = np.array(stamps, np.float64).reshape(-1, 2).T
    return min(_RATES, key=lambda rate: np.abs(np.floor(frames / rate + 1e-9) - seconds).sum())
