"""The workspace's end of the engine. An engine that dies is replaced, and one that keeps dying ever more slowly."""

import math
import time
from dataclasses import replace
from typing import Any

from psygnal import Signal

from emoticon_app.channels.events import Event, Plan
from emoticon_app.inputs.status import DeviceStatus, Traffic
from emoticon_app.live.ipc import messages as say
from emoticon_app.live.ipc.snapshot import Snapshot, SnapshotBoard
from emoticon_app.live.link import EngineLink
from emoticon_app.live.setup import Setup

_FIRST_WAIT, _LONGEST_WAIT, _HEALTHY_SECONDS = 0.5, 15.0, 30.0


class EngineClient:
    devices_changed = Signal()
    traffic_changed = Signal()
    setup_changed = Signal()
    plan_changed = Signal()
    restarted = Signal()

    def __init__(self, setup: Setup, *, fork: bool = False) -> None:
        self.setup, self.plan, self.board = setup, Plan(), SnapshotBoard()
        self.link = EngineLink(setup, self.board, fork=fork)
        self.devices: tuple[DeviceStatus, ...] = ()
        self.traffic: tuple[Traffic, ...] = ()
        self._ready_at: float | None = None  # of the newest engine that got so far
        self._restart_at: float | None = None
        self._wait = 0.0
        self._unheard: list[say.Notice] = []

    def send(self, message: Event | say.Command) -> None:
        self.link.send(message)

    def snapshot(self) -> Snapshot:
        return self.board.read()

    def change_setup(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)
        # What a tick would be slow to work out goes along, and what it would be slow to unpack and not use stays.
        _ = self.setup.recipe.expressions, self.setup.recipe.partner.expressions
        self.send(say.UseSetup(replace(self.setup, profiles={})))
        self.setup_changed.emit()

    def change_plan(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)
        self.send(self.plan)
        self.plan_changed.emit()

    def notices(self) -> list[say.Notice]:
        notices, self._unheard, now = [*self._unheard, *self.link.notices()], [], time.monotonic()
        for notice in notices:
            if isinstance(notice, say.DevicesChanged):
                self._ready_at, self.devices = self._ready_at if self.devices else now, notice.statuses
                self.devices_changed.emit()
            elif isinstance(notice, say.TrafficChanged):
                self.traffic = notice.traffic
                self.traffic_changed.emit()
        if not self.link.alive and self._restart_at is None:
            notices += [say.RecordingEnded(), self._plan_restart(now)]
        elif self._restart_at is not None and now >= self._restart_at:
            self._restart()
        return notices

    def close(self) -> None:
        self.link.close()

    def _plan_restart(self, now: float) -> say.Alarm:
        if self._ready_at is None:
            self._restart_at = math.inf  # another start would only fail again
            return say.Alarm("The engine does not start. Help > Open the log says why.")
        wait = 0 if self.devices and now - self._ready_at > _HEALTHY_SECONDS else self._wait
        self._restart_at, self._wait = now + wait, min(max(2 * wait, _FIRST_WAIT), _LONGEST_WAIT)
        self.devices = ()
        self.devices_changed.emit()
        when = f"again, and is restarted in {wait:g} s" if wait else "and was restarted"
        ended = " The recording has ended there, and is kept." * self.snapshot().mode.records
        return say.Alarm(f"The engine stopped {when}.{ended}")

    def _restart(self) -> None:
        """The desk comes back as it stood, so that the face does not drop in mid-show."""
        self.start_over(**self.standing())

    def standing(self) -> dict[str, Any]:
        """The fields of a setup that start an engine where this one stands."""
        last = self.snapshot()
        kept = ~last.layout.cleared | (not last.shows_take)
        start = dict(zip(last.layout.named(kept), last.desk[kept].tolist(), strict=True))
        return {
            "start": start,
            "start_cues": (last.cue_id, last.standby_id),
            "start_character": last.character,
            "start_staging": last.staging.stored(),
        }

    def start_over(self, **standing: Any) -> None:
        self.link.close()
        self._unheard.append(say.RecordingEnded())  # the old engine can no longer say so
        self.link, self._restart_at = EngineLink(replace(self.setup, **standing), self.board), None
        self.devices = ()
        self.devices_changed.emit()
        self.send(self.plan)
        self.restarted.emit()
