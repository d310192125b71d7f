"""One gamepad. Its sticks and triggers spring back, so they add to the desk; its buttons are played like keys."""

import math

from emoticon_app.channels.events import Contribute, Emit
from emoticon_app.channels.table import channel_of, is_channel
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.gamepad.sdl import Move
from emoticon_app.inputs.gamepad_names import AXES, CONTROL_NAMES, STICK_AXES
from emoticon_app.inputs.profiles import GAMEPAD_PROFILE, Profile
from emoticon_app.inputs.signals import Signal
from emoticon_app.inputs.status import DeviceStatus, Traffic

USUAL_DEAD_ZONE = 0.25  # SDL warns that a stick may rest this far off centre
_TRIGGER_DEAD_ZONE = 0.04
# An axis that acts as a button goes down at the one and up at the other, so that a tremor cannot fire twice.
PRESSED, RELEASED = 0.6, 0.3


class Pad:
    def __init__(self, name: str, emit: Emit, profiles: dict[str, Profile], controls: Controls) -> None:
        self.name, self._emit, self._profiles = name, emit, profiles
        self.failure: str | None = None
        self._raw = [0.0] * len(AXES)
        self._added: dict[str, float] = {}
        self._pressed_axes: set[int] = set()
        self._heard, self._last = 0, ""
        self._bind(controls)

    def use(self, controls: Controls) -> None:
        if controls.of(self.name) != self.settings:
            self.release()
            self._bind(controls)
            if self.settings.ignored:
                self._raw = [0.0] * len(AXES)

    def hear(self, move: Move) -> None:
        if move.kind == "axis":
            self._raw[move.number] = move.value
        target = self._targets.get((move.kind, move.number), "nothing")
        self._heard, self._last = self._heard + 1, f"{CONTROL_NAMES[move.kind][move.number]} → {target}"

    def position(self, axis: int) -> float:
        """Past the dead zone, with right and up as 1. A stick's zone is round, so that it keeps its direction."""
        if axis >= STICK_AXES:
            return max(self._raw[axis] - _TRIGGER_DEAD_ZONE, 0) / (1 - _TRIGGER_DEAD_ZONE)
        zone = USUAL_DEAD_ZONE if self.settings.dead_zone is None else self.settings.dead_zone
        if (reach := math.hypot(self._raw[axis], self._raw[axis ^ 1])) <= zone:
            return 0.0
        return (-1 if axis % 2 else 1) * self._raw[axis] / reach * min((reach - zone) / (1 - zone), 1)

    def play(self, move: Move) -> None:
        if move.kind == "button":
            self._controller.receive(Signal("button", 1, move.number, round(127 * move.value)))
            return
        for binding in self._pressing:
            was_down = binding.number in self._pressed_axes
            if (self._push(binding) > (RELEASED if was_down else PRESSED)) != was_down:
                self._pressed_axes ^= {binding.number}
                self._controller.receive(Signal("axis", 1, binding.number, 0 if was_down else 127))

    def steer(self) -> None:
        """Once a tick, after its moves."""
        added: dict[str, float] = {}
        for binding in self._steering:
            if push := self._push(binding):
                way = binding.ends[push > 0] - channel_of(binding.target).rest
                added[binding.target] = added.get(binding.target, 0) + way * abs(push) ** binding.curve
        self._add(added)

    def release(self) -> None:
        self._controller.keys.release()
        self._add({})

    def traffic(self) -> Traffic:
        return Traffic(self.name, self._heard, self._last)

    def status(self) -> DeviceStatus:
        problem, cure = None, self._profiles[self._profile_name].advice or None
        if self.settings.ignored:
            problem = f"{self.name} is ignored"
            cure = "It is left to other programs. To play it, clear Ignore in the Devices panel."
        elif self.failure != "":
            problem = f"{self.name} does not open ({self.failure})" if self.failure else f"{self.name} is opening"
            cure = "Close any other program that holds it; EmotiCon keeps trying."
        return DeviceStatus("gamepad", self.name, not problem, self._profile_name, problem, cure, self.settings.ignored)

    def _push(self, binding: Binding) -> float:
        return -self.position(binding.number) if binding.invert else self.position(binding.number)

    def _add(self, values: dict[str, float]) -> None:
        if values != self._added:
            self._added = values
            self._emit(Contribute(f"{self.name} sticks", values))

    def _bind(self, controls: Controls) -> None:
        self.settings = controls.of(self.name)
        chosen = self.settings.profile
        self._profile_name = chosen if chosen in self._profiles else GAMEPAD_PROFILE
        self._controller = Controller(self.name, self._profiles[self._profile_name], controls, self._emit)
        self._targets: dict[tuple[str, int], str] = {
            (each.message, each.number): each.target for each in self._controller.bindings
        }
        axes = [each for each in self._controller.bindings if each.message == "axis"]
        self._steering = [each for each in axes if is_channel(each.target) and each.acts_as == "fader"]
        self._pressing = [each for each in axes if each not in self._steering]
