"""Where a source puts its events. They leave routed to the character that their device plays."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from emoticon_app.channels.events import Contribute, Event, MoveFader, PlayGesture, ReleaseGesture
from emoticon_app.channels.routing import for_partner, partners_target

Plays = Literal["either", "lead", "partner"]  # `either` goes with the switch


class Outlet:
    def __init__(self, notify: Callable[[Any], None] = lambda _: None) -> None:
        self.notify = notify  # for notices that are the window's, not the engine's
        self.on_partner = False
        self._events: list[Event] = []
        self._releases: dict[str, Event] = {}

    def emit(self, event: Event, plays: Plays = "lead") -> None:
        if isinstance(event, MoveFader) and plays == "either":
            event = replace(event, switches=partners_target(event.channel) != event.channel)
        if self.plays_partner(plays):
            event = for_partner(event)
        if isinstance(event, Contribute):
            if event.values:
                self._releases[event.source] = replace(event, values={})
            else:
                self._releases.pop(event.source, None)
        elif isinstance(event, PlayGesture) and event.holder:
            self._releases[event.holder] = ReleaseGesture(event.holder)
        elif isinstance(event, ReleaseGesture):
            self._releases.pop(event.holder, None)
        self._events.append(event)

    def plays_partner(self, plays: Plays) -> bool:
        return self.on_partner if plays == "either" else plays == "partner"

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def releases(self) -> list[Event]:
        """The events that let go of all that is held, without asking a source that may be broken."""
        return list(self._releases.values())
