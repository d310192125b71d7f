"""What the engine and its owner say to each other, besides events and snapshots."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from emoticon_app.facs.recipe import Recipe
from emoticon_app.inputs.status import DeviceStatus
from emoticon_app.takes.take import Layer


@dataclass(frozen=True)
class LoadTake:
    """The curves come as a file to map, so that no large message stalls a tick."""

    curves: Path | None
    channels: tuple[str, ...] = ()


@dataclass(frozen=True)
class UseRecipe:
    recipe: Recipe


@dataclass(frozen=True)
class Quit:
    pass


@dataclass(frozen=True)
class RecordingStarted:
    recipe: Recipe
    journal: Path


@dataclass(frozen=True)
class Recorded:
    stretch: Layer


@dataclass(frozen=True)
class RecordingEnded:
    pass


@dataclass(frozen=True)
class DevicesChanged:
    statuses: tuple[DeviceStatus, ...]


@dataclass(frozen=True)
class Alarm:
    text: str


Command: TypeAlias = LoadTake | UseRecipe | Quit
Notice: TypeAlias = RecordingStarted | Recorded | RecordingEnded | DevicesChanged | Alarm
Notify: TypeAlias = Callable[[Notice], None]
