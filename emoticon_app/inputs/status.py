"""What a device, or the lack of one, has to tell the user."""

from dataclasses import dataclass

from emoticon_app.inputs.bindings import Binding
from emoticon_app.sources.status import DeviceStatus, Traffic

__all__ = ["DeviceStatus", "Learned", "Struck", "Traffic"]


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
