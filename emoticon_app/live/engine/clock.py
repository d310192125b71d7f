"""Paces ticks against absolute deadlines, so that lateness never adds up."""

import time
from collections.abc import Iterator

from emoticon_app.channels.ticks import TICK_RATE

# Late ticks are made up, to keep a take in step with the wall clock, but not after a laptop's sleep.
_LONGEST_CATCH_UP = 10.0
_MOST_SLEW = 0.15 / TICK_RATE


class Clock:
    def __init__(self) -> None:
        self._deadline = time.perf_counter()
        self.dozing = 0  # ticks that are put off, to be made with the next: waking up costs more than a quiet tick
        self.skipped = 0.0  # seconds that were not made up, just before this tick

    def __iter__(self) -> Iterator[float]:
        """Yields the time once a tick, for ever."""
        while True:
            now, self.skipped = time.perf_counter(), 0.0
            if now < self._deadline:
                time.sleep(self._deadline - now + self.dozing / TICK_RATE)
            elif now - self._deadline > _LONGEST_CATCH_UP:
                self.skipped, self._deadline = now - self._deadline, now
            yield time.perf_counter()
            self._deadline += 1 / TICK_RATE

    def follow(self, lag: float) -> None:
        """Leans towards another clock that is `lag` seconds behind, without skipping or repeating a tick."""
        if lag:
            early = lag + (time.perf_counter() - self._deadline)
            self._deadline += min(max(early * 0.05, -_MOST_SLEW), _MOST_SLEW)
