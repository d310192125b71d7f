"""Numeric tables as spreadsheets save them: any separator, decimal commas, blank rows, a title on top."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.files import check_size

MOST_CSV_BYTES = 1024 << 20
_MOST_TITLE_ROWS = 100
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_PERHAPS_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def table_rows(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[tuple[int, list[str]]]:
    """The header and the rows below it that are not blank, each with its row number. Nothing without a header."""
    check_size(path, MOST_CSV_BYTES)
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        try:
            for number, line in zip(range(1, _MOST_TITLE_ROWS), file, strict=False):
                for separator in ",;\t|":
                    header = [
                        cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                    ]
                    if is_header(header):
                        yield number, header
                        rows = csv.reader(file, delimiter=separator, skipinitialspace=True)
                        for row in rows:
                            if any(cells := [cell.strip().strip("`") for cell in row]):
                                yield number + rows.line_num, cells
                        return
        except csv.Error as error:
            raise EmoticonError(f"not a CSV table ({error})") from error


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
        if not _NUMBER.fullmatch(text):
            raise EmoticonError(f"{cell!r} is not a number")
        return float(text) * scale

    def check_unambiguous(self) -> None:
        for mark, (row, cell) in self._doubtful.items():
            if self._sure_marks and mark not in self._sure_marks:
                raise EmoticonError(
                    f"row {row}: {cell!r} could be a decimal or thousands; use one decimal mark throughout"
                )


def write_rows(file: BinaryIO, names: Sequence[str], blocks: Iterable[NDArray[Any]]) -> None:
    file.write((",".join(map(text_cell, names)) + "\n").encode())
    for block in blocks:
        np.savetxt(file, block + 0.0, fmt="%.6f", delimiter=",")


def text_cell(text: str) -> str:
    # A spreadsheet would run a name that starts like a formula.
    text = f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\r\n\t]', text) else text
