"""Ratings as CSV: a column for each feature, and one for the label.

Version 2 adds a column for each way. A file without one was rated with none of that way, so version 1 reads as it is.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.files import blaming
from emoticon_app.formats.curves.spreadsheet import Numbers, check_decoded, read_sheet, text_cell
from emoticon_app.saving import replacing
from emoticon_app.variety.ratings import MOST_RATINGS, WAY, Ratings

_VERSION, _MOST_FEATURES = 2, 200


def read_ratings(path: Path, label: str = "label", features: Sequence[str] = (), *, with_ways: bool = False) -> Ratings:
    """Without `features`: the action-unit columns if there are any, or else every column of numbers."""
    with blaming(path):
        label = label.strip().lower()
        sheet = read_sheet(path, lambda cells: sum(map(bool, cells)) > 1 and label in map(str.lower, cells))
        if not sheet:
            raise EmoticonError(
                f"no header row with a column called {label!r}; --label names another. Is it a CSV saved as UTF-8?"
            )
        header = [cell.lower() for cell in sheet.header]
        with path.open("rb") as file:
            stated = re.search(rb"EmotiCon ratings version (\d+)", file.read(200))
        if stated and not 1 <= (version := int(stated[1])) <= _VERSION:
            raise EmoticonError(f"version {version} needs a newer EmotiCon; this one reads up to version {_VERSION}")
        body: list[tuple[int, dict[str, str]]] = []
        for row, cells in sheet.rows:
            if len(body) == MOST_RATINGS:
                raise EmoticonError(f"more ratings than the limit of {MOST_RATINGS}")
            body.append((row, dict(zip(header, cells, strict=False))))
        if doubled := [name for name, count in Counter(header).items() if name and count > 1]:
            raise EmoticonError(f"two columns are called {doubled[0]!r}")
        names = [name.strip().lower() for name in features] or _features(header, label, [cells for _, cells in body])
        names += [name for name in header if with_ways and name.startswith(WAY) and name not in names]
        if missing := [name for name in names if name not in header]:
            raise EmoticonError(f"it has no column called {missing[0]!r}{suggestion(missing[0], header)}")
        if not body or not 0 < len(names) <= _MOST_FEATURES:
            raise EmoticonError(f"it needs rated rows, and from 1 to {_MOST_FEATURES} columns of numbers")
        for name in names:
            check_decoded(name)
        numbers, points = Numbers(), []
        for row, rated in body:
            try:
                if not rated[label]:
                    raise EmoticonError("it has no label")
                check_decoded(rated[label])
                points.append([numbers.read(rated[name], row) for name in names])
                if max(map(abs, points[-1])) > 1e12:
                    raise EmoticonError("a number is too large")
            except EmoticonError as error:
                raise EmoticonError(f"row {row}: {error}") from error
        numbers.check_unambiguous()
        return Ratings(tuple(names), np.array(points), tuple(_label(cells[label]) for _, cells in body))


def write_ratings(ratings: Ratings, path: Path, credit: str) -> None:
    lines = [f"EmotiCon ratings version {_VERSION}. {credit}", ",".join(map(text_cell, (*ratings.features, "label")))]
    for point, label in zip(ratings.points, ratings.labels, strict=True):
        lines.append(",".join([*(f"{value:.4f}" if value else "0" for value in point), text_cell(label)]))
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write("\n".join([*lines, ""]).encode())


def _label(cell: str) -> str:
    """One label, however a keyboard or an export composed it."""
    return unicodedata.normalize("NFKC", cell).strip("\0").lower()


def _features(header: list[str], label: str, body: list[dict[str, str]]) -> list[str]:
    def numeric(name: str) -> bool:
        return 2 * sum(bool(re.fullmatch(r"\W*\d[\d\We]*", cells[name], re.IGNORECASE)) for cells in body) > len(body)

    others = sorted(name for name in header if name not in ("", label, "id", "index"))
    return [name for name in others if re.fullmatch(r"au\d+(\W\w+)?", name)] or list(filter(numeric, others))
