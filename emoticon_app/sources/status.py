"""What a source, or the lack of one, has to tell the user."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DeviceStatus:
    kind: str  # its source's
    name: str
    working: bool
    profile: str | None = None
    problem: str | None = None
    cure: str | None = None
    ignored: bool = False  # by the user's choice, so it is no fault


@dataclass(frozen=True)
class Traffic:
    name: str
    count: int
    last: str
    dropped: int = 0
