"""The channel table. Masks, menus, OSC and the reference page derive from it, so a new channel is one row here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from emoticon_app.channels import names, tracked
from emoticon_app.channels.hold import HOLD_TITLES
from emoticon_app.channels.names import PARTNER, SHAPE, own_name
from emoticon_app.errors import EmoticonError, suggestion

LONGEST_SHAPE_NAME = 100


@dataclass(frozen=True)
class Channel:
    name: str
    title: str
    group: str
    lowest: float = 0.0  # the highest is always 1
    rest: float = 0.0
    # Two such poles bring a jump to 90% in 50 ms, which leaves time for MIDI transport and a tick's wait.
    smoothing: float = 0.014
    switch: bool = False
    cued: bool = True  # a cue returns it to rest unless it names it
    posed: bool = True  # a new cue or pose key takes it from the face
    cleared: bool = True  # panic returns it to rest
    overdubbed: bool = True  # otherwise an overdub records it only when armed, since the take has its own
    generated_by: str = ""  # the channel that has EmotiCon play this one

    @property
    def floor(self) -> float:
        """A note can take an action unit below 0, where it takes away from what the feelings do."""
        return -1.0 if self.group == "Action unit" else self.lowest


def _rows(kind: Channel, channels: Iterable[str]) -> list[Channel]:
    """`{}` in the title is the channel's own part of its name."""
    return [replace(kind, name=name, title=kind.title.format(name.split(".", 1)[-1])) for name in channels]


def _manner(name: str, title: str, rest: float = 0.0, *, switch: bool = False) -> Channel:
    """How the character carries itself from one feeling to the next."""
    kept = {"cued": False, "posed": False, "cleared": False, "overdubbed": False}
    return Channel(name, title, "Manner", rest=rest, switch=switch, **kept)  # type: ignore[arg-type]


def _tracker(name: str, title: str, rest: float = 1.0) -> Channel:
    # Slow enough for a button to hand the face over without a jump.
    return replace(_manner(name, title, rest), group="Tracker", smoothing=0.06)


def _generated(title: str, by: str, lowest: float = -1.0) -> Channel:
    return Channel("", title, "Generated", lowest, cued=False, posed=False, overdubbed=False, generated_by=by)


TABLE = (
    *(Channel(name, name.capitalize(), "Emotion") for name in names.EMOTIONS),
    Channel("valence", "Unpleasant to pleasant", "Circumplex", -1),
    Channel("arousal", "Sleepy to aroused", "Circumplex", -1),
    Channel("master", "Scales every emotion", "Mixer", rest=1, cued=False, posed=False),
    Channel("fuse", "From the sum of two emotions to their word's own face", "Mixer"),
    Channel("tears", "Adds to the tears that the feeling brings", "Body", -1),
    Channel("blush", "Adds to the blush that the feeling brings; below 0, pallor", "Body", -1),
    Channel("shoulders", "Slumped to raised", "Body", -1),
    Channel("blink", "Closes the eyes", "Eyes and head"),
    Channel("jaw", "Opens the mouth", "Speech"),
    Channel("gaze.x", "Eyes to its left, up to 30°", "Eyes and head", -1),
    Channel("gaze.y", "Eyes up, up to 22°", "Eyes and head", -1),
    Channel("head.yaw", "Turns to its left, up to 40°", "Eyes and head", -1),
    Channel("head.pitch", "Looks up, up to 25°", "Eyes and head", -1),
    Channel("head.roll", "Tilts to its left, up to 20°", "Eyes and head", -1),
    _manner("variety", "A fresh variant of an emotion each time"),
    _manner("lock", "Keeps the variants that are worn", switch=True),
    # Slow enough that a head caught in a turn settles back.
    replace(_manner("idle", "Blinks, glances, breath and sway"), smoothing=0.06),
    _manner("posture", "Lets emotions move the head", rest=1, switch=True),
    _manner("look", "Holds the eye line while the head turns", switch=True),
    *_rows(Channel("", "Mutes {}", "Mixer", switch=True, cued=False, posed=False), names.MUTES),
    *_rows(Channel("", "Solos {}", "Mixer", switch=True, cued=False, posed=False), names.SOLOS),
    *(
        Channel(unit + side, title + side.replace(".", ", "), "Action unit")
        for unit, title in names.UNIT_TITLES.items()
        for side in ("", ".left", ".right")
    ),
    *_rows(Channel("", "The mouth's shape for {}", "Speech", posed=False), names.VISEMES),
    *_rows(Channel("", "The voice's accent: {}", "Accents", -1, cued=False, posed=False), names.ACCENTS),
    *_rows(_generated("Idle {}", "idle", lowest=0), ["life.blink"]),
    *_rows(_generated("Idle {}", "idle"), [name for name in names.LIFE if name != "life.blink"]),
    *(replace(_generated(title, "idle"), name=name) for name, title in HOLD_TITLES.items()),
    *_rows(_generated("Variant of {}", "variety"), names.VARIANTS),
    _tracker(tracked.TRACKER, "How much of the tracked face shows"),
    *(
        _tracker(name, f"The tracker's share of the {region}")
        for name, region in zip(tracked.REGION_SHARES, tracked.TRACKER_REGIONS, strict=True)
    ),
    _tracker(tracked.TRACKER_FEELING, "Plays the feeling that the tracked face shows: as it is at 0.5", rest=0),
    *(
        replace(_generated(f"Tracked {part}", tracked.TRACKER, -(part in names.HEAD)), name=name)
        for name in tracked.TRACKED
        for part in [name.partition(".")[2]]
    ),
)
# Stands for every `shape.NAME`.
SHAPE_CHANNEL = Channel(SHAPE + "NAME", "Adds to, or takes from, one shape of the rig", "Shape", -1)

