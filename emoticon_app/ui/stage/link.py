"""The stage window's process, from the main window's side."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.ipc.wire import Wire, for_child
from emoticon_app.live.log import join_log
from emoticon_app.workspace.stage.production import Production

_QUIT_SECONDS = 1.0


def _stage_main(connection: Connection, board: SnapshotBoard, place: str) -> None:
    from emoticon_app.ui.stage.window import run_stage

    join_log()
    run_stage(Wire(connection), board, place)


class StageLink:
    def __init__(self, board: SnapshotBoard, production: Callable[[], Production]) -> None:
        self._board, self._production = board, production
        self.place = ""  # where it opens
        self.process: Any = None
        self._wire: Wire | None = None
        self._sent: Production | None = None

    @property
    def is_open(self) -> bool:
        return self._wire is not None

    def open(self) -> None:
        if self._wire is None:
            context = multiprocessing.get_context("spawn")
            near, far = context.Pipe()
            arguments = (for_child(far), self._board, self.place)
            self.process = context.Process(target=_stage_main, args=arguments, daemon=True)
            self.process.start()
            far.close()
            self._wire, self._sent = Wire(near), None
            self.update()

    def update(self) -> None:
        if not self._wire or (production := self._production()) == self._sent:
            return
        if self._sent and self._sent.stage.transparent != production.stage.transparent:
            # A window cannot gain or lose transparency once it is shown.
            self.close()
            self.open()
        else:
            self._wire.send(production)
            self._sent = production

    def complaints(self) -> list[Any]:
        """As text, among whatever its `Relay` has sent."""
        if not self._wire:
            return []
        complaints = list(self._wire.received())
        if self._wire.broken:
            self.process.join(_QUIT_SECONDS)
            complaints += ["The stage window stopped unexpectedly. F5 opens it again."] * bool(self.process.exitcode)
            self.close()
        return complaints

    def close(self) -> None:
        if self._wire:
            self.process.terminate()
            self.process.join(_QUIT_SECONDS)
            self.process.kill()
            self.process.join()
            self._wire.close()
        self._wire = None
