"""Finds MIDI devices as they come and go, and drains them once a tick."""

from functools import partial
from typing import NamedTuple

from emoticon_app.channels.events import Event
from emoticon_app.channels.routing import partners_target
from emoticon_app.channels.table import is_channel
from emoticon_app.inputs.bindings import ENCODERS, Binding
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.feedback import Levels
from emoticon_app.inputs.learn import Control, Learning
from emoticon_app.inputs.midi_device import MidiDevice
from emoticon_app.inputs.midi_system import CLIENT, MidiSystem, midi_systems, stable_name
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.status import DeviceStatus, Learned, Struck, Traffic
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Source, SourceError

_SCAN_SECONDS = 0.25
_NOT_DEVICES = ("midi through", CLIENT.lower())
# JACK's copies of the ALSA ports.
_BRIDGES = ("a2j:", "midi-bridge:", "system:midi", "system_midi:", "alsa_midi:")

_Place = tuple[MidiSystem, str]  # a port, by its system's own name for it


class MidiSettings(NamedTuple):
    profiles: dict[str, Profile]
    controls: Controls
    cue_targets: frozenset[str] = frozenset()  # `cue.NUMBER`, for each of the show's


class MidiInputs(Source[MidiSettings]):
    kind, title = "midi", "MIDI"

    def __init__(self, settings: MidiSettings, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._devices: dict[str, MidiDevice] = {}
        self._places: dict[str, _Place] = {}  # of each device, at the last scan
        self._next_scan = -1.0
        self._heard: dict[Control, tuple[int, float]] = {}
        self._learning: Learning | None = None
        try:
            self._systems = midi_systems()
        except ImportError as error:
            raise SourceError(f"No MIDI library ({error})", "On Linux, install libasound2.", quiet=True) from error
        try:
            while self._scan(0):
                pass
            for system in self._systems:
                system.stock_up()
        except Exception:
            self.close()  # garbage collection frees no port
            raise

    def use(self, settings: MidiSettings) -> None:
        self.settings = settings
        for device in self._devices.values():
            device.use(settings.controls, settings.cue_targets)

    def learn(self, target: str | None, now: float) -> None:
        """Until it ends, devices play nothing but releases. None cancels."""
        self._learning = Learning(target, now, self._heard) if target else None

    def poll(self, now: float) -> None:
        for device in self._devices.values():
            for signal in device.signals():
                self._heard[device.name, signal.kind, signal.channel, signal.number] = signal.value, now
                if signal.kind == "note" and signal.value:
                    self.outlet.notify(Struck(device.name, signal.value))
                if self._learning:
                    self._learning.hear(device.name, signal, now)
                if not self._learning or (signal.kind == "note" and not signal.value):
                    device.play(signal, now)
        if self._learning:
            self._finish_learning(self._learning, now)
        if now >= self._next_scan:
            self._next_scan = now + _SCAN_SECONDS
            self._scan(now)

    def show(self, levels: Levels, now: float) -> None:
        def partners(target: str) -> float:
            return levels(partners_target(target))

        for name, device in self._devices.items():
            device.show(partners if self.outlet.plays_partner(self.settings.controls.of(name).plays) else levels, now)

    def release(self) -> None:
        for device in self._devices.values():
            device.controller.keys.release()

    def traffic(self) -> list[Traffic]:
        return [device.traffic() for device in self._devices.values() if not (device.spare or device.ignored)]

    def statuses(self) -> list[DeviceStatus]:
        if not any(system.running for system in self._systems):
            cure = "On Linux, load ALSA's sequencer (sudo modprobe snd-seq) or start JACK."
            return [DeviceStatus("midi", "MIDI", False, None, "No MIDI system", cure)]
        return [device.status() for device in self._devices.values() if not device.spare] or [
            DeviceStatus("midi", "MIDI", False, None, "No MIDI device", "Plug in a mixer or a keyboard at any time.")
        ]

    def reconnect(self) -> None:
        """The next polls open every port afresh, one at a time."""
        self.close()

    def close(self) -> None:
        self._places = {}
        while self._devices:
            self._devices.popitem()[1].close()
        for system in self._systems:
            system.close()

    def _emit(self, device: str, event: Event) -> None:
        self.outlet.emit(event, self.settings.controls.of(device).plays)

    def _finish_learning(self, learning: Learning, now: float) -> None:
        if (found := learning.result(now)) and (device := self._devices.get(found[0])):
            self.outlet.notify(Learned(learning.target, device.name, _as_built(found[1], device.controller.bindings)))
        elif found or learning.timed_out(now):
            self.outlet.notify(Learned(learning.target))
        else:
            return
        self._learning = None

    def _scan(self, now: float) -> bool:
        present = self._places = self._named(self._present(now))
        for name in self._devices.keys() - present.keys():
            self._devices.pop(name).close()
        for name in sorted(present.keys() - self._devices.keys()):
            self._devices[name] = MidiDevice(name, partial(self._emit, name), *self.settings)
        ignored = [port for name, (_, port) in present.items() if self._devices[name].ignored]
        if busy := any(self._devices[name].connect(*place, now, ignored) for name, place in present.items()):
            self._next_scan = now + _SCAN_SECONDS / 3
        return busy

    def _present(self, now: float) -> list[_Place]:
        present = []
        for system in self._systems:
            bridged = system.is_jack and any(other.running and not other.is_jack for other in self._systems)
            for port_name in system.ports(now):
                if not port_name.lower().startswith(_NOT_DEVICES + (_BRIDGES if bridged else ())):
                    present.append((system, port_name))
        return present

    def _named(self, present: list[_Place]) -> dict[str, _Place]:
        """A port keeps its name, or a twin would take over the dead port of the one that has left."""
        named, new = {}, present.copy()
        for name, place in self._places.items():
            if place in new:
                new.remove(place)
                named[name] = place
        for place in new:
            name = stable_name(place[1])
            while name in named:
                name += " (twin)"
            named[name] = place
        return named


def _as_built(learned: Binding, known: list[Binding]) -> Binding:
    """A control that the device's profile knows keeps its light, its motor and its encoding."""
    for each in known:
        if each.shares_control_with(learned) and each.message == learned.message:
            encoder = each.behaviour in ENCODERS and is_channel(learned.target)
            behaviour = each.behaviour if encoder else learned.behaviour
            return learned.changed(light=each.light, motor=each.motor, touch=each.touch, behaviour=behaviour)
    return learned
