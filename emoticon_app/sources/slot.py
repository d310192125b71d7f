"""Keeps one source open: opens it off the tick, survives its errors, and tries again with back-off."""

import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, Generic, TypeVar

from emoticon_app.channels.events import Event
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Settings, Source, SourceError
from emoticon_app.sources.status import DeviceStatus
from emoticon_app.worker import Worker

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.25, 4.0
# A source that opens and fails again within this time is still in the same outage.
RECOVERED_SECONDS = 10.0
_LONGEST_CLOSE_SECONDS = 5.0

Answer = TypeVar("Answer")


class Slot(Generic[Settings]):
    def __init__(
        self,
        source_type: type[Source[Settings]],
        settings: Settings,
        notify: Callable[[Any], None],
        alarm: Callable[[str], None],
    ) -> None:
        self._type, self._settings, self._notify, self._alarm = source_type, settings, notify, alarm
        self._address: Hashable | None = source_type.address(settings)
        self._worker = Worker(source_type.title)
        self.source: Source[Settings] | None = None
        self.failure: DeviceStatus | None = None
        self._opening: Future[Source[Settings]] | None = None
        self._parting_events: list[Event] = []
        self._delay = 0.0  # none outside an outage
        self._since: float | None = None  # the first poll after it last opened or failed
        self._logged: set[type[Exception]] = set()
        if self._address is not None and source_type.delays_start:
            # On this thread, since macOS tells of new devices only the thread that first asked.
            self._adopt(partial(source_type, settings, Outlet(notify)))

    @property
    def wanted(self) -> bool:
        return self._address is not None

    def poll(self, now: float, on_partner: bool) -> list[Event]:
        if self._address is not None:
            self._supervise(now)
        events: list[Event] = []
        if self.source:
            self.source.outlet.on_partner = on_partner
            self.call(lambda source: source.poll(now))
        if self._parting_events:
            events, self._parting_events = self._parting_events, []
        return events + self.source.outlet.drain() if self.source else events

    def call(self, method: Callable[[Source[Settings]], Answer]) -> Answer | None:
        """None if the source is not open, or fails."""
        try:
            return method(self.source) if self.source else None
        except Exception as error:
            self._fail(error)
            return None

    def use(self, settings: Settings) -> None:
        self._settings = settings
        if (address := self._type.address(settings)) == self._address:
            self.call(lambda source: source.use(settings))
        else:
            self._drop()
            self._address, self.failure = address, None
            self._end_outage()

    def reconnect(self) -> None:
        if self.failure:
            self._since = float("-inf")
        self.call(lambda source: source.reconnect())

    def close(self) -> None:
        """Gives up on a driver that hangs, as PortAudio does once its JACK server has gone."""
        self._drop()
        idle = wait([self._worker.run(lambda: None)], _LONGEST_CLOSE_SECONDS).done
        self._worker.shutdown(wait=bool(idle))

    def _supervise(self, now: float) -> None:
        if self._since is None:
            self._since = now
        if self.source:
            if self._delay and now - self._since >= RECOVERED_SECONDS:
                self._end_outage()
        elif self._opening is None:
            if now - self._since >= self._delay:
                self._opening = self._worker.submit(self._type, self._settings, Outlet(self._notify))
        elif self._opening.done():
            opened, self._opening = self._opening, None
            self._adopt(opened.result)

    def _adopt(self, opened: Callable[[], Source[Settings]]) -> None:
        try:
            self.source = opened()
        except Exception as error:
            self._fail(error)
            return
        self.failure = self._since = None
        if self.source.settings is not self._settings:
            self.call(lambda source: source.use(self._settings))

    def _fail(self, error: Exception) -> None:
        self._drop()
        title = self._type.title
        if not isinstance(error, SourceError):
            if type(error) not in self._logged:
                self._logged.add(type(error))
                log.error("%s failed", title, exc_info=error)
            error = SourceError(f"{title} failed ({type(error).__name__}: {error})")
        if not (self._delay or error.quiet):
            self._alarm(str(error))
        self.failure = DeviceStatus(self._type.kind, title, False, None, str(error), error.cure)
        self._delay = min(2 * self._delay or FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
        self._since = None

    def _end_outage(self) -> None:
        self._delay, self._since = 0.0, None
        self._logged.clear()

    def _drop(self) -> None:
        source, opening, self.source, self._opening = self.source, self._opening, None, None
        if source:
            self._parting_events += source.outlet.drain() + source.outlet.releases()
            self._worker.run(source.close)
        if opening:
            self._worker.run(partial(_close_unwanted, opening))


def _close_unwanted(opening: Future[Source[Any]]) -> None:
    if not isinstance(opening.exception(), SourceError):
        opening.result().close()
