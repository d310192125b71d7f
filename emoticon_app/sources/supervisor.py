"""Every source behind one `poll`."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeAlias, TypeVar, cast

from emoticon_app.channels.events import Event
from emoticon_app.sources.slot import Slot
from emoticon_app.sources.source import Source
from emoticon_app.sources.status import DeviceStatus, Traffic

AllSettings = TypeVar("AllSettings")
OneSource = TypeVar("OneSource", bound=Source[Any])
# A source, and how to find its settings among everything's.
Entry: TypeAlias = tuple[type[Source[Any]], Callable[[AllSettings], Any]]


class Supervisor(Generic[AllSettings]):
    def __init__(
        self,
        entries: Sequence[Entry[AllSettings]],
        settings: AllSettings,
        notify: Callable[[Any], None] = lambda _: None,
        alarm: Callable[[str], None] = lambda _: None,
    ) -> None:
        """Returns once each source that `delays_start` is open or has failed."""
        self._pickers = [pick for _, pick in entries]
        self._slots = [Slot(source_type, pick(settings), notify, alarm) for source_type, pick in entries]
        self._by_type = {source_type: slot for (source_type, _), slot in zip(entries, self._slots, strict=True)}
        self._in_use = self._slots  # or that were, and may have something to let go of
        self.on_partner = False

    def poll(self, now: float) -> list[Event]:
        events = [event for slot in self._in_use for event in slot.poll(now, self.on_partner)]
        if self._in_use is self._slots:
            self._in_use = [slot for slot in self._slots if slot.wanted]
        return events

    def use(self, settings: AllSettings) -> None:
        for slot, pick in zip(self._slots, self._pickers, strict=True):
            slot.use(pick(settings))
        self._in_use = self._slots

    def opened(self, source_type: type[OneSource]) -> OneSource | None:
        slot = self._by_type.get(source_type)
        return cast("OneSource | None", slot and slot.source)

    def all_opened(self) -> list[Source[Any]]:
        return [slot.source for slot in self._in_use if slot.source]

    def show(self, levels: Callable[[str], float], now: float) -> None:
        for slot in self._in_use:
            slot.call(lambda source: source.show(levels, now))

    def release(self) -> None:
        for slot in self._slots:
            slot.call(lambda source: source.release())

    def reconnect(self) -> None:
        """Also tries at once those that are waiting out a failure."""
        for slot in self._slots:
            slot.reconnect()

    def statuses(self) -> tuple[DeviceStatus, ...]:
        statuses: list[DeviceStatus] = []
        for slot in self._in_use:
            statuses += slot.call(lambda source: source.statuses()) or filter(None, [slot.failure])
        return tuple(statuses)

    def traffic(self) -> tuple[Traffic, ...]:
        return tuple(each for slot in self._in_use for each in slot.call(lambda source: source.traffic()) or ())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # The microphone first: on JACK, MIDI takes seconds to close beside it.
        for slot in reversed(self._slots):
            slot.close()
