"""Keeps one device's LEDs, rings, motor faders and scribble strips in step with the desk."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from emoticon_app.inputs.bindings import Binding, Light
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.signals import Signal

Levels: TypeAlias = Callable[[str], float]  # a target's value, or 1 for an action that is on

# A motor fights a hand that is still moving, and some spring back unless told where the hand left them.
_HAND_SECONDS = 0.3
_STRIP, _SECOND_ROW = 7, 56


class Feedback:
    def __init__(self, profile: Profile, bindings: Sequence[Binding]) -> None:
        self._profile = profile
        self._shown = [binding for binding in bindings if binding.light or binding.motor]
        self._strips = [each for each in bindings if each.message == "bend" and (each.channel or 9) <= 8]
        self._sent: dict[object, bytes] = {}
        self._levels: dict[int, float] = {}
        self._moved_at: dict[int, float] = {}
        self._notes_down: set[int] = set()

    @property
    def wanted(self) -> bool:
        return bool(self._shown or self._profile.display or self._profile.greeting)

    def greeting(self) -> list[bytes]:
        """For a port that has just opened. Everything is sent afresh after it."""
        self._sent.clear()
        self._levels.clear()
        return [_filled(message, 0, 0) for message in self._profile.greeting]

    def hear(self, signal: Signal, played: Binding | None, now: float) -> None:
        if signal.kind == "note":
            (self._notes_down.add if signal.value else self._notes_down.discard)(signal.number)
        if played:
            # The device may have changed its own light.
            self._sent.pop(id(played), None)
            self._levels.pop(id(played), None)
            self._moved_at[id(played)] = now

    def changes(self, levels: Levels, now: float) -> Iterator[bytes]:
        for key, message in self._state(levels, now):
            if self._sent.get(key) != message:
                self._sent[key] = message
                yield message

    def _state(self, levels: Levels, now: float) -> Iterator[tuple[object, bytes]]:
        for binding in self._shown:
            key, level = id(binding), levels(binding.target)
            if level == self._levels.get(key):
                continue
            if binding.motor and (
                binding.touch in self._notes_down or now - self._moved_at.get(key, -1) < _HAND_SECONDS
            ):
                continue
            self._levels[key] = level
            yield key, _message(binding, binding.share_at(level))
        for binding in self._strips if self._profile.display else ():
            start = _STRIP * ((binding.channel or 1) - 1)
            yield start, self._strip(start, binding.target)
            yield _SECOND_ROW + start, self._strip(_SECOND_ROW + start, f"{levels(binding.target):4.0%}")

    def _strip(self, offset: int, text: str) -> bytes:
        letters = text[: _STRIP - 1].ljust(_STRIP).encode("ascii", errors="replace")
        return _filled(self._profile.display or "", 0, 0) + bytes([offset]) + letters + b"\xf7"


def _filled(template: str, number: int, value: int) -> bytes:
    return bytes.fromhex(template.replace("nn", f"{number:02x}").replace("vv", f"{value:02x}"))


def _message(binding: Binding, share: float) -> bytes:
    light, channel = binding.light or Light(), (binding.channel or 1) - 1
    number = binding.number if light.number is None else light.number
    value = round(light.values[0] + share * (light.values[1] - light.values[0]))
    if light.send:
        return _filled(light.send, number, value)
    if binding.message == "bend":
        high, low = divmod(round(share * 16383), 128)
        return bytes([0xE0 + channel, low, high])
    return bytes([(0x90 if binding.message == "note" else 0xB0) + channel, number, value])
