"""What a control or an OSC address can play: a channel, or something that a button does."""

import re
from typing import get_args

from emoticon_app.channels.events import Action, ActionName, Arm, Event, FireCue
from emoticon_app.channels.names import CHANNELS, INDEX
from emoticon_app.errors import suggestion

ACTIONS: tuple[ActionName, ...] = get_args(ActionName)
# These act on the keys of the device that sends them.
KEYBOARD_TARGETS = ("sustain", "latch", "refine")


def press_of(target: str) -> Event | None:
    """What pressing a button with this target does, unless the target is of another kind."""
    if target in ACTIONS:
        return Action(target)
    if match := re.fullmatch(r"cue\.([1-9][0-9]{0,3})", target):
        return FireCue(int(match[1]))
    if target.startswith("arm.") and target[4:] in INDEX:
        return Arm(target[4:])
    return None


def check_target(target: str) -> str:
    target = target.strip().lower()
    if not (target in INDEX or target in KEYBOARD_TARGETS or press_of(target)):
        known = (*CHANNELS, *ACTIONS, *KEYBOARD_TARGETS)
        raise ValueError(f"{target!r} is neither a channel nor an action{suggestion(target, known)}")
    return target
