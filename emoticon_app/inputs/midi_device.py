"""One connected MIDI device: its ports, its controller and its lights."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from emoticon_app.channels.events import Emit
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.feedback import Feedback, Levels
from emoticon_app.inputs.midi_system import MidiSystem, PortError
from emoticon_app.inputs.profiles import Profile, choose_profile
from emoticon_app.inputs.signals import Signal, signal_of
from emoticon_app.inputs.status import DeviceStatus, Traffic

_REOPEN_SECONDS = 1.5
_MOST_MESSAGES_A_TICK = 400
_SETTLING_SECONDS = 0.1
_UNBOUND_BEFORE_ADVICE = 20


class MidiDevice:
    def __init__(
        self, name: str, emit: Emit, profiles: dict[str, Profile], controls: Controls, cue_targets: Collection[str]
    ) -> None:
        self.name, self._emit, self._profiles = name, emit, profiles
        self._system: MidiSystem | None = None
        self._input: Any = None
        self._output: Any = None
        self._next_try, self._greet_at = 0.0, float("inf")
        self._failure = ""
        self._heard = self._bound = 0
        self._last: tuple[Signal, str] | None = None
        self._bind(controls, cue_targets)

    @property
    def ignored(self) -> bool:
        return self._settings[1].ignored

    @property
    def spare(self) -> bool:
        chosen_by_user = self.ignored or self._settings[1].profile is not None
        return not chosen_by_user and any(part.lower() in self.name.lower() for part in self._profile.spare_ports)

    def use(self, controls: Controls, cue_targets: Collection[str]) -> None:
        pads_change = self._profile.bindings_with(cue_targets) != self._built_in
        if pads_change or (controls.takeover, controls.of(self.name)) != self._settings:
            self.controller.keys.release()
            self._bind(controls, cue_targets)
            self._greet_at = 0
            if self.ignored:
                self.close()

    def connect(self, system: MidiSystem, port: str, now: float, ignored_ports: Sequence[str] = ()) -> bool:
        """Opens one port at most, since that can take several ticks. Returns whether it tried."""
        wants_output = self._output is None and self._feedback.wanted
        if self.ignored or self.spare or now < self._next_try or not (self._input is None or wants_output):
            return False
        self._system = system
        try:
            if self._input is None:
                self._input = system.open_input(port)
            else:
                self._output, self._greet_at = system.open_output(port, ignored_ports), now + _SETTLING_SECONDS
        except PortError as error:
            self._failure, self._next_try = str(error), now + _REOPEN_SECONDS
        return True

    def signals(self) -> Iterator[Signal]:
        for _ in range(_MOST_MESSAGES_A_TICK if self._input else 0):
            if (received := self._input.get_message()) is None:
                return
            if signal := signal_of(received[0]):
                self._heard += 1
                self._last = signal, ""
                yield signal

    def play(self, signal: Signal, now: float) -> None:
        played = self.controller.receive(signal)
        self._feedback.hear(signal, played, now)
        if played:
            self._bound += 1
            self._last = signal, played.target

    def show(self, levels: Levels, now: float) -> None:
        if self._output is None or now < self._greet_at < float("inf"):
            return
        greeting = self._feedback.greeting() if now >= self._greet_at else []
        self._greet_at = float("inf")
        latched = self.controller.keys.latched
        for message in (*greeting, *self._feedback.changes(lambda to: latched if to == "latch" else levels(to), now)):
            with suppress(Exception):  # each system fails in its own way between an unplug and the next scan
                self._output.send_message(message)

    def traffic(self) -> Traffic:
        last = f"{self._last[0]} → {self._last[1] or 'nothing'}" if self._last else ""
        return Traffic(self.name, self._heard, last)

    def status(self) -> DeviceStatus:
        problem, cure = None, self._profile.advice or None
        if self.ignored:
            problem = f"{self.name} is ignored"
            cure = "It is left to other programs. To play it, clear Ignore in the Devices panel."
        elif self._input is None:
            problem = f"{self.name} does not open ({self._failure})" if self._failure else f"{self.name} is opening"
            cure = "Close any other program that holds it; EmotiCon keeps trying."
        elif self._heard >= _UNBOUND_BEFORE_ADVICE and not self._bound:
            problem = f"{self.name} sends nothing that its profile plays"
            cure = f"In the Devices panel, choose another profile or teach it your faders. {self._profile.advice}"
        return DeviceStatus("midi", self.name, self._input is not None, self._profile_name, problem, cure, self.ignored)

    def close(self) -> None:
        self.controller.keys.release()
        ports, self._input, self._output = (self._input, self._output), None, None
        self._failure, self._next_try = "", 0.0
        for port in ports:
            if port and self._system:
                self._system.take_back(port)

    def _bind(self, controls: Controls, cue_targets: Collection[str]) -> None:
        self._settings = controls.takeover, controls.of(self.name)
        chosen = self._settings[1].profile
        self._profile_name = chosen if chosen in self._profiles else choose_profile(self.name, self._profiles)
        self._profile = self._profiles[self._profile_name]
        self._built_in = self._profile.bindings_with(cue_targets)
        self.controller = Controller(self.name, self._profile, controls, self._emit, cue_targets)
        self._feedback = Feedback(self._profile, self.controller.bindings)
