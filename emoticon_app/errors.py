"""The one exception that users are meant to read."""

import difflib
from collections.abc import Iterable


class EmoticonError(Exception):
    """Bad input or a missing part of the system. The message is one line that names the cause."""


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""
