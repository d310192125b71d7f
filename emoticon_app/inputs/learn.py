"""MIDI learn: finds the control that the user meant among all the traffic, and works out what kind it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from emoticon_app.channels.events import PlayGesture
from emoticon_app.channels.table import is_channel
from emoticon_app.channels.targets import press_of
from emoticon_app.inputs.bindings import Behaviour, Binding, MessageKind
from emoticon_app.inputs.signals import Signal

Control = tuple[str, str, int, int]  # device, kind, channel, number
Heard = Mapping[Control, tuple[int, float]]  # each control's last value, and when

LEARN_SECONDS = 15.0
_QUIET_SECONDS, _LONGEST_MOVEMENT = 0.7, 4.0
_BACKGROUND_SECONDS = 1.0
_LEAST_TRAVEL = 0.06
_ENCODER_VALUES = frozenset([*range(1, 8), *range(57, 64), *range(65, 72), *range(121, 128)])


@dataclass
class _Movement:
    values: list[int] = field(default_factory=list)
    order: int = 0
    ended: float = 0.0


class Learning:
    def __init__(self, target: str, now: float, heard: Heard) -> None:
        self.target, self._deadline = target, now + LEARN_SECONDS
        self._background = {control: value for control, (value, at) in heard.items() if now - at < _BACKGROUND_SECONDS}
        self._movements: dict[Control, _Movement] = {}
        self._began: float | None = None

    def hear(self, device: str, signal: Signal, now: float) -> None:
        control = device, signal.kind, signal.channel, signal.number
        if signal.kind == "pressure" or self._background.get(control) == signal.value:
            return
        self._background.pop(control, None)
        movement = self._movements.setdefault(control, _Movement(order=len(self._movements)))
        movement.values.append(signal.value)
        movement.ended = now

    def timed_out(self, now: float) -> bool:
        return now > self._deadline and self._began is None

    def result(self, now: float) -> tuple[str, Binding] | None:
        """The device and the binding, once the control that moved most has come to rest."""
        scores = {control: self._score(control) for control in self._movements}
        if not scores or scores[best := max(scores, key=scores.__getitem__)] < _LEAST_TRAVEL:
            return None
        self._began = self._began or now
        if now - self._movements[best].ended < _QUIET_SECONDS and now - self._began < _LONGEST_MOVEMENT:
            return None
        return best[0], self._binding(best)

    def _score(self, control: Control) -> float:
        kind, values = control[1], self._movements[control].values
        if kind == "note":
            # Below any real move, since touching a motor fader sends a note.
            return _LEAST_TRAVEL * any(values)
        if kind == "cc" and _encoding(values):
            return max(0.01 * len(values), _LEAST_TRAVEL)
        if kind == "cc" and _is_button(values):
            return _LEAST_TRAVEL
        return (max(values) - min(values)) / (16383 if kind == "bend" else 127)

    def _binding(self, control: Control) -> Binding:
        device, kind, channel, number = control
        message: MessageKind = "note" if kind == "note" else "bend" if kind == "bend" else "cc"
        behaviour: Behaviour | None = None
        values = self._movements[control].values
        high, low = (self._movements.get((device, "cc", channel, number % 32 + part)) for part in (0, 32))
        if kind == "cc" and number < 64 and high and low and _are_halves(high.values, low.values):
            message, number = "cc14" if high.order < low.order else "cc14-low-first", number % 32
        elif kind == "cc" and is_channel(self.target):
            behaviour = _encoding(values)
            plain = Binding(message="cc", target=self.target)
            if not behaviour and _is_button(values) and plain.acts_as == "fader":
                behaviour = "key" if 0 in values else "toggle"
        elif kind == "cc" and isinstance(press_of(self.target), PlayGesture) and _is_button(values) and 0 in values:
            behaviour = "key"  # it says when it is let go, so it can hold a laugh
        return Binding(message=message, channel=channel, number=number, target=self.target, behaviour=behaviour)


def _is_button(values: list[int]) -> bool:
    return set(values) <= {0, 127} and 127 in values


def _are_halves(high: list[int], low: list[int]) -> bool:
    """A nanoKONTROL2's fader and solo button have such a pair of numbers too, but the button sends far less."""
    return len(low) >= max(0.8 * len(high), 3) and len(set(low)) > 2


def _encoding(values: list[int]) -> Behaviour | None:
    """An encoder repeats small steps. Turned one way only, it is taken to have been turned up."""
    seen = set(values)
    if not seen <= _ENCODER_VALUES or sum(a == b for a, b in pairwise(values)) < max(2, len(values) / 4):
        return None
    if any(value > 120 for value in seen):
        return "twos-complement"
    if min(seen) > 56:
        return "offset"
    return "sign-magnitude" if max(seen) > 64 else "twos-complement"
