"""The picture's way out for a performance without a window."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from emoticon_app.errors import EmoticonError
from emoticon_app.live.ipc.snapshot import Snapshot, SnapshotBoard
from emoticon_app.live.setup import Setup
from emoticon_app.workspace.picture.health import Health
from emoticon_app.workspace.picture.output import PictureOutput
from emoticon_app.workspace.stage.production import Production

_POLL_SECONDS = 0.05


@contextmanager
def picture_of(setup: Setup, alarm: Callable[[str], object]) -> Iterator[tuple[Callable[[Snapshot], None], Health]]:
    """Where to post each tick, and the outlets. They are open by then, or it fails."""
    if not setup.show.picture.is_on:
        yield lambda _: None, ()
        return
    board, production, ending, alarms = SnapshotBoard(), Production.of(setup), threading.Event(), list[str]()

    def tend() -> None:
        while not ending.wait(_POLL_SECONDS):
            output.poll()
            while alarms:
                alarm(alarms.pop(0))

    with closing(PictureOutput(board, lambda: setup.show.picture, lambda: production, alarms.append)) as output:
        while not output.health or any(each.is_starting for each in output.health):
            output.poll()
            time.sleep(_POLL_SECONDS / 5)
        if output.problems:
            raise EmoticonError(output.problems[0])
        # Not from the ticks, which a restart would hold up.
        (thread := threading.Thread(target=tend, name="picture")).start()
        try:
            yield board.post, output.health
        finally:
            ending.set()
            thread.join()
