"""Requests to end, which each system makes in its own way."""

import signal
import sys
from collections.abc import Callable

if sys.platform == "win32":
    _KEYS = (signal.SIGINT, signal.SIGBREAK)  # Ctrl-Break is all that one program can aim at another
else:
    _KEYS = (signal.SIGINT,)


def on_request_to_end(end: Callable[[], None]) -> None:
    for request in (*_KEYS, signal.SIGTERM):
        signal.signal(request, lambda *_: end())


def leave_ending_to_parent() -> None:
    """Ctrl-C reaches every process of a terminal, but the window decides when the show ends."""
    for request in _KEYS:
        signal.signal(request, signal.SIG_IGN)
