"""What an input can say. Nothing else crosses from a device or a widget into the performance."""

from collections.abc import Callable, Collection, Mapping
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


@dataclass(frozen=True)
class Action:
    """One of `actions.ACTIONS`."""

    name: str


@dataclass(frozen=True)
class RunCommand:
    """A command of the workspace, asked for by a control or by OSC."""

    name: str


@dataclass(frozen=True)
class FireCue:
    """By name, by number, or by id."""

    cue: str | float
    by_id: bool = False


@dataclass(frozen=True)
class StandBy:
    """Makes a cue the next, without firing it."""

    cue: str | float
    by_id: bool = False


@dataclass(frozen=True)
class RefusedGo:
    """A key was struck too soon after the last GO, however late the news of it comes."""


@dataclass(frozen=True)
class PlayGesture:
    """With a `holder`, a gesture that can go on does so until that holder lets go."""

    name: str
    gain: float = 1.0
    holder: str = ""
    partner: bool = False


@dataclass(frozen=True)
class ReleaseGesture:
    holder: str


StagePart: TypeAlias = Literal["shot", "light", "backdrop"]
STAGE_PARTS: tuple[StagePart, ...] = ("shot", "light", "backdrop")


@dataclass(frozen=True)
class Restage:
    """Goes to a shot, a lighting mood or a backdrop, by id or by name. Without `seconds`, in the show's own time."""

    part: StagePart
    name: str
    seconds: float | None = None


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
class Tweak:
    """A pose that is not keyed yet. It stands in for the take's own values while the take is paused on this tick."""

    tick: int
    values: Mapping[str, float]


@dataclass(frozen=True)
class Plan:
    """How the transport records and loops."""

    span: tuple[int, int] | None = None
    punch: bool = False
    count_in: int = 0  # ticks
    speed: float = 1.0
    exact_pause: bool = False  # a pause shows the frame as it will be exported, with no life going on


HandEvent: TypeAlias = SetDesk | MoveFader | Nudge | Toggle | Contribute | Refine
GestureEvent: TypeAlias = PlayGesture | ReleaseGesture
Event: TypeAlias = (
    HandEvent
    | Action
    | RunCommand
    | FireCue
    | StandBy
    | RefusedGo
    | GestureEvent
    | WearVariant
    | Seek
    | Arm
    | Tweak
    | Plan
    | Restage
)
Emit: TypeAlias = Callable[[Event], None]
# Made once, since a union that is spelled in a call is built on every call.
_OF_ONE_CHANNEL, _OF_MANY_CHANNELS = (MoveFader, SetDesk, Nudge, Toggle, Arm), (Contribute, Refine)


def channels_in(event: Event) -> Collection[str]:
    if isinstance(event, _OF_ONE_CHANNEL):
        return (event.channel,)
    return event.values.keys() if isinstance(event, _OF_MANY_CHANNELS) else ()