_BY_NAME = {each.name: each for each in TABLE}
_SPELLINGS = {name.lower(): name for name in _BY_NAME}
_ORDER = {name: place for place, name in enumerate(_BY_NAME)}
_ARKIT = {name.lower(): name for name in names.ARKIT_SHAPES}
_SHAPE_NAME = re.compile(rf"[^\x00-\x1f\ud800-\udfff]{{1,{LONGEST_SHAPE_NAME}}}")


@lru_cache(4096)
def spelled(name: str) -> str | None:
    """The channel's name as EmotiCon spells it, or None. Only a shape's own name keeps its letter case."""
    own = own_name(name.lower())
    prefix = PARTNER * name.lower().startswith(PARTNER)
    if own in _SPELLINGS:
        return prefix + _SPELLINGS[own]
    shape = name[len(prefix) + len(SHAPE) :].strip()
    if own.startswith(SHAPE) and _SHAPE_NAME.fullmatch(shape):
        return prefix + SHAPE + _ARKIT.get(shape.lower(), shape)
    return None


def is_channel(name: str) -> bool:
    return spelled(name) == name


def channel_of(name: str) -> Channel:
    """For a name that has been checked, of either character."""
    own = own_name(name)
    return SHAPE_CHANNEL if own.startswith(SHAPE) else _BY_NAME[own]


def table_names() -> list[str]:
    return [prefix + name for prefix in ("", PARTNER) for name in _BY_NAME]


def in_order(channels: Iterable[str]) -> tuple[str, ...]:
    """The lead's as in the table, then its shapes, then the partner's."""
    return tuple(
        sorted(channels, key=lambda name: (name.startswith(PARTNER), _ORDER.get(own_name(name), len(_ORDER)), name))
    )


def check_channel(name: str) -> str:
    if not isinstance(name, str) or (found := spelled(name)) is None:
        raise EmoticonError(f"no channel is called {name!r}{suggestion(str(name), table_names())}")
    return found


def check_value(name: str, value: object) -> float:
    lowest = channel_of(check_channel(name)).lowest
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise EmoticonError(f"{name} needs a number, not {value!r}") from None
    if not lowest <= number <= 1:
        raise EmoticonError(f"{name} is {number:g}, outside its range of {lowest:g} to 1")
    return number
