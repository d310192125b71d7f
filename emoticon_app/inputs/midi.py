"""Finds MIDI devices as they come and go, and drains them once a tick."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import mido

from emoticon_app.channels.events import Emit
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.midi_system import CLIENT, MidiSystem, PortError, close_port, midi_systems, stable_name
from emoticon_app.inputs.profiles import Profile, choose_profile
from emoticon_app.inputs.status import DeviceStatus

_SCAN_SECONDS = 0.25
_REOPEN_SECONDS = 1.5
_MOST_MESSAGES_A_TICK = 2000
_NOT_DEVICES = ("midi through", CLIENT.lower())
# JACK's copies of the ALSA ports.
_BRIDGES = ("a2j:", "midi-bridge:", "system:midi", "system_midi:", "alsa_midi:")


@dataclass
class _Device:
    profile: str
    controller: Controller
    port: Any = None
    next_try: float = 0.0
    failure: str = ""


class MidiInputs:
    def __init__(self, emit: Emit, profiles: dict[str, Profile]) -> None:
        self._emit, self._profiles = emit, profiles
        self._devices: dict[str, _Device] = {}
        self._next_scan = -1.0
        self._import_failure = ""
        try:
            self._systems = midi_systems()
        except ImportError as error:
            self._systems, self._import_failure = [], str(error)

    def poll(self, now: float) -> None:
        for device in self._devices.values():
            for _ in range(_MOST_MESSAGES_A_TICK if device.port else 0):
                if (received := device.port.get_message()) is None:
                    break
                with suppress(ValueError):  # a torn message
                    device.controller.receive(mido.Message.from_bytes(received[0]))
        if now >= self._next_scan:
            self._next_scan = now + _SCAN_SECONDS
            self._scan(now)

    def statuses(self) -> list[DeviceStatus]:
        if self._import_failure:
            cure = "On Linux, install libasound2."
            return [DeviceStatus("midi", "MIDI", False, None, f"No MIDI library ({self._import_failure})", cure)]
        if not any(system.running for system in self._systems):
            cure = "On Linux, load ALSA's sequencer (sudo modprobe snd-seq) or start JACK."
            return [DeviceStatus("midi", "MIDI", False, None, "No MIDI system", cure)]
        cure = "Close any other program that holds it; EmotiCon keeps trying."
        return [
            DeviceStatus("midi", name, True, device.profile)
            if device.port
            else DeviceStatus("midi", name, False, device.profile, f"{name} does not open ({device.failure})", cure)
            for name, device in self._devices.items()
        ] or [DeviceStatus("midi", "MIDI", False, None, "No MIDI device", "Plug in a mixer or a keyboard at any time.")]

    def close(self) -> None:
        for name in list(self._devices):
            self._drop(name)
        for system in self._systems:
            system.close()

    def _scan(self, now: float) -> None:
        present = self._present(now)
        for name in self._devices.keys() - present.keys():
            self._drop(name)
        for name, (system, port_name) in present.items():
            if name not in self._devices:
                profile = choose_profile(name, self._profiles)
                self._devices[name] = _Device(profile, Controller(name, self._profiles[profile], self._emit))
            device = self._devices[name]
            if device.port is None and now >= device.next_try:
                try:
                    device.port = system.open(port_name)
                except PortError as error:
                    device.failure, device.next_try = str(error), now + _REOPEN_SECONDS

    def _present(self, now: float) -> dict[str, tuple[MidiSystem, str]]:
        present = {}
        for system in self._systems:
            bridged = system.is_jack and any(other.running and not other.is_jack for other in self._systems)
            for port_name in system.ports(now):
                if not port_name.lower().startswith(_NOT_DEVICES + (_BRIDGES if bridged else ())):
                    name = stable_name(port_name)
                    while name in present:
                        name += " (twin)"
                    present[name] = system, port_name
        return present

    def _drop(self, name: str) -> None:
        device = self._devices.pop(name)
        device.controller.release()
        if device.port:
            close_port(device.port)
