"""A performance without a window."""

import logging
import tempfile
import threading
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

from emoticon_app.channels.events import Action, Event
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.live.cue_media import hand_over, needs_of, problems_of
from emoticon_app.live.cue_staging import staging_problems
from emoticon_app.live.engine.instrument import run
from emoticon_app.live.guests import missing_cast, open_guest
from emoticon_app.live.ipc.messages import Alarm, Command, Notice, Quit, Supply
from emoticon_app.live.ipc.signals import on_request_to_end
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.live.setup import Setup
from emoticon_app.performance.cue_words import title_of
from emoticon_app.saving import keep_a_copy, unused_name
from emoticon_app.workspace.base.history import History
from emoticon_app.workspace.takes.take_list import TakeList

log = logging.getLogger(__name__)


def _make_ready(setup: Setup, folder: Path, ending: threading.Event) -> tuple[list[Supply], list[str]]:
    """What the cues play, and a line for each that will not work."""
    show, supplies = setup.show, []
    wanted, failures = needs_of(show.cues)
    for need in takewhile(lambda _: not ending.is_set(), wanted):
        try:
            if need.kind == "character":
                open_character(need.source)
                supplies.append(Supply(need, open_guest(need.source, show)))
            else:
                supplies.append(Supply(need, hand_over(need, setup.recipe, folder, lambda _: None)))
        except EmoticonError as error:
            failures[need] = str(error)
    problems = staging_problems(show, problems_of(show.cues, failures, setup.gestures))
    lines = [f"{title_of(cue)} will not work: {problems[cue.id]}" for cue in show.cues if cue.id in problems]
    return supplies, missing_cast(show) + lines


def perform(
    setup: Setup,
    record_to: Path | None,
    ticks: int | None,
    tell: Callable[[Notice], None],
    show: Callable[[Snapshot], None] = lambda _: None,
) -> None:
    """Ends after `ticks`, or on Ctrl-C or a request to terminate, and then saves."""
    takes, ending, done = TakeList(History()), threading.Event(), 0
    on_request_to_end(ending.set)

    def inbox() -> Iterator[Event | Command]:
        nonlocal done
        if done == 0:
            yield from supplies
        elif done == 1:  # after the first notice, which scripts wait for
            for problem in problems:
                tell(Alarm(problem))
        if done == 0 and record_to:
            yield Action("record")
        elif ending.is_set() or (ticks is not None and done > ticks):
            yield Quit()
        done += 1

    def notify(notice: Notice) -> None:
        takes.hear(notice)
        tell(notice)

    with tempfile.TemporaryDirectory(prefix="emoticon-", ignore_cleanup_errors=True) as folder:
        supplies, problems = _make_ready(setup, Path(folder), ending)
        run(setup, inbox, notify, show)
    # A controller's Record button may have made further takes.
    for number, entry in enumerate(takes.entries if record_to else (), 1):
        assert record_to
        try:
            if number == 1 and (kept := keep_a_copy(record_to)):
                log.warning("%s held an earlier take, which is kept as %s", record_to.name, kept.name)
            entry.save(record_to if number == 1 else unused_name(record_to))
        except EmoticonError as error:
            raise EmoticonError(f"{error}; `emoticon recover` gets the recording back") from error
