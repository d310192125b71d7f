"""The engine as a child process. As a thread beside a busy window, its ticks ran up to half a second late."""

import multiprocessing
import shutil
import signal
import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from emoticon_app.channels.events import Event
from emoticon_app.channels.names import Floats
from emoticon_app.live.handover import Giver
from emoticon_app.live.messages import Command, LoadTake, Notice, Quit
from emoticon_app.live.setup import Setup
from emoticon_app.live.snapshot import SnapshotBoard
from emoticon_app.live.wire import Wire
from emoticon_app.takes.take import Take

_QUIT_SECONDS = 2.0


def _engine_main(setup: Setup, near: Connection, far: Connection, board: SnapshotBoard, folder: Path) -> None:
    from emoticon_app.live.loop import run  # the window has no use for the device libraries

    # Ctrl-C reaches the whole process group; the window decides when the show ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Our copy of the window's end would hide the window's death.
    near.close()
    wire = Wire(far)

    def inbox() -> Iterator[Event | Command]:
        yield from wire.received()
        if wire.broken:
            shutil.rmtree(folder, ignore_errors=True)
            yield Quit()

    run(setup, inbox, wire.send, board.post)
    wire.flush()


class EngineLink:
    def __init__(self, setup: Setup, board: SnapshotBoard, *, fork: bool = False) -> None:
        """`fork` spares the engine its imports, but is safe only on Linux, before any thread or Qt exists."""
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        self._folder = Path(tempfile.mkdtemp(prefix="emoticon-"))
        self._giver = Giver(self._folder)
        near, far = context.Pipe()
        self.process = context.Process(target=_engine_main, args=(setup, near, far, board, self._folder))
        self.process.start()
        far.close()
        self._wire = Wire(near)

    @property
    def alive(self) -> bool:
        return not self._wire.broken

    def send(self, message: Event | Command) -> None:
        self._wire.send(message)

    def notices(self) -> list[Notice]:
        return list(self._wire.received())

    def load(self, take: Take | None, file: Path | None, *, edited: bool = False) -> None:
        if take is None:
            self._giver.forget()
        self.send(LoadTake(self._giver.give(take, file) if take else None, edited))

    def sound_peaks(self) -> Floats | None:
        return self._giver.sound_peaks()

    def close(self) -> None:
        self.send(Quit())
        self.process.join(_QUIT_SECONDS)
        self.process.kill()
        self.process.join()
        self._wire.close()
        shutil.rmtree(self._folder, ignore_errors=True)
