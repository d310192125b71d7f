"""What an input can say. Nothing else crosses from a device or a widget into the performance."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True)
class SetDesk:
    """Writes a desk value outright, as the on-screen mixer does."""

    channel: str
    value: float


@dataclass(frozen=True)
class MoveFader:
    """A physical control moved. It writes the desk under soft takeover."""

    control: str
    channel: str
    value: float


@dataclass(frozen=True)
class Contribute:
    """Replaces what one source adds to the desk; no values is a release.

    An `eased` source, such as a key, arrives and leaves at each emotion's natural pace.
    """

    source: str
    values: Mapping[str, float]
    eased: bool = False


ActionName = Literal["play", "stop", "record", "rewind", "panic"]


@dataclass(frozen=True)
class Action:
    name: ActionName


@dataclass(frozen=True)
class Seek:
    tick: int


Event: TypeAlias = SetDesk | MoveFader | Contribute | Action | Seek
Emit: TypeAlias = Callable[[Event], None]
