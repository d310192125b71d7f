"""A controller plays the lead or the partner through the same bindings."""

from dataclasses import replace

from emoticon_app.channels.events import Arm, Contribute, Event, MoveFader, Nudge, PlayGesture, Refine, SetDesk, Toggle
from emoticon_app.channels.names import PARTNER
from emoticon_app.channels.table import is_channel
from emoticon_app.channels.targets import GESTURE


def partners_target(target: str) -> str:
    """Actions, cues and what is the partner's already stay as they are."""
    if target.startswith("arm."):
        return "arm." + partners_target(target[4:])
    return PARTNER + target if is_channel(PARTNER + target) or target.startswith(GESTURE) else target


def for_partner(event: Event) -> Event:
    if isinstance(event, SetDesk | MoveFader | Nudge | Toggle | Arm):
        return replace(event, channel=partners_target(event.channel))
    if isinstance(event, Contribute | Refine):
        values = {partners_target(channel): value for channel, value in event.values.items()}
        # A parked pad stays with its character; a held key goes over with the hand.
        source = PARTNER + event.source if isinstance(event, Contribute) and event.parked else event.source
        return replace(event, source=source, values=values)
    return replace(event, partner=True) if isinstance(event, PlayGesture) else event
