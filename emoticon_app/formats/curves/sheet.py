"""A header and its rows, from a CSV or from JSON, with a record of what reading them dropped or guessed."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from emoticon_app.errors import EmoticonError

Row = tuple[int, list[str]]  # its number, and its cells
MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_MOST_LISTED = 6


@dataclass
class Sheet:
    header: list[str]
    rows: Iterator[Row]
    rate: float | None = None  # frames a second, if the file states them
    notes: list[str] = field(default_factory=list)

    def peek(self, count: int) -> list[Row]:
        first = list(itertools.islice(self.rows, count))
        self.rows = itertools.chain(first, self.rows)
        return first

    def places(self, meaning: Callable[[str], str | None]) -> dict[str, int]:
        """Where each column stands, of those whose heading has a meaning."""
        places: dict[str, int] = {}
        for place, heading in enumerate(self.header):
            if (name := meaning(heading)) and places.setdefault(name, place) != place:
                raise EmoticonError(f"the columns {self.header[places[name]]!r} and {heading!r} both mean {name}")
        return places

    def note_unread(self, read: Collection[int | None], hint: Callable[[str], str] = lambda _: "") -> None:
        if unread := [heading for place, heading in enumerate(self.header) if heading and place not in read]:
            named = listed(unread, lambda heading: repr(heading[:60]) + hint(heading[:60]))
            self.notes.append(f"left out, as no channel or shape: {named}")


def listed(items: Sequence[str], worded: Callable[[str], str] = str) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(map(worded, items[:_MOST_LISTED])) + f" and {more} more" * (more > 0)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def plain(heading: str) -> str:
    """`Face ID` and `face_id` are both `faceid`."""
    return re.sub(r"[\W_]", "", heading.lower())
