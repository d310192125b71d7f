"""What a user has taught EmotiCon about their devices."""

from collections.abc import Collection
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from emoticon_app.channels.fields import ChannelName
from emoticon_app.inputs.bindings import Binding, Byte
from emoticon_app.inputs.profiles import Profile
from emoticon_app.sources.outlet import Plays as Plays
from emoticon_app.tables import Table

Axis = Literal["x", "y", "z", "roll", "pitch", "yaw"]


class DeviceSettings(Table):
    profile: str | None = None  # None: by the port's name
    ignored: bool = False  # its ports stay closed, so that another program can have them
    plays: Plays = "either"
    bindings: Annotated[tuple[Binding, ...], Field(max_length=2000)] = ()
    velocities: tuple[Byte, Byte, Byte] | None = None  # this player's soft, medium and hard
    dead_zone: Annotated[float, Field(ge=0, le=0.9)] | None = None  # of a gamepad's sticks; None: the usual

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if self.velocities and not 0 < self.velocities[0] < self.velocities[1] < self.velocities[2]:
            raise ValueError("velocities: soft, medium and hard must rise")
        return self

    def over(self, profile: Profile, cue_targets: Collection[str] = ()) -> list[Binding]:
        """The profile's bindings, but for the controls that the user has bound."""
        built_in = profile.bindings_with(cue_targets)
        kept = [each for each in built_in if not any(map(each.shares_control_with, self.bindings))]
        return [*kept, *self.bindings]


@cache
def _untaught() -> DeviceSettings:
    return DeviceSettings()


class AxisBinding(Table):
    channel: ChannelName
    invert: bool = False


def _default_axes() -> dict[Axis, AxisBinding]:
    """Pushing steers the feeling; turning and tilting the cap turns and tilts the head."""
    return {
        "x": AxisBinding(channel="valence"),
        "y": AxisBinding(channel="arousal"),
        "yaw": AxisBinding(channel="head.yaw"),
        "roll": AxisBinding(channel="head.pitch", invert=True),
        "pitch": AxisBinding(channel="head.roll"),
    }


class PuckSettings(Table):
    dead_zone: Annotated[float, Field(ge=0, le=0.9)] = 0.06
    curve: Annotated[float, Field(ge=0.1, le=10)] = 1.0
    axes: dict[Axis, AxisBinding] = Field(default_factory=_default_axes)
    plays: Plays = "either"
    hold_button: Annotated[int, Field(ge=0, le=32)] = 1  # from 1; 0 for none


class Controls(Table):
    takeover: bool = True
    devices: dict[str, DeviceSettings] = Field(default_factory=dict)  # by port name, without its changing numbers
    puck: PuckSettings = Field(default_factory=PuckSettings)

    def of(self, device: str) -> DeviceSettings:
        return self.devices.get(device) or _untaught()

    def with_device(self, device: str, **changes: Any) -> Self:
        return self.changed(devices=self.devices | {device: self.of(device).changed(**changes)})

    def with_binding(self, device: str, binding: Binding) -> Self:
        others = [each for each in self.of(device).bindings if not each.shares_control_with(binding)]
        return self.with_device(device, bindings=(*others, binding))

    def without_target(self, target: str) -> Self:
        devices = {
            name: each.changed(bindings=[binding for binding in each.bindings if binding.target != target])
            for name, each in self.devices.items()
        }
        return self.changed(devices=devices)
