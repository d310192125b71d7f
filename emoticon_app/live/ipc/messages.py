"""What the engine and the workspace say to each other, besides events and snapshots."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from emoticon_app.channels.events import RunCommand
from emoticon_app.formats.native.journal import Opening
from emoticon_app.inputs.status import DeviceStatus, Learned, Struck, Traffic
from emoticon_app.live.guests import Guest
from emoticon_app.live.ipc.handover import HandedTake
from emoticon_app.live.setup import Setup
from emoticon_app.performance.cues import Need
from emoticon_app.sources.face_source import TrackerState
from emoticon_app.takes.chunks import Chunk
from emoticon_app.takes.take import Clip
from emoticon_app.tracking.follower import Calibrated


@dataclass(frozen=True)
class LoadTake:
    take: HandedTake | None
    edited: bool = False


@dataclass(frozen=True)
class PlayClip:
    """Over live play, from now."""

    clip: Clip


@dataclass(frozen=True)
class Supply:
    """What cues play. None takes it away."""

    need: Need
    ready: HandedTake | Guest | None


@dataclass(frozen=True)
class DismissGuest:
    """The show's own lead comes back."""


@dataclass(frozen=True)
class UseSetup:
    setup: Setup


@dataclass(frozen=True)
class Learn:
    """None cancels."""

    target: str | None


@dataclass(frozen=True)
class Hidden:
    """Whether every window is out of sight."""

    on: bool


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
    chunk: Chunk


@dataclass(frozen=True)
class RecordingEnded:
    goes_on: bool = False  # with the loop's next pass


@dataclass(frozen=True)
class KeptRecent:
    """The last two minutes."""

    opening: Opening
    journal: Path
    chunks: tuple[Chunk, ...]


@dataclass(frozen=True)
class DevicesChanged:
    statuses: tuple[DeviceStatus, ...]


@dataclass(frozen=True)
class TrafficChanged:
    traffic: tuple[Traffic, ...]


@dataclass(frozen=True)
class TrackingChanged:
    states: tuple[TrackerState, ...] = ()
    prompt: str = ""  # what a calibration asks for now


@dataclass(frozen=True)
class Alarm:
    text: str


@dataclass(frozen=True)
class News:
    text: str


Command: TypeAlias = LoadTake | PlayClip | Supply | DismissGuest | UseSetup | Learn | Hidden | Reconnect | Quit
Notice: TypeAlias = (
    RecordingStarted
    | Recorded
    | RecordingEnded
    | KeptRecent
    | DevicesChanged
    | TrafficChanged
    | TrackingChanged
    | Calibrated
    | Learned
    | Struck
    | RunCommand
    | Alarm
    | News
)
Notify: TypeAlias = Callable[[Notice], None]
