"""MIDI messages in the one shape that bindings, keys and learning need."""

from collections.abc import Sequence
from typing import NamedTuple


class Signal(NamedTuple):
    kind: str  # cc, note, bend or pressure; from a gamepad, button or axis
    channel: int  # from 1
    number: int  # -1 for pressure on every key
    value: int

    def __str__(self) -> str:
        number = "" if self.kind == "bend" or self.number < 0 else f" {self.number}"
        return f"{self.kind}{number}, ch {self.channel}: {self.value}"


def signal_of(message: Sequence[int]) -> Signal | None:
    """None for other kinds, and for a torn message. From the bytes, since a mixer sends thousands a second."""
    if not message or max(message[1:], default=128) > 127:
        return None
    kind, channel = divmod(message[0], 16)
    match (kind, *message[1:]):
        case (0xB, control, value):
            return Signal("cc", channel + 1, control, value)
        case (0x8 | 0x9, note, velocity):
            return Signal("note", channel + 1, note, velocity * (kind == 0x9))
        case (0xE, low, high):
            return Signal("bend", channel + 1, 0, 128 * high + low)
        case (0xA, note, pressure):
            return Signal("pressure", channel + 1, note, pressure)
        case (0xD, pressure):
            return Signal("pressure", channel + 1, -1, pressure)
    return None
