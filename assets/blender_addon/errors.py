"""What an animator is meant to read."""

from collections.abc import Iterable


class RefusedError(Exception):
    """Raised before anything in the scene has changed."""


def listed(names: Iterable[str], most: int = 8) -> str:
    every = list(dict.fromkeys(names))
    return ", ".join(every[:most]) + (f" and {len(every) - most} more" if len(every) > most else "")
