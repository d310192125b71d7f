"""The stage window's process, from the main window's side."""

import multiprocessing
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from emoticon_app.facs.recipe import Recipe
from emoticon_app.live.show import Stage
from emoticon_app.live.snapshot import SnapshotBoard
from emoticon_app.live.wire import Wire
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.staging import View

_QUIT_SECONDS = 1.0


@dataclass(frozen=True)
class Production:
    """All that the stage needs besides the engine's snapshots."""

    stage: Stage
    cast: tuple[tuple[str, OwnMapping], ...]
    recipe: Recipe
    take_recipe: Recipe
    view: View
    quality: str | None
    framing: tuple[float, float, float]  # the camera's yaw, pitch and zoom


def _stage_main(connection: Connection, board: SnapshotBoard) -> None:
    from emoticon_app.ui.stage_window import run_stage

    run_stage(Wire(connection), board)


class StageLink:
    def __init__(self, board: SnapshotBoard) -> None:
        self._board = board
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
            self.process = context.Process(target=_stage_main, args=(far, self._board), daemon=True)
            self.process.start()
            far.close()
            self._wire, self._sent = Wire(near), None

    def keep_up(self, production: Production) -> list[str]:
        """Returns what the stage has to complain of."""
        if self._sent and self._sent.stage.transparent != production.stage.transparent:
            # A window cannot gain or lose transparency once it is shown.
            self.close()
            self.open()
        assert self._wire
        if production != self._sent:
            self._wire.send(production)
            self._sent = production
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
