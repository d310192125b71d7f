"""The picture's way out, from the side of the window or of `live`. Nothing here waits for the drawing or a receiver."""

import logging
import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from psygnal import Signal

from emoticon_app.live.ipc.signals import leave_ending_to_parent
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.ipc.wire import Wire, for_child
from emoticon_app.live.log import join_log
from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.worker import Worker
from emoticon_app.workspace.picture.health import Health, unopened
from emoticon_app.workspace.stage.production import Production

log = logging.getLogger(__name__)

_QUIT_SECONDS = 1.0
_FIRST_WAIT, _LONGEST_WAIT, _HEALTHY_SECONDS = 0.5, 15.0, 30.0
_STOPPED = "The picture's output stopped, and is being restarted."


def _picture_main(connection: Connection, board: SnapshotBoard, settings: PictureOut) -> None:
    leave_ending_to_parent()
    join_log()
    from emoticon_app.workspace.picture.process import run_picture

    wire = Wire(connection)
    try:
        run_picture(wire, board, settings)
    except Exception:
        log.exception("The picture's output failed")
        raise
    finally:
        wire.flush()


class PictureOutput:
    """`health` is empty while the show sends no picture. A process that dies is replaced, ever more slowly."""

    changed = Signal()

    def __init__(
        self,
        board: SnapshotBoard,
        settings: Callable[[], PictureOut],
        production: Callable[[], Production],
        alarm: Callable[[str], object],
    ) -> None:
        self._board, self._settings, self.production, self._alarm = board, settings, production, alarm
        self.health: Health = ()
        self.process: Any = None
        self._wire: Wire | None = None
        self._used = PictureOut()
        self._produced: Production | None = None
        self._closer = Worker("picture closing")
        self._started_at = self._start_at = self._wait = 0.0

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(each.problem for each in self.health if each.problem))

    def poll(self) -> None:
        if (settings := self._settings()) != self._used:
            self._use(settings)
        if settings.is_on and not self._wire and time.monotonic() >= self._start_at:
            self._start()
        if not (wire := self._wire):
            return
        if (production := self.production()) != self._produced:
            wire.send(production)
        self._produced = production
        for message in wire.received():
            if isinstance(message, str):
                self._alarm(message)
            elif message[0] == settings:
                self._show(message[1])
        if wire.broken:
            self._plan_restart()

    def close(self) -> None:
        self._stop()
        self._closer.shutdown()

    def _use(self, settings: PictureOut) -> None:
        before, self._used, self._start_at = self._used, settings, 0
        if not settings.is_on:
            self._stop()
        elif self._wire:
            self._wire.send(settings)
        if (before.out, before.ndi) != (settings.out, settings.ndi):
            self._show(unopened(settings))

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        near, far = context.Pipe()
        arguments = (for_child(far), self._board, self._used)
        self.process = context.Process(target=_picture_main, args=arguments, daemon=True)
        self.process.start()
        far.close()
        self._wire, self._produced, self._started_at = Wire(near), None, time.monotonic()

    def _plan_restart(self) -> None:
        self._stop()
        now = time.monotonic()
        wait = 0 if now - self._started_at > _HEALTHY_SECONDS else self._wait
        self._start_at, self._wait = now + wait, min(max(2 * wait, _FIRST_WAIT), _LONGEST_WAIT)
        self._show(unopened(self._used, _STOPPED))

    def _stop(self) -> None:
        wire, process, self._wire = self._wire, self.process, None

        def end() -> None:
            assert wire
            wire.send(None)  # so that NDI can take its leave
            process.join(_QUIT_SECONDS)
            process.kill()
            process.join()
            wire.close()

        if wire:
            self._closer.run(end)

    def _show(self, health: Health) -> None:
        known, before, self.health = self.problems, self.health, health
        for problem in self.problems:
            if problem not in known:
                self._alarm(problem)
        if health != before:
            self.changed.emit()
