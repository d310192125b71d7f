"""All physical inputs behind one `poll`."""

from typing import Self

from emoticon_app.channels.events import Event
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.midi import MidiInputs
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.spacemouse import SpaceMice
from emoticon_app.inputs.status import DeviceStatus, Traffic
from emoticon_app.live.messages import Notify


class Devices:
    def __init__(self, profiles: dict[str, Profile], controls: Controls, notify: Notify = lambda _: None) -> None:
        self._events: list[Event] = []
        self.midi = MidiInputs(self._events.append, notify, profiles, controls)
        self._pucks = SpaceMice(self._events.append, controls.puck)

    def use(self, controls: Controls) -> None:
        self.midi.use(controls)
        self._pucks.settings = controls.puck

    def poll(self, now: float) -> list[Event]:
        self.midi.poll(now)
        self._pucks.poll(now)
        events = self._events.copy()
        self._events.clear()
        return events

    def release(self) -> None:
        """Forgets latched keys and a held puck."""
        self.midi.release()
        self._pucks.release()

    def statuses(self) -> tuple[DeviceStatus, ...]:
        return (*self.midi.statuses(), *self._pucks.statuses())

    def traffic(self) -> tuple[Traffic, ...]:
        return (*self.midi.traffic(), *self._pucks.traffic())

    def __enter__(self) -> Self:
        self.midi.open_all(0)
        return self

    def __exit__(self, *_: object) -> None:
        self.midi.close()
        self._pucks.close()
