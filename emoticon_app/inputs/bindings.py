"""A binding: one control of a device, what it plays, and how."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from emoticon_app.channels.table import channel_of, is_channel
from emoticon_app.channels.targets import check_target
from emoticon_app.inputs.gamepad_names import CONTROL_NAMES
from emoticon_app.tables import Table

MidiKind = Literal["cc", "cc14", "cc14-low-first", "bend", "note"]
MessageKind = Literal[MidiKind, "axis", "button"]
Behaviour = Literal["fader", "key", "toggle", "switch", "twos-complement", "offset", "sign-magnitude"]
ENCODERS: tuple[Behaviour, ...] = ("twos-complement", "offset", "sign-magnitude")

Byte = Annotated[int, Field(ge=0, le=127)]
MidiChannel = Annotated[int, Field(ge=1, le=16)]
Target = Annotated[str, AfterValidator(check_target)]
HexBytes = Annotated[str, Field(pattern=r"^[89A-Fa-f][0-9A-Fa-f]( ([0-9A-Fa-f]{2}|nn|vv)){0,200}$")]


class Light(Table):
    """What shows a control's state on the device. In `send`, nn is the number and vv the value."""

    send: HexBytes | None = None  # None: the control's own message
    values: tuple[Byte, Byte] = (0, 127)
    number: Byte | None = None  # None: the control's own; in a row of controls, the first of a run


class Playing(Table):
    """What a binding and a profile's row of controls share."""

    message: MessageKind
    channel: MidiChannel | None = None  # None: any
    behaviour: Behaviour | None = None  # None: what suits the message and the target
    low: Annotated[float, Field(ge=-1, le=1)] | None = None
    high: Annotated[float, Field(ge=-1, le=1)] = 1.0
    invert: bool = False
    curve: Annotated[float, Field(ge=0.1, le=10)] = 1.0
    light: Light | None = None
    motor: bool = False  # it follows what it is sent, so it needs no soft takeover
    touch: Byte | None = None  # the note of its touch sensor; in a row of controls, the first of a run


class Binding(Playing):
    number: Byte = 0
    target: Target

    @model_validator(mode="after")
    def _pairs(self) -> Self:
        if self.message.startswith("cc14") and self.number > 31:
            raise ValueError("a 14-bit control's number is that of its high part, from 0 to 31")
        if self.on_gamepad and self.number >= (count := len(CONTROL_NAMES[self.message])):
            raise ValueError(f"a gamepad's {self.message} has a number from 0 to {count - 1}")
        return self

    @property
    def on_gamepad(self) -> bool:
        return self.message in CONTROL_NAMES

    @property
    def acts_as(self) -> Behaviour:
        if self.behaviour:
            return self.behaviour
        switch = is_channel(self.target) and channel_of(self.target).switch
        pressed = self.message in ("note", "button") or (self.message == "axis" and not is_channel(self.target))
        return "toggle" if switch else "key" if pressed else "fader"

    @property
    def title(self) -> str:
        if self.on_gamepad:
            return CONTROL_NAMES[self.message][self.number]
        control = "bend" if self.message == "bend" else f"{self.message} {self.number}"
        return control + (f", ch {self.channel}" if self.channel else "")

    @property
    def ends(self) -> tuple[float, float]:
        lowest = channel_of(self.target).lowest if is_channel(self.target) else 0.0
        return (lowest if self.low is None else max(self.low, lowest)), max(self.high, lowest)

    def value_at(self, share: float) -> float:
        """From the control's position, 0 to 1."""
        low, high = self.ends
        return low + (high - low) * float((1 - share if self.invert else share) ** self.curve)

    def share_at(self, value: float) -> float:
        low, high = self.ends
        share = float(min(max((value - low) / ((high - low) or 1), 0), 1) ** (1 / self.curve))
        return 1 - share if self.invert else share

    def heard_as(self) -> list[tuple[str, int]]:
        """The kinds and numbers of the plain messages that it is made of."""
        if self.message.startswith("cc14"):
            return [("cc", self.number), ("cc", self.number + 32)]
        return [(self.message, 0 if self.message == "bend" else self.number)]

    def shares_control_with(self, other: "Binding") -> bool:
        on_one_channel = self.channel == other.channel or None in (self.channel, other.channel)
        return on_one_channel and not set(self.heard_as()).isdisjoint(other.heard_as())


def encoder_steps(behaviour: Behaviour, value: int) -> int:
    if behaviour == "offset":
        return value - 64
    return value if value < 64 else value - 128 if behaviour == "twos-complement" else 64 - value
