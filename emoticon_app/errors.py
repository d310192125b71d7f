"""The one exception that users are meant to read."""

import difflib
import sys
from collections.abc import Iterable


class EmoticonError(Exception):
    """Bad input or a missing part of the system. The message is one line that names the cause."""


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def missing_extra(what: str, extra: str) -> EmoticonError:
    if getattr(sys, "frozen", False):
        return EmoticonError(
            f"{what} needs a part of EmotiCon (`{extra}`) that is missing or does not load;"
            " unpack the app again, and keep its folder together"
        )
    command = f"`uv sync --extra {extra}`, or `uv tool install --python 3.12 '.[{extra}]'`"
    return EmoticonError(f"{what} needs the `{extra}` extra; in EmotiCon's folder, run {command}")
