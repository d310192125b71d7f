"""All physical inputs behind one `poll`."""

from typing import Self

from emoticon_app.channels.events import Event
from emoticon_app.inputs.midi import MidiInputs
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.spacemouse import SpaceMice
from emoticon_app.inputs.status import DeviceStatus


class Devices:
    def __init__(self, profiles: dict[str, Profile]) -> None:
        self._events: list[Event] = []
        self._midi = MidiInputs(self._events.append, profiles)
        self._pucks = SpaceMice(self._events.append)

    def poll(self, now: float) -> list[Event]:
        self._midi.poll(now)
        self._pucks.poll(now)
        events = self._events.copy()
        self._events.clear()
        return events

    def statuses(self) -> tuple[DeviceStatus, ...]:
        return (*self._midi.statuses(), *self._pucks.statuses())

    def __enter__(self) -> Self:
        self._midi.poll(0)
        return self

    def __exit__(self, *_: object) -> None:
        self._midi.close()
        self._pucks.close()
