"""Between the one who draws and those who send. It holds only the newest frame, so a slow receiver misses frames."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from emoticon_app.streams.picture.frame import Frame

Way = Literal["page", "stream", "still", "ndi"]
# Long enough for a large rig to open.
_PATIENCE_SECONDS = 30.0
_STALLED_SECONDS = 0.5


class Feed:
    def __init__(self) -> None:
        self._change = threading.Condition()
        self._newest: Frame | None = None
        self._posts = self._waiting = 0
        self._taken_at = 0.0
        self._receivers = Counter[Way]()

    def post(self, frame: Frame) -> None:
        """At the picture's rate while it is wanted, with the same frame again if nothing has moved."""
        with self._change:
            self._newest, self._posts = frame, self._posts + 1
            self._change.notify_all()

    def wanted(self, wait: float = 0) -> bool:
        """Not by receivers that have stopped taking frames."""

        def is_wanted() -> bool:
            sending = self._receivers.total() and time.monotonic() < self._taken_at + _STALLED_SECONDS
            return bool(self._waiting or sending)

        with self._change:
            return self._change.wait_for(is_wanted, wait)

    def receivers(self, way: Way) -> int:
        return self._receivers[way]

    @contextmanager
    def receiving(self, way: Way, ending: threading.Event) -> Iterator[Iterator[Frame]]:
        """Frames posted from now on, until `ending` is set and `wake` called, or they stop coming."""
        with self._change:
            self._receivers[way] += 1
            frames = self._frames(self._posts, ending)
        try:
            yield frames
        finally:
            with self._change:
                self._receivers[way] -= 1

    def wake(self) -> None:
        with self._change:
            self._change.notify_all()

    def _frames(self, seen: int, ending: threading.Event) -> Iterator[Frame]:
        def has_news() -> bool:
            return self._posts > seen or ending.is_set()

        while True:
            with self._change:
                self._waiting += 1
                self._change.notify_all()
                arrived = self._change.wait_for(has_news, _PATIENCE_SECONDS)
                self._waiting -= 1
                if not arrived or ending.is_set() or not self._newest:
                    return
                frame, seen, self._taken_at = self._newest, self._posts, time.monotonic()
            yield frame
