"""Keeps the server and the NDI source as the settings want them. On a thread, since either may be slow to open."""

import math
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from emoticon_app.errors import EmoticonError
from emoticon_app.streams.picture.feed import Feed
from emoticon_app.streams.picture.ndi import NdiSource
from emoticon_app.streams.picture.server import STREAM_PATH, PictureServer
from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.workspace.picture.health import NDI, PAGE, STREAM, Health, Outlet

T = TypeVar("T", PictureServer, NdiSource)
_POLL_SECONDS, _RETRY_SECONDS = 0.1, 1.0


class _Kept(Generic[T]):
    def __init__(self) -> None:
        self.opened: T | None = None
        self.problem = ""
        self._key: object = None
        self._retry_at = math.inf

    def keep(self, key: object, opener: Callable[[], T]) -> None:
        """Another key opens it afresh, and an empty one closes it."""
        if key == self._key and time.monotonic() < self._retry_at:
            return
        self.close()
        self._key, self.problem, self._retry_at = key, "", math.inf
        try:
            self.opened = opener() if key else None
        except EmoticonError as error:
            self.problem, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS

    def close(self) -> None:
        if self.opened:
            self.opened.close()
        self.opened = None


class Outlets:
    def __init__(self, settings: PictureOut, feed: Feed, report: Callable[[PictureOut, Health], None]) -> None:
        self.settings, self._feed, self._report = settings, feed, report
        self._server, self._ndi = _Kept[PictureServer](), _Kept[NdiSource]()
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._tend, name="outlets", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._ending.set()
        self._thread.join()
        self._ndi.close()
        self._server.close()

    def _tend(self) -> None:
        answered, reported = None, None
        while not self._ending.is_set():
            now = self.settings
            self._server.keep(now.out, partial(PictureServer, now.out or "", self._feed))
            source = partial(NdiSource, now.ndi or "", now.sides, now.fps, self._feed)
            self._ndi.keep(now.ndi and (now.ndi, now.size, now.fps), source)
            # Settings that changed and changed back are owed an answer too.
            if (health := self._health()) != reported or now is not answered:
                answered, reported = now, health
                self._report(now, health)
            self._ending.wait(_POLL_SECONDS)

    def _health(self) -> Health:
        health = []
        if server := self._server.opened:
            health += [
                Outlet(PAGE, f"{server.url}/", self._feed.receivers("page")),
                Outlet(STREAM, server.url + STREAM_PATH, self._feed.receivers("stream")),
            ]
        elif self._server.problem:
            health += [Outlet(name, problem=self._server.problem) for name in (PAGE, STREAM)]
        if source := self._ndi.opened:
            health.append(Outlet(NDI, source.name, source.receivers))
        elif self._ndi.problem:
            health.append(Outlet(NDI, problem=self._ndi.problem))
        return tuple(health)
