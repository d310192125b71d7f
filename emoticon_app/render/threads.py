"""A software rasteriser takes every core. On Linux, where the engine may not go first, its threads step back."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_NICENESS = 5


def rasterise_behind_the_engine() -> None:
    if sys.platform == "linux":
        for thread in Path("/proc/self/task").glob("*"):
            with suppress(OSError):  # it has ended, or stands further back already
                if (thread / "comm").read_bytes().startswith(b"llvmpipe"):
                    os.setpriority(os.PRIO_PROCESS, int(thread.name), _NICENESS)
