"""A performance without a window."""

import signal
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from emoticon_app.channels.events import Action, Event
from emoticon_app.errors import EmoticonError
from emoticon_app.files import unused_name
from emoticon_app.live.loop import run
from emoticon_app.live.messages import Command, Notice, Quit
from emoticon_app.live.setup import Setup
from emoticon_app.live.shelf import Shelf


def perform(setup: Setup, record_to: Path | None, ticks: int | None, tell: Callable[[Notice], None]) -> None:
    """Ends after `ticks`, or on Ctrl-C or a request to terminate, and then saves."""
    shelf, ending, done = Shelf(), threading.Event(), 0
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: ending.set())

    def inbox() -> Iterator[Event | Command]:
        nonlocal done
        if done == 0 and record_to:
            yield Action("record")
        elif ending.is_set() or (ticks is not None and done > ticks):
            yield Quit()
        done += 1

    def notify(notice: Notice) -> None:
        shelf.hear(notice)
        tell(notice)

    run(setup, inbox, notify, lambda _: None)
    # A controller's Record button may have made further takes.
    for number, entry in enumerate(shelf.entries if record_to else (), 1):
        assert record_to
        try:
            entry.save(record_to if number == 1 else unused_name(record_to))
        except EmoticonError as error:
            raise EmoticonError(f"{error}; `emoticon recover` gets the recording back") from error
