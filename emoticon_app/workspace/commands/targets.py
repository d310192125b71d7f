"""What a control can be taught to play, by group and in plain words."""

from collections.abc import Callable
from typing import NamedTuple

from emoticon_app.channels.events import STAGE_PARTS
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.channels.table import TABLE
from emoticon_app.channels.targets import ARM, CUE_ID, GESTURE
from emoticon_app.workspace.commands.table import COMMANDS
from emoticon_app.workspace.workspace import Workspace

Offer = Callable[[Workspace], dict[str, str]]  # targets, to their words
_CUE_ACTIONS = ("go", "standby.next", "standby.previous", "cue.next", "cue.previous", "cue.top", "panic", "random")
_TRANSPORT = ("play", "stop", "record", "overdub", "rewind", "forward", "loop", "keep")
_KEYS = {
    "sustain": "Hold the keys, as a pedal does",
    "latch": "Latch the keys: one strike holds, the next lets go",
    "refine": "Adjust the keys that are down, as a wheel does",
}


class Target(NamedTuple):
    group: str
    words: str
    name: str

    def matches(self, search: str) -> bool:
        text = " ".join(self).casefold()
        return all(word in text for word in search.casefold().split())


def _channels(*groups: str) -> Offer:
    """Of all groups, if none is named."""
    playable = (each for each in TABLE if not each.generated_by)
    offered = {each.name: each.title for each in playable if each.group in groups or not groups}
    return lambda _: offered


def _commands(*names: str) -> Offer:
    """All that a control may run, if none is named."""
    offered = {each.target: each.plain_title for name in names or COMMANDS if (each := COMMANDS[name]).target}
    return lambda _: offered


def _gestures(workspace: Workspace) -> dict[str, str]:
    return {GESTURE + name: each.title or name for name, each in workspace.engine.setup.gestures.items()}


def _cues(workspace: Workspace) -> dict[str, str]:
    cues = enumerate(workspace.show.now.cues, 1)
    return {CUE_ID + cue.id: f"Cue {cue.number or place}: {cue.name}" for place, cue in cues}


def _staging(workspace: Workspace) -> dict[str, str]:
    stage = workspace.show.now.stage
    return {
        f"{part}.{key}": f"{part.capitalize()}: {name}"
        for part in STAGE_PARTS
        for key, name in stage.names(part).items()
    }


# In the order shown. A target belongs to the first group that offers it, so the last two take what is left.
GROUPS: list[tuple[str, Offer]] = [
    ("Feelings", _channels("Emotion", "Circumplex")),
    ("Eyes, head and body", _channels("Eyes and head", "Body")),
    ("Gestures", _gestures),
    ("Cues", _commands(*_CUE_ACTIONS)),
    ("Cues", _cues),
    ("Staging", _commands("blackout", "blackout.on", "blackout.off")),
    ("Staging", _staging),
    ("Transport", _commands(*_TRANSPORT)),
    ("Transport", lambda _: {ARM + name: f"Arm {name} for an overdub" for name in EMOTIONS}),
    ("Mixer", _channels("Mixer")),
    ("Manner", _channels("Manner")),
    ("Tracker", _channels("Tracker")),
    ("Tracker", _commands("calibrate.neutral", "calibrate.range")),
    ("Mouth and voice", _channels("Speech", "Accents")),
    ("Single muscles", _channels("Action unit")),
    ("Keyboard", lambda _: _KEYS),
    ("Commands", _commands()),
    ("Other channels", _channels()),
]


def offered_targets(workspace: Workspace) -> list[Target]:
    targets: dict[str, Target] = {}
    for group, offer in GROUPS:
        for name, words in offer(workspace).items():
            targets.setdefault(name, Target(group, words, name))
    return list(targets.values())
