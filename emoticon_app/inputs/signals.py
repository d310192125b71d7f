"""MIDI messages in the one shape that bindings, keys and learning need."""

from typing import NamedTuple

import mido


class Signal(NamedTuple):
    kind: str  # cc, note, bend or pressure; from a gamepad, button or axis
    channel: int  # from 1
    number: int  # -1 for pressure on every key
    value: int

    def __str__(self) -> str:
        number = "" if self.kind == "bend" or self.number < 0 else f" {self.number}"
        return f"{self.kind}{number}, ch {self.channel}: {self.value}"


def signal_of(message: mido.Message) -> Signal | None:
    match message.type:
        case "control_change":
            return Signal("cc", message.channel + 1, message.control, message.value)
        case "note_on" | "note_off":
            return Signal("note", message.channel + 1, message.note, message.velocity * (message.type == "note_on"))
        case "pitchwheel":
            return Signal("bend", message.channel + 1, 0, message.pitch + 8192)
        case "aftertouch" | "polytouch":
            return Signal("pressure", message.channel + 1, getattr(message, "note", -1), message.value)
    return None
