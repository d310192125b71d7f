"""Turns one device's signals into events, by its bindings."""

from collections.abc import Collection

from emoticon_app.channels.events import Emit, MoveFader, Nudge, PlayGesture, SetDesk, Toggle
from emoticon_app.channels.table import is_channel
from emoticon_app.channels.targets import press_of
from emoticon_app.inputs.bindings import ENCODERS, Binding, encoder_steps
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.keys import Keys
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.signals import Signal

_STEPS_END_TO_END = 100
_ALL_OFF = (120, 121, 123)


class Controller:
    def __init__(
        self, name: str, profile: Profile, controls: Controls, emit: Emit, cue_targets: Collection[str] = ()
    ) -> None:
        self._name, self._emit, self._takeover = name, emit, controls.takeover
        self.bindings = controls.of(name).over(profile, cue_targets)
        self.keys = Keys(name, emit, controls.of(name).velocities)
        self._listening: dict[tuple[str, int], list[Binding]] = {}
        for binding in self.bindings:
            for message in binding.heard_as():
                self._listening.setdefault(message, []).append(binding)
        self._halves: dict[tuple[int, int], int] = {}
        self._pressed: set[tuple[int, int]] = set()

    def receive(self, signal: Signal) -> Binding | None:
        """Returns the binding that the signal played."""
        if signal.kind == "pressure":
            self.keys.press(signal.number, signal.value / 127)
        for binding in self._listening.get((signal.kind, signal.number), ()):
            if binding.channel in (None, signal.channel):
                self._play(binding, signal)
                return binding
        if signal.kind == "cc" and signal.number in _ALL_OFF:
            self.keys.release()
        return None

    def _play(self, binding: Binding, signal: Signal) -> None:
        target, behaviour, share = binding.target, binding.acts_as, self._share(binding, signal)
        if target == "refine":
            self.keys.refine(binding.value_at(share))
        elif target == "sustain":
            self.keys.sustain((share >= 0.5 or (signal.kind == "note" and share > 0)) != binding.invert)
        elif behaviour == "key" and isinstance(gesture := press_of(target), PlayGesture):
            self.keys.gesture(gesture, binding, round(share * 127))
        elif not is_channel(target) or behaviour == "toggle":
            if self._is_press(signal, share):
                self._press(binding)
        elif behaviour == "key":
            self.keys.strike(binding, signal.channel, round(share * 127))
        elif behaviour in ENCODERS:
            low, high = binding.ends
            by = encoder_steps(behaviour, signal.value) * (high - low) / _STEPS_END_TO_END
            self._emit(Nudge(target, -by if binding.invert else by, min(low, high), max(low, high)))
        elif behaviour == "switch":
            self._emit(SetDesk(target, binding.value_at(share > 0)))
        elif binding.motor or not self._takeover:
            self._emit(SetDesk(target, binding.value_at(share)))
        else:
            self._emit(MoveFader(f"{self._name} {binding.title}", target, binding.value_at(share)))

    def _press(self, binding: Binding) -> None:
        if binding.target == "latch":
            self.keys.latch(not self.keys.latched)
        else:
            self._emit(press_of(binding.target) or Toggle(binding.target, *binding.ends))

    def _is_press(self, signal: Signal, share: float) -> bool:
        """Some buttons send nothing on release, so 127 always counts; a fader or pedal counts once on its way up."""
        if signal.kind == "note":
            return share > 0
        place = signal.channel, signal.number
        fresh = place not in self._pressed
        (self._pressed.add if 0.5 <= share < 1 else self._pressed.discard)(place)
        return share >= 0.5 and fresh

    def _share(self, binding: Binding, signal: Signal) -> float:
        if binding.message.startswith("cc14"):
            high, low = (signal.channel, binding.number), (signal.channel, binding.number + 32)
            if binding.message == "cc14" and signal.number == binding.number:
                self._halves[low] = 0
            self._halves[signal.channel, signal.number] = signal.value
            return (128 * self._halves.get(high, 0) + self._halves.get(low, 0)) / 16383
        return signal.value / (16383 if binding.message == "bend" else 127)
