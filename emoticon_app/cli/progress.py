"""A progress bar on standard error, for work that lasts."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PATIENCE_SECONDS = 0.7


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    began, shown, terminal = time.monotonic(), -1, sys.stderr.isatty()

    def report(share: float) -> None:
        nonlocal shown
        # A log gets a few lines rather than a redrawn one.
        if time.monotonic() - began > _PATIENCE_SECONDS and (step := int(share * (100 if terminal else 4))) != shown:
            shown = step
            print(
                f"{title} [{'#' * round(share * 30):30}] {share:4.0%}",
                end="\r" if terminal else "\n",
                file=sys.stderr,
                flush=True,
            )

    try:
        yield report
    finally:
        if terminal and shown >= 0:
            print(" " * (len(title) + 39), end="\r", file=sys.stderr)
