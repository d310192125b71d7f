"""Checks what a Python program passes in, so that a mistake is an `EmoticonError` that names it."""

import math
import re
from collections.abc import Collection
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE
from emoticon_app.errors import EmoticonError

Name = str | PathLike[str]
_FILE_NAME = re.compile(r"[^\0\ud800-\udc7f]+")


def number(what: str, value: Any, least: float, most: float) -> float:
    try:
        checked = float(value)
    except (TypeError, ValueError, OverflowError):
        checked = math.nan
    if not least <= checked <= most:
        raise EmoticonError(f"{what} is a number from {least:g} to {most:g}, not {value!r}")
    return checked


def whole(what: str, value: Any, most: int, least: int = 1) -> int:
    if (checked := number(what, value, least, most)) % 1:
        raise EmoticonError(f"{what} is a whole number, not {value!r}")
    return int(checked)


def ticks(what: str, seconds: Any) -> float:
    """Not rounded, so that a key can lie on any frame."""
    return round(number(f"{what} in seconds", seconds, 0, (MOST_TICKS - 1) / TICK_RATE) * TICK_RATE, 6)


def one_of(what: str, value: Any, known: Collection[str]) -> Any:
    if not isinstance(value, str) or value.lower() not in known:
        raise EmoticonError(f"{what} is one of {', '.join(known)}, not {value!r}")
    return value.lower()


def text(what: str, value: Any) -> str:
    if not isinstance(value := fspath(value) if isinstance(value, PathLike) else value, str):
        raise EmoticonError(f"{what} is text, not {value!r}")
    return value


def path_of(value: Any) -> Path:
    if not _FILE_NAME.fullmatch(name := text("a file's name", value)):
        raise EmoticonError(f"no file can be called {name!r}")
    return Path(name)


def size_of(value: Any) -> tuple[int, int]:
    try:
        width, height = value.lower().split("x") if isinstance(value, str) else value
    except (TypeError, ValueError):
        raise EmoticonError(f"a size is (width, height) or such as '1280x720', not {value!r}") from None
    return whole("a width", width, 10**9), whole("a height", height, 10**9)
