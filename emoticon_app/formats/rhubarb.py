"""Rhubarb Lip Sync's mouth cues, in its TSV, JSON and XML forms."""

import json
import math
import re
from itertools import pairwise
from pathlib import Path

from emoticon_app.channels.ticks import MOST_HOURS
from emoticon_app.errors import EmoticonError
from emoticon_app.files import check_size
from emoticon_app.speech.articulation import Spoken

_SHAPES = {"A": "pp", "B": "ss", "C": "e", "D": "aa", "E": "o", "F": "u", "G": "ff", "H": "nn", "X": "sil"}
_MOST_BYTES = 32 << 20
_LINE = re.compile(r"""["']?(\S+?)["']?\s*[\s;,|]\s*["']?([A-Za-z])["']?[\s;,|]*""")


def looks_like_cues(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = [line.strip() for line in file.read(2000).splitlines()]
    return any((match := _LINE.fullmatch(line)) and match[1][0].isdigit() for line in lines[:12])


def read_cues(path: Path) -> list[Spoken]:
    check_size(path, _MOST_BYTES)
    text, suffix = path.read_text(encoding="utf-8-sig"), path.suffix.lower()
    try:
        if suffix == ".json":
            cues = [
                Spoken(each["value"], float(each["start"]), float(each["end"]))
                for each in json.loads(text)["mouthCues"]
            ]
        elif suffix == ".xml":
            found = re.findall(r'<mouthCue\s+start="([^"]{1,20})"\s+end="([^"]{1,20})"\s*>\s*(\w)', text)
            cues = [Spoken(shape, float(start), float(end)) for start, end, shape in found]
        else:
            cues = _from_lines(text.splitlines())
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise EmoticonError(f"not a Rhubarb mouth-cue file ({error})") from error
    if not cues:
        raise EmoticonError("it holds no mouth cues")
    for number, (shape, start, end) in enumerate(cues, 1):
        if str(shape).upper() not in _SHAPES or not 0 <= start <= end < MOST_HOURS * 3600 - 1 or math.isnan(end):
            raise EmoticonError(
                f"cue {number}: it needs a shape from A to H or X, and times that rise within {MOST_HOURS} hours"
            )
    return [cue._replace(viseme=_SHAPES[cue.viseme.upper()]) for cue in cues]


def _from_lines(lines: list[str]) -> list[Spoken]:
    starts: list[tuple[float, str]] = []
    for number, line in enumerate(lines, 1):
        if (match := _LINE.fullmatch(line.strip()[:200])) and re.match(r"[-+.,]?\d", match[1]):
            starts.append((float(match[1].replace(",", ".")), match[2]))
        elif re.search(r"\w" if starts else r"[\t;,][A-HX]\s*$", line):
            raise EmoticonError(f"row {number}: it needs a time and one letter")
    ends = [*starts, (starts[-1][0] + 0.1, "")] if starts else []
    return [Spoken(shape, start, end) for (start, shape), (end, _) in pairwise(ends)]
