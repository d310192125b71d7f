"""Show mode's lock, for what a device or OSC asks of the engine without passing through the workspace."""

from collections.abc import Collection

from emoticon_app.channels.events import Action, Arm, Event, Seek


def unlocked(events: list[Event], only_actions: Collection[str] | None) -> list[Event]:
    if only_actions is None:
        return events
    return [
        event
        for event in events
        if (event.name in only_actions if isinstance(event, Action) else not isinstance(event, Seek | Arm))
    ]
