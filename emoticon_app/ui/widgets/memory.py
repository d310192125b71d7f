"""Keeps a long show's memory flat. glibc would hold on to some 200 MB that earlier rigs left in its threads' heaps."""

import ctypes
import sys

_GLIBC = sys.platform == "linux"  # Qt's wheels run on no other C library there
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    if _GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
