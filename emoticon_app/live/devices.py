"""All physical inputs behind one `poll`."""

from dataclasses import replace
from typing import Self

from emoticon_app.channels.events import Event, MoveFader
from emoticon_app.channels.routing import for_partner, partners_target
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.feedback import Levels
from emoticon_app.inputs.midi import MidiInputs
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.spacemouse import SpaceMice
from emoticon_app.inputs.status import DeviceStatus, Traffic
from emoticon_app.live.messages import Notify


class Devices:
    def __init__(self, profiles: dict[str, Profile], controls: Controls, notify: Notify = lambda _: None) -> None:
        self._events: list[Event] = []
        self._controls, self.on_partner = controls, False
        self.midi = MidiInputs(self._emit, notify, profiles, controls)
        self._pucks = SpaceMice(lambda event: self._emit("", event), controls.puck)

    def use(self, controls: Controls) -> None:
        self._controls = controls
        self.midi.use(controls)
        self._pucks.settings = controls.puck

    def poll(self, now: float) -> list[Event]:
        self.midi.poll(now)
        self._pucks.poll(now)
        events, self._events = self._events, []
        return events

    def show(self, levels: Levels, now: float) -> None:
        def partners(target: str) -> float:
            return levels(partners_target(target))

        self.midi.show(lambda device: partners if self._plays_partner(device) else levels, now)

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

    def _plays(self, device: str) -> str:
        return self._controls.of(device).plays if device else self._controls.puck.plays

    def _plays_partner(self, device: str) -> bool:
        return self.on_partner if self._plays(device) == "either" else self._plays(device) == "partner"

    def _emit(self, device: str, event: Event) -> None:
        if isinstance(event, MoveFader) and self._plays(device) == "either":
            event = replace(event, switches=partners_target(event.channel) != event.channel)
        self._events.append(for_partner(event) if self._plays_partner(device) else event)
