"""Keeps a long show's memory flat. glibc would hold on to some 200 MB that earlier rigs left in its threads' heaps."""

import ctypes
import sys

_M_ARENA_MAX = -8
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None  # Qt's wheels need glibc there


def share_one_heap() -> None:
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _LIBC:
        _LIBC.malloc_trim(0)
