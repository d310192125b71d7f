"""Numeric tables as spreadsheets save them: any separator, decimal commas, blank rows, a title on top."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.files import check_size
from emoticon_app.formats.curves.sheet import MOST_COLUMNS, Row, Sheet

MOST_CSV_BYTES = 1024 << 20
_MOST_TITLE_ROWS = 100
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_OPEN_QUOTE = "a quote opens here and swallows the rows below; close it, or take it out"
_PERHAPS_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def read_sheet(path: Path, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The header, and the rows below it that are not blank. None without a header."""
    rows = _header_and_rows(path, is_header)
    return Sheet(first[1], rows) if (first := next(rows, None)) else None


def _header_and_rows(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    check_size(path, MOST_CSV_BYTES)
    # A note in another encoding does no harm, so only the text that is used must be UTF-8: see `check_decoded`.
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        for number, line in zip(range(1, _MOST_TITLE_ROWS), file, strict=False):
            for separator in ",;\t|":
                try:
                    header = _cleaned(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
                except csv.Error:
                    continue  # a wide header is one endless cell under the wrong separator
                if any(header[MOST_COLUMNS:]):
                    raise EmoticonError(f"row {number}: more columns than the limit of {MOST_COLUMNS:,}")
                if is_header(header := header[:MOST_COLUMNS]):
                    yield number, header
                    yield from _body(file, separator, header, number + 1)
                    return


def _body(file: Iterable[str], separator: str, header: list[str], number: int) -> Iterator[Row]:
    lines: list[str] = []  # of the row being read: several, if a quoted cell holds line breaks

    def remembered() -> Iterator[str]:
        for line in file:
            lines.append(line)
            yield line

    again = [heading.lower() for heading in header]
    try:
        for row in csv.reader(remembered(), delimiter=separator, skipinitialspace=True):
            if len(lines) > 1 and _swallows_rows(lines, separator, len(header)):
                raise EmoticonError(f"row {number}: {_OPEN_QUOTE}")
            cells = _cleaned(row)
            if any(cells[len(header) :]):
                raise EmoticonError(
                    f"row {number}: more cells than the header has; put decimal commas in quotes, or use semicolons"
                )
            if any(cells) and (cells[0].lower() != again[0] or [*map(str.lower, cells[: len(again)])] != again):
                yield number, cells + [""] * (len(header) - len(cells))
            number += len(lines)
            lines.clear()
    except csv.Error as error:
        raise EmoticonError(f"row {number}: {_OPEN_QUOTE if len(lines) > 1 else error}") from error


def _cleaned(cells: list[str]) -> list[str]:
    return [cell.strip().strip("`") for cell in cells]


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """A stray quote runs to the end of the file, or to the next stray one. A real note of several lines does not."""
    if not any(line.strip() for line in lines[1:]):
        return False
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    first, *later = (line.split(separator) for line in lines)
    return len(first) >= width and any(len(cells) >= width and _NUMBER.match(cells[0].strip()) for cells in later)


def check_decoded(text: str) -> None:
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise EmoticonError(f"{text[:60]!r} is not UTF-8 text; save the file as UTF-8")


class Numbers:
    """Reads the cells of one table, and watches for a mark that could be decimal or part thousands."""

    def __init__(self) -> None:
        self._sure_marks: set[str] = set()
        self._doubtful: dict[str, tuple[int, str]] = {}

    def read(self, cell: str, row: int) -> float:
        text = cell if _NUMBER.fullmatch(cell) else re.sub(r"[\s']", "", cell).replace("\N{MINUS SIGN}", "-")
        scale = 0.01 if text.endswith("%") else 1
        text = text.removesuffix("%")
        mark = "," if text.rfind(",") > text.rfind(".") else "."
        if mark in text and mark not in self._sure_marks:
            if _PERHAPS_THOUSANDS.fullmatch(text):
                self._doubtful.setdefault(mark, (row, cell))
            else:
                self._sure_marks.add(mark)
        text = text.replace(".", "").replace(",", ".") if mark == "," else text.replace(",", "")
        if not _NUMBER.fullmatch(text) or math.isinf(value := float(text)):
            raise EmoticonError(f"{cell[:60]!r} is not a number")
        return value * scale

    def check_unambiguous(self, *, thousands_are_likely: bool = False) -> None:
        for mark, (row, cell) in self._doubtful.items():
            if (self._sure_marks or thousands_are_likely) and mark not in self._sure_marks:
                raise EmoticonError(
                    f"row {row}: {cell!r} could be a decimal or thousands; use one decimal mark, and none for thousands"
                )


def write_rows(file: BinaryIO, names: Sequence[str], blocks: Iterable[NDArray[Any]]) -> None:
    file.write((",".join(map(text_cell, names)) + "\n").encode())
    for block in blocks:
        np.savetxt(file, block + 0.0, fmt="%.6f", delimiter=",")


def text_cell(text: str) -> str:
    # A spreadsheet would run a name that starts like a formula.
    text = f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\r\n\t]', text) else text
