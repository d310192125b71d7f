"""Ratings as CSV: a column for each feature, and one for the label."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.files import blaming, replacing
from emoticon_app.formats.spreadsheet import Numbers, table_rows, text_cell
from emoticon_app.variety.ratings import MOST_RATINGS, Ratings

_MOST_FEATURES = 200


def read_ratings(path: Path, label: str = "label", features: Sequence[str] = ()) -> Ratings:
    """Without `features`: the action-unit columns if there are any, or else every column of numbers."""
    with blaming(path):
        label = label.strip().lower()
        rows = table_rows(path, lambda cells: sum(map(bool, cells)) > 1 and label in map(str.lower, cells))
        header = [cell.lower() for cell in next(rows, (0, []))[1]]
        if not header:
            raise EmoticonError(f"no header row with a column called {label!r}; --label names another")
        with path.open("rb") as file:
            if (stated := re.search(rb"EmotiCon ratings version (\d+)", file.read(200))) and stated[1] != b"1":
                raise EmoticonError(f"version {stated[1].decode()} needs a newer EmotiCon; this one reads version 1")
        body: list[tuple[int, dict[str, str]]] = []
        for row, cells in rows:
            if len(body) == MOST_RATINGS:
                raise EmoticonError(f"more ratings than the limit of {MOST_RATINGS}")
            if any(cells[len(header) :]):
                raise EmoticonError(
                    f"row {row}: more cells than the header has; put decimal commas in quotes, or use semicolons"
                )
            if [cell.lower() for cell in cells] != header:
                body.append((row, dict(zip(header, cells + [""] * len(header), strict=False))))
        if doubled := [name for name in set(header) if name and header.count(name) > 1]:
            raise EmoticonError(f"two columns are called {doubled[0]!r}")
        names = [name.strip().lower() for name in features] or _features(header, label, [cells for _, cells in body])
        if missing := [name for name in names if name not in header]:
            raise EmoticonError(f"it has no column called {missing[0]!r}{suggestion(missing[0], header)}")
        if not body or not 0 < len(names) <= _MOST_FEATURES:
            raise EmoticonError(f"it needs rated rows, and from 1 to {_MOST_FEATURES} columns of numbers")
        numbers, points = Numbers(), []
        for row, rated in body:
            try:
                if not rated[label]:
                    raise EmoticonError("it has no label")
                points.append([numbers.read(rated[name], row) for name in names])
                if max(map(abs, points[-1])) > 1e12:
                    raise EmoticonError("a number is too large")
            except EmoticonError as error:
                raise EmoticonError(f"row {row}: {error}") from error
        numbers.check_unambiguous()
        return Ratings(tuple(names), np.array(points), tuple(cells[label].lower() for _, cells in body))


def write_ratings(ratings: Ratings, path: Path, credit: str) -> None:
    lines = [f"EmotiCon ratings version 1. {credit}", ",".join(map(text_cell, (*ratings.features, "label")))]
    for point, label in zip(ratings.points, ratings.labels, strict=True):
        lines.append(",".join([*(f"{value:.4f}" for value in point), text_cell(label)]))
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write("\n".join([*lines, ""]).encode())


def _features(header: list[str], label: str, body: list[dict[str, str]]) -> list[str]:
    def numeric(name: str) -> bool:
        return 2 * sum(bool(re.fullmatch(r"\W*\d[\d\We]*", cells[name], re.IGNORECASE)) for cells in body) > len(body)

    others = sorted(name for name in header if name not in ("", label, "id", "index"))
    return [name for name in others if re.fullmatch(r"au\d+(\W\w+)?", name)] or list(filter(numeric, others))
