"""Turns one device's MIDI messages into events, by its profile."""

import mido

from emoticon_app.channels.events import Action, Contribute, Emit, MoveFader
from emoticon_app.channels.names import INDEX, LOWEST
from emoticon_app.inputs.profiles import Profile


class Controller:
    def __init__(self, name: str, profile: Profile, emit: Emit) -> None:
        self._name, self._emit = name, emit
        self._targets: dict[tuple[str, int], str] = {
            (row.message, number): target
            for row in profile.controls
            for number, target in zip(row.numbers, row.targets, strict=True)
        }
        self._held: dict[str, float] = {}

    def receive(self, message: mido.Message) -> None:
        if message.type == "control_change":
            kind, number, value = "cc", message.control, message.value
        elif message.type in ("note_on", "note_off"):
            kind, number, value = "note", message.note, message.velocity * (message.type == "note_on")
        else:
            return
        if (target := self._targets.get((kind, number))) is None:
            return
        if target not in INDEX:
            if value:
                self._emit(Action(target))  # type: ignore[arg-type]
        elif kind == "note":
            self._held[target] = value / 127
            self._emit(Contribute(self._name, dict(self._held), eased=True))
        else:
            lowest = float(LOWEST[INDEX[target]])
            self._emit(MoveFader(f"{self._name} {number}", target, lowest + (1 - lowest) * value / 127))

    def release(self) -> None:
        self._held.clear()
        self._emit(Contribute(self._name, {}, eased=True))
