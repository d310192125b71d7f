"""The window's side of the instrument, without Qt: the engine's link, the show, and the open takes."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from emoticon_app.channels.events import Action, Event, Plan
from emoticon_app.channels.names import CHANNELS, MANNERS, own_name
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.rated_sets import Pools
from emoticon_app.inputs.status import DeviceStatus, Learned, Traffic
from emoticon_app.live import messages as say
from emoticon_app.live.backups import Backups
from emoticon_app.live.clock import Clock
from emoticon_app.live.entry import Entry
from emoticon_app.live.link import EngineLink
from emoticon_app.live.setup import Setup, called_for_by, pools_for
from emoticon_app.live.shelf import Shelf
from emoticon_app.live.show import Show, working_path, write_show
from emoticon_app.live.snapshot import Snapshot, SnapshotBoard
from emoticon_app.takes.take import Take

_STOP_TICKS = 240


class Owner:
    def __init__(self, setup: Setup, show_path: Path | None = None, *, fork: bool = False) -> None:
        self.setup, self.show_path = setup, show_path
        self.board = SnapshotBoard()
        self.link = EngineLink(setup, self.board, fork=fork)
        self.shelf = Shelf()
        self._backups = Backups()
        self.plan = Plan()
        self.record_to: Path | None = None  # where the next recording is saved as soon as it ends
        self.devices: tuple[DeviceStatus, ...] = ()
        self.traffic: tuple[Traffic, ...] = ()
        self._sampler = ThreadPoolExecutor(1, "pools")
        self._given_up = False
        self._pools: Future[tuple[Pools, Pools]] | None = None

    @property
    def current(self) -> Entry | None:
        return self.shelf.current

    @property
    def show(self) -> Show:
        return self.setup.show

    def chosen(self) -> Entry:
        if self.current is None:
            raise EmoticonError("There is no take yet. Press R to record one.")
        return self.current

    def send(self, message: Event | say.Command) -> None:
        self.link.send(message)

    def snapshot(self) -> Snapshot:
        return self.board.read()

    def recipe(self, snapshot: Snapshot) -> Recipe:
        return self.current.take.recipe if self.current and snapshot.shows_take else self.setup.recipe

    def change_setup(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)
        # What a tick would be slow to work out goes along, and what it would be slow to unpack and not use stays.
        _ = self.setup.recipe.expressions, self.setup.recipe.partner.expressions
        self.send(say.UseSetup(replace(self.setup, profiles={})))

    def use_show(self, show: Show, path: Path | None) -> None:
        """Also reads its cast's tables again."""
        before = self.setup
        self.change_setup(**called_for_by(show))
        self.show_path = path
        if (show.rigs, self.setup.recipe) != (before.show.rigs, before.recipe):
            self.make_pools()

    def make_pools(self) -> None:
        """In the background; the engine gets them when they are ready."""
        self._pools = self._sampler.submit(pools_for, self.show, self.setup.recipe)

    def change_show(self, **changes: Any) -> None:
        """Takes effect at once, and is saved at once."""
        self.change_setup(show=self.show.changed(**changes))
        write_show(self.show, self.show_path or working_path())

    def change_plan(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)
        self.send(self.plan)

    def add(self, entry: Entry) -> None:
        self.shelf.entries.append(entry)
        self.choose(entry)

    def choose(self, entry: Entry | None) -> None:
        self.shelf.current = entry
        self.hand_over(edited=False)

    def edit(self, title: str, take: Take, *, continuing: bool = False) -> None:
        self.chosen().history.do(title, take, continuing=continuing)
        self.hand_over()

    def hand_over(self, *, edited: bool = True) -> None:
        """Gives the engine the chosen take as it now stands."""
        entry = self.current
        self.link.load(entry.take if entry else None, self._backups.file_of(entry) if entry else None, edited=edited)

    def discard(self, entry: Entry) -> None:
        entry.drop_guards()
        self.shelf.entries.remove(entry)
        if entry is self.current:
            self.choose(self.shelf.entries[-1] if self.shelf.entries else None)

    def listen(self) -> list[say.Notice]:
        """Takes in what the engine has said, and starts a new engine if that one has died."""
        notices = self.link.notices()
        if not self.link.alive and self.devices:
            notices = [each for each in notices if not isinstance(each, say.DevicesChanged)]
            notices += [say.RecordingEnded(), self._restart()]
        elif not (self.link.alive or self._given_up):
            self._given_up = True  # another start would only fail again
            notices.append(say.Alarm("The engine does not start. Run `emoticon live` in a terminal to see why."))
        for notice in tuple(notices):
            try:
                self._hear(notice)
            except EmoticonError as error:
                notices.append(say.Alarm(str(error)))
        if self._pools and self._pools.done():
            made, self._pools = self._pools, None
            self.change_setup(pools=made.result())
        alarm = self._backups.tend(self.shelf.entries, self.current if self.shelf.recording else None)
        return [*notices, alarm] if alarm else notices

    def finish_recording(self) -> None:
        self.listen()
        if self.shelf.recording:
            self.send(Action("stop"))
        for _ in zip(range(_STOP_TICKS), Clock(), strict=False):
            self.listen()
            if not self.shelf.recording:
                return

    def close(self) -> None:
        self.link.close()
        self._sampler.shutdown()
        self._backups.close(self.shelf.entries)

    def _restart(self) -> say.Alarm:
        """The desk comes back as it stood, so that the face does not drop in mid-show."""
        last = self.snapshot()
        desk = zip(CHANNELS, last.desk.tolist(), strict=True)
        start = {name: value for name, value in desk if own_name(name) in MANNERS or not last.shows_take}
        self.link.close()
        self.link, self.devices = EngineLink(replace(self.setup, start=start), self.board), ()
        self.send(self.plan)
        self.hand_over(edited=False)
        return say.Alarm("The engine stopped and was restarted. What it had recorded is kept.")

    def _hear(self, notice: say.Notice) -> None:
        if isinstance(notice, say.DevicesChanged):
            self.devices = notice.statuses
        elif isinstance(notice, say.TrafficChanged):
            self.traffic = notice.traffic
        elif isinstance(notice, Learned) and notice.binding:
            self.change_show(controls=self.show.controls.with_binding(notice.device, notice.binding))
        elif entry := self.shelf.hear(notice):
            if entry is self.current:
                self.hand_over()
            elif not (isinstance(notice, say.Caught) and self.snapshot().mode):
                self.choose(entry)
            if self.record_to and not isinstance(notice, say.Caught):
                path, self.record_to = self.record_to, None
                entry.save(path)
