"""What the engine and its owner say to each other, besides events and snapshots."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from emoticon_app.formats.journal import Opening
from emoticon_app.inputs.status import DeviceStatus, Learned, Struck, Traffic
from emoticon_app.live.handover import HandedTake
from emoticon_app.live.setup import Setup
from emoticon_app.takes.stretch import Stretch


@dataclass(frozen=True)
class LoadTake:
    take: HandedTake | None
    edited: bool = False


@dataclass(frozen=True)
class UseSetup:
    setup: Setup


@dataclass(frozen=True)
class Learn:
    """None cancels."""

    target: str | None


@dataclass(frozen=True)
class Reconnect:
    pass


@dataclass(frozen=True)
class Quit:
    pass


@dataclass(frozen=True)
class RecordingStarted:
    opening: Opening
    journal: Path


@dataclass(frozen=True)
class Recorded:
    stretch: Stretch


@dataclass(frozen=True)
class RecordingEnded:
    goes_on: bool = False  # with the loop's next pass


@dataclass(frozen=True)
class Caught:
    """The last two minutes."""

    opening: Opening
    journal: Path
    stretches: tuple[Stretch, ...]


@dataclass(frozen=True)
class DevicesChanged:
    statuses: tuple[DeviceStatus, ...]


@dataclass(frozen=True)
class TrafficChanged:
    traffic: tuple[Traffic, ...]


@dataclass(frozen=True)
class Alarm:
    text: str


@dataclass(frozen=True)
class News:
    text: str


Command: TypeAlias = LoadTake | UseSetup | Learn | Reconnect | Quit
Notice: TypeAlias = (
    RecordingStarted
    | Recorded
    | RecordingEnded
    | Caught
    | DevicesChanged
    | TrafficChanged
    | Learned
    | Struck
    | Alarm
    | News
)
Notify: TypeAlias = Callable[[Notice], None]
