"""What a control or an OSC address can play: a channel, or something that a button does."""

import re

from emoticon_app.channels.actions import ACTIONS
from emoticon_app.channels.events import STAGE_PARTS, Action, Arm, Event, FireCue, PlayGesture, Restage, RunCommand
from emoticon_app.channels.names import own_name
from emoticon_app.channels.table import spelled, table_names
from emoticon_app.errors import suggestion

# These act on the keys of the device that sends them.
KEYBOARD_TARGETS = ("sustain", "latch", "refine")
ARM, COMMAND, CUE_ID, GESTURE = "arm.", "command.", "cue.id.", "gesture."
GESTURE_NAME = re.compile(r"[\w-]{1,40}")


def spelled_target(target: str) -> str:
    target = target.strip()
    if target.lower().startswith(ARM) and (channel := spelled(target[len(ARM) :])):
        return ARM + channel
    return spelled(target) or target.lower()


def press_of(target: str) -> Event | None:
    """What pressing a button with this target does, unless the target is of another kind."""
    if target in ACTIONS:
        return Action(target)
    if match := re.fullmatch(r"cue\.([1-9][0-9]{0,3})", target):
        return FireCue(int(match[1]))
    if re.fullmatch(r"cue\.id\.[0-9a-z]{1,32}", target):
        return FireCue(target.removeprefix(CUE_ID), by_id=True)
    if re.fullmatch(r"command\.[a-z.-]{1,40}", target):
        return RunCommand(target.removeprefix(COMMAND))
    if (own := own_name(target)).startswith(GESTURE) and GESTURE_NAME.fullmatch(name := own.removeprefix(GESTURE)):
        return PlayGesture(name, partner=own != target)
    if target.startswith(ARM) and (channel := spelled(target.removeprefix(ARM))):
        return Arm(channel)
    for part in STAGE_PARTS:
        if match := re.fullmatch(part + r"\.([\w .-]{1,40})", target):
            return Restage(part, match[1])
    return None


def check_target(target: str) -> str:
    target = spelled_target(target)
    if not (spelled(target) or target in KEYBOARD_TARGETS or press_of(target)):
        known = (*table_names(), *ACTIONS, *KEYBOARD_TARGETS)
        raise ValueError(f"{target!r} is neither a channel nor an action{suggestion(target, known)}")
    return target
