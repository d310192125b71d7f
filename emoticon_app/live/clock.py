"""Paces ticks against absolute deadlines, so that lateness never adds up."""

import time
from collections.abc import Iterator

from emoticon_app.channels.ticks import TICK_RATE

# Late ticks are made up, to keep a take in step with the wall clock, but not after a laptop's sleep.
_LONGEST_CATCH_UP = 10.0


def paced() -> Iterator[float]:
    """Yields the time once a tick, for ever."""
    deadline = time.perf_counter()
    while True:
        now = time.perf_counter()
        if now < deadline:
            time.sleep(deadline - now)
        elif now - deadline > _LONGEST_CATCH_UP:
            deadline = now
        yield time.perf_counter()
        deadline += 1 / TICK_RATE
