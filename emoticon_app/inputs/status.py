"""What a device, or the lack of one, has to tell the user."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class DeviceStatus:
    kind: Literal["midi", "spacemouse"]
    name: str
    working: bool
    profile: str | None = None
    problem: str | None = None
    cure: str | None = None
