"""Rhubarb Lip Sync's mouth cues, in its TSV, JSON and XML forms."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from emoticon_app.channels.ticks import MOST_HOURS
from emoticon_app.errors import EmoticonError
from emoticon_app.files import check_size
from emoticon_app.formats.curves.row_times import RowTimes
from emoticon_app.formats.curves.sheet import plain
from emoticon_app.formats.curves.spreadsheet import Numbers
from emoticon_app.formats.curves.time_column import TimeColumn
from emoticon_app.speech.articulation import Spoken

_SHAPES = {"A": "pp", "B": "ss", "C": "e", "D": "aa", "E": "o", "F": "u", "G": "ff", "H": "nn", "X": "sil"}
_MOST_BYTES = 32 << 20
_LONGEST_LINE = 200
_LINE = re.compile(r"""[\s;,|]*+["']?([-+.,]?\d[\d.,:eE+-]*?)["']?\s*[\s;,|]\s*["']?\s*([A-Za-z])\s*["']?[\s;,|]*""")
_ELEMENT = re.compile(r"<(?:\w+:)?mouthCue\s([^<>]{0,200})>\s*(?:<!\[CDATA\[\s*)?(\w?)")
_ATTRIBUTE = re.compile(r"""(start|end)\s*=\s*["']([^"']*)""")


def looks_like_cues(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return any(map(_cue_in, file.read(2000).splitlines()[:12]))


def read_cues(path: Path, notes: list[str]) -> list[Spoken]:
    """The forms other than JSON."""
    check_size(path, _MOST_BYTES)
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix.lower() != ".xml":
        return _checked(_from_lines(text.splitlines(), notes))
    elements = _ELEMENT.findall(re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.DOTALL))
    return _checked(_from_records(dict(_ATTRIBUTE.findall(inside), value=shape) for inside, shape in elements))


def cues_in_json(content: Any) -> list[Spoken] | None:
    """None if it is some other JSON."""
    members = {plain(key): value for key, value in content.items()} if isinstance(content, dict) else {}
    if "mouthcues" not in members:
        return None
    return _checked(_from_records(members["mouthcues"] if isinstance(members["mouthcues"], list) else ()))


def _from_records(records: Iterable[Any]) -> list[Spoken]:
    cues = []
    for number, record in enumerate(records, 1):
        try:
            fields = {plain(key): str(value).strip() for key, value in record.items()}
            cues.append(Spoken(fields["value"], *(Numbers().read(fields[key], number) for key in ("start", "end"))))
        except (AttributeError, KeyError, EmoticonError) as error:
            raise EmoticonError(f"cue {number}: it needs a value, and a start and an end in seconds") from error
    return cues


def _cue_in(line: str) -> re.Match[str] | None:
    """`0,0,A` is a row of three cells, not a cue with a decimal comma."""
    match = _LINE.fullmatch(line.strip()[:_LONGEST_LINE])
    return None if not match or ("," in match[1] and match.string[match.end(1)] == ",") else match


def _from_lines(lines: list[str], notes: list[str]) -> list[Spoken]:
    times, shapes = RowTimes(TimeColumn(0, "s")), []
    for number, line in enumerate(lines, 1):
        if match := _cue_in(line):
            try:
                times.add([match[1]], number, partial(Numbers().read, row=number))
            except EmoticonError as error:
                raise EmoticonError(f"row {number}: {error}") from error
            shapes.append(match[2])
        elif re.search(r"\w" if shapes else r"(^|[\t;,])[A-HX]$", line.strip()):
            raise EmoticonError(f"row {number}: it needs a time and one letter")
    starts = times.seconds(notes).tolist() if shapes else [0]
    spans = pairwise([*starts, starts[-1] + 0.1])
    return [Spoken(shape, start, end) for shape, (start, end) in zip(shapes, spans, strict=False)]


def _checked(cues: list[Spoken]) -> list[Spoken]:
    if not cues:
        raise EmoticonError("it holds no mouth cues")
    for number, (shape, start, end) in enumerate(cues, 1):
        if shape.upper() not in _SHAPES or not 0 <= start <= end < MOST_HOURS * 3600 - 1:
            raise EmoticonError(
                f"cue {number}: it needs a shape from A to H or X, and times that rise within {MOST_HOURS} hours"
            )
    return [cue._replace(viseme=_SHAPES[cue.viseme.upper()]) for cue in cues]
