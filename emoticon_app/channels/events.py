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
    switches: bool = False  # it goes over to the other character with the `switch` action


@dataclass(frozen=True)
class Nudge:
    """An endless encoder turned. The value stays between `low` and `high`."""

    channel: str
    by: float
    low: float = -1.0
    high: float = 1.0


@dataclass(frozen=True)
class Toggle:
    channel: str
    off: float = 0.0
    on: float = 1.0


@dataclass(frozen=True)
class Contribute:
    """Replaces what one source adds to the desk; no values is a release.

    An `eased` source, such as a key, arrives and leaves at each emotion's natural pace. A `parked` one, such as
    the flower, stays where it was left, so a cue clears it.
    """

    source: str
    values: Mapping[str, float]
    eased: bool = False
    parked: bool = False


@dataclass(frozen=True)
class Refine:
    """Changes an eased source's values without a new onset, as aftertouch does."""

    source: str
    values: Mapping[str, float]


ActionName = Literal[
    "play", "stop", "record", "overdub", "rewind", "forward", "loop", "keep",
    "panic", "random", "cue.next", "cue.previous", "reroll", "switch",
]  # fmt: skip


@dataclass(frozen=True)
class Action:
    name: ActionName


@dataclass(frozen=True)
class FireCue:
    """By name, or by number from 1."""

    cue: str | int


@dataclass(frozen=True)
class WearVariant:
    emotion: str
    variant: tuple[float, ...]
    partner: bool = False


@dataclass(frozen=True)
class Seek:
    tick: int


@dataclass(frozen=True)
class Arm:
    """On an armed channel the hand replaces the take. None toggles."""

    channel: str
    armed: bool | None = None


@dataclass(frozen=True)
class Plan:
    """How the transport records and loops."""

    span: tuple[int, int] | None = None
    punch: bool = False
    count_in: int = 0  # ticks
    speed: float = 1.0


HandEvent: TypeAlias = SetDesk | MoveFader | Nudge | Toggle | Contribute | Refine
Event: TypeAlias = HandEvent | Action | FireCue | WearVariant | Seek | Arm | Plan
Emit: TypeAlias = Callable[[Event], None]
