"""The engine as a child process. As a thread beside a busy window, its ticks ran up to half a second late."""

import logging
import multiprocessing
import shutil
import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from emoticon_app.channels.events import Event
from emoticon_app.channels.names import Floats
from emoticon_app.live.ipc.handover import TakeSender
from emoticon_app.live.ipc.messages import Command, LoadTake, Notice, PlayClip, Quit
from emoticon_app.live.ipc.signals import leave_ending_to_parent
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.ipc.wire import Wire, for_child
from emoticon_app.live.log import join_log
from emoticon_app.live.setup import Setup
from emoticon_app.takes.take import Clip, Take

log = logging.getLogger(__name__)

_QUIT_SECONDS = 2.0


def _engine_main(setup: Setup, near: Connection, far: Connection, board: SnapshotBoard, folder: Path) -> None:
    join_log()
    leave_ending_to_parent()
    # Our copy of the window's end would hide the window's death.
    near.close()
    wire = Wire(far)

    def inbox() -> Iterator[Event | Command]:
        yield from wire.received()
        if wire.broken:
            shutil.rmtree(folder, ignore_errors=True)
            yield Quit()

    try:
        from emoticon_app.live.engine.instrument import run  # the window has no use for the device libraries

        run(setup, inbox, wire.send, board.post)
    except Exception:
        log.exception("The engine failed")
        raise
    finally:
        wire.flush()


class EngineLink:
    def __init__(self, setup: Setup, board: SnapshotBoard, *, fork: bool = False) -> None:
        """`fork` spares the engine its imports, but is safe only on Linux, before any thread or Qt exists."""
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        self._folder = Path(tempfile.mkdtemp(prefix="emoticon-"))
        self._sender, self._clip_sender = TakeSender(self._folder), TakeSender(self._folder, "clip")
        near, far = context.Pipe()
        arguments = (setup, for_child(near), for_child(far), board, self._folder)
        self.process = context.Process(target=_engine_main, args=arguments)
        self.process.start()
        far.close()
        self._wire = Wire(near)

    @property
    def alive(self) -> bool:
        return not self._wire.broken

    @property
    def folder(self) -> Path:
        """For files that the engine maps. It goes with the engine."""
        return self._folder

    def send(self, message: Event | Command) -> None:
        self._wire.send(message)

    def notices(self) -> list[Notice]:
        return list(self._wire.received())

    def load(self, take: Take | None, file: Path | None, *, edited: bool = False) -> None:
        if take is None:
            self._sender.forget()
        self.send(LoadTake(self._sender.send(take, file) if take else None, edited))

    def play_clip(self, clip: Clip) -> None:
        self.send(PlayClip(self._clip_sender.send_clip(clip)))

    def sound_peaks(self) -> Floats | None:
        return self._sender.sound_peaks()

    def close(self) -> None:
        self.send(Quit())
        self.process.join(_QUIT_SECONDS)
        self.process.kill()
        self.process.join()
        self._wire.close()
        shutil.rmtree(self._folder, ignore_errors=True)
