"""What a device, or the lack of one, has to tell the user."""

from dataclasses import dataclass
from typing import Literal

from emoticon_app.inputs.bindings import Binding


@dataclass(frozen=True)
class DeviceStatus:
    kind: Literal["midi", "spacemouse"]
    name: str
    working: bool
    profile: str | None = None
    problem: str | None = None
    cure: str | None = None


@dataclass(frozen=True)
class Traffic:
    name: str
    count: int
    last: str
    dropped: int = 0


@dataclass(frozen=True)
class Learned:
    """Without a binding, nothing moved in time."""

    target: str
    device: str = ""
    binding: Binding | None = None


@dataclass(frozen=True)
class Struck:
    """A key went down; calibration listens for these."""

    device: str
    velocity: int
