"""Device libraries in C print several lines for each system that is absent."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_saved: list[int] = []


def _spare_our_own_messages() -> None:
    """Gives Python a descriptor of its own, or what another thread prints meanwhile, such as `ready`, would be lost."""
    if (stream := sys.__stderr__) is not None and stream is sys.stderr:
        stream.flush()
        sys.stderr = os.fdopen(os.dup(2), "w", 1, encoding=stream.encoding, errors=stream.errors)


@contextmanager
def quietly() -> Iterator[None]:
    """Threads may overlap here: the last to leave restores what the first found."""
    with _lock:
        _spare_our_own_messages()
        _saved.append(os.dup(2))
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        with _lock:
            os.dup2(saved := _saved.pop(), 2)
            os.close(saved)
