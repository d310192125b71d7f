"""Lengths of time, as people type them."""

import datetime
import re
from typing import Any

from pydantic import BeforeValidator

_NUMBER = r"([0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
_CLOCK = re.compile(rf"(?:([0-9]+):)?([0-9]*):(?=[0-5]?[0-9](?![0-9])){_NUMBER}")
_UNITS = re.compile(
    rf"(?:{_NUMBER} ?(?:m|mins?|minutes?) ?)?"
    rf"(?:{_NUMBER} ?(?:s|secs?|seconds?)?|{_NUMBER} ?(?:ms|msecs?|milliseconds?))?"
)


def parse_seconds(text: str) -> float:
    """Raises ValueError, as a table's field should."""
    word = " ".join(text.lower().replace("\N{MINUS SIGN}", "-").split())
    sign, word = -1 if word.startswith("-") else 1, word.removeprefix("-").removeprefix("+")
    if re.search(r"[0-9],[0-9]{3} ?m(s|illi)", word):
        raise ValueError(f"{text!r} can be read in two ways; leave the comma out, or use a point")
    for pattern, scales in ((_CLOCK, (3600, 60, 1)), (_UNITS, (60, 1, 0.001))):
        if 0 < len(word) < 40 and (match := pattern.fullmatch(word)):
            parts = (float(part.replace(",", ".") or 0) for part in match.groups(""))
            return sign * round(sum(part * scale for part, scale in zip(parts, scales, strict=True)), 6)
    raise ValueError(f"{text[:40]!r} is not a time; type it as 1.5, 2s, 500ms or 0:02")


def seconds_in_words(seconds: float) -> str:
    """`parse_seconds` reads it back."""
    minutes, rest = divmod(round(seconds, 3), 60)
    return f"{minutes:.0f}:{'0' * (rest < 10)}{round(rest, 3):g}" if minutes > 0 else f"{round(seconds, 3):g} s"


def _seconds(value: Any) -> Any:
    # TOML takes a bare 00:00:02 for a time of day.
    return parse_seconds(str(value)) if isinstance(value, str | datetime.time) else value


TYPED_TIME = BeforeValidator(_seconds)
