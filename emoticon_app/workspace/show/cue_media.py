"""Keeps the engine supplied with the takes, sounds and characters that the cues name, one file at a time."""

import time
from functools import partial
from pathlib import Path

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.files import stamp_of
from emoticon_app.live.cue_media import hand_over, needs_of
from emoticon_app.live.guests import Guest, open_guest
from emoticon_app.live.ipc.handover import HandedTake
from emoticon_app.live.ipc.messages import Supply
from emoticon_app.offline.actor import Actor, open_actor
from emoticon_app.offline.frames import Progress
from emoticon_app.performance.cues import Need
from emoticon_app.workspace.base.jobs import Job
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.cast import Cast
from emoticon_app.workspace.show.open_show import OpenShow

_LOOK_AGAIN_SECONDS = 2.0
_Result = HandedTake | tuple[Actor, Guest] | str  # the last says what went wrong


class CueMedia:
    changed = Signal()

    def __init__(self, services: Services, show: OpenShow, cast: Cast) -> None:
        self._engine, self._jobs, self._show, self._cast = services.engine, services.jobs, show, cast
        self.failures: dict[Need, str] = {}
        self._stamps: dict[Need, object] = {}  # of each file as it was last read
        self._recipe = self._engine.setup.recipe
        self._job: Job | None = None
        self._look_at = 0.0
        show.changed.connect(self._look_soon)
        self._engine.restarted.connect(self._supply_again)

    @property
    def guests(self) -> dict[str, Guest]:
        return self._cast.guest_tables

    @property
    def preparing(self) -> bool:
        return self._job is not None or not self._look_at

    def poll(self) -> None:
        """A file that appears, or is saved again, is read again. One that goes away plays on from memory."""
        if self._job and self._job.result.done() and self._job.result.exception():
            self._job = None
        if self._job or time.monotonic() < self._look_at:
            return
        was_preparing, failures = self.preparing, self.failures
        self._look_at = time.monotonic() + _LOOK_AGAIN_SECONDS
        cues, now = self._show.now.cues, self._engine.snapshot()
        wanted, refused = needs_of(cues)
        wanted += [Need("character", now.character)] * bool(now.character)
        for need in self._stamps.keys() - set(wanted):
            del self._stamps[need]
            self._supply(need, None)
        self.failures = {need: text for need, text in failures.items() if need in self._stamps} | refused
        if self._recipe is not self._engine.setup.recipe:  # the tables were read again, or the partner changed
            self._recipe = self._engine.setup.recipe
            self._stamps |= {need: () for need in self._stamps if need.kind == "character"}
        # From the cue on standby onwards, since those are wanted first.
        place = next((place for place, cue in enumerate(cues) if cue.id == now.standby_id), 0)
        soonest = {need: None for cue in cues[place:] for need in cue.needs if need not in refused}
        if stale := next(filter(self._is_stale, soonest | dict.fromkeys(wanted)), None):
            self._start(stale)
        if was_preparing or self.preparing or failures != self.failures:
            self.changed.emit()

    def _is_stale(self, need: Need) -> bool:
        stamp = stamp_of(Path(need.source))
        return need not in self._stamps or self._stamps[need] == () or stamp not in (self._stamps[need], None)

    def _look_soon(self) -> None:
        self._look_at = 0.0

    def _supply_again(self) -> None:
        """The files went with the old engine."""
        if self._job:
            self._job.cancel()
        self._job, self._stamps = None, dict.fromkeys(self._stamps, ())
        for source, guest in self.guests.items():
            self._engine.send(Supply(Need("character", source), guest))
        self._look_soon()

    def _start(self, need: Need) -> None:
        show, folder, recipe = self._show.now, self._engine.link.folder, self._recipe
        stamp, rewritten = stamp_of(Path(need.source)), self._stamps.get(need, ()) != ()
        known = None if rewritten else self._cast.opened(need.source)

        def work(progress: Progress) -> _Result:
            try:
                if need.kind == "character":
                    return known or open_actor(need.source), open_guest(need.source, show)
                return hand_over(need, recipe, folder, progress)
            except EmoticonError as error:
                return str(error)

        self._stamps[need] = stamp
        self._job = self._jobs.start("", work, partial(self._commit, need))

    def _commit(self, need: Need, result: _Result) -> None:
        self._job = None
        self._look_soon()
        self.failures = {each: text for each, text in self.failures.items() if each != need}
        if isinstance(result, str):
            self.failures[need] = result
        self._supply(need, None if isinstance(result, str) else result)

    def _supply(self, need: Need, ready: HandedTake | tuple[Actor, Guest] | None) -> None:
        if need.kind == "character" and not isinstance(ready, HandedTake):
            self._cast.receive_guest(need.source, ready)
        self._engine.send(Supply(need, ready[1] if isinstance(ready, tuple) else ready))
