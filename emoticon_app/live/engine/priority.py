"""The engine goes before whatever draws or encodes: it needs little of a core, but needs it on time."""

import os
import sys
from contextlib import suppress

_NICENESS, _ABOVE_NORMAL = -5, 0x8000


def go_first() -> None:
    """Windows lets any program ask. Linux and macOS refuse a user who has no such allowance, which is no fault."""
    if sys.platform == "win32":
        from ctypes import windll, wintypes

        windll.kernel32.SetPriorityClass(wintypes.HANDLE(windll.kernel32.GetCurrentProcess()), _ABOVE_NORMAL)
    else:
        with suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, 0, min(os.getpriority(os.PRIO_PROCESS, 0), _NICENESS))
