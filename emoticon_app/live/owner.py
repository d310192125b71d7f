"""The window's side of the instrument, without Qt: the engine's link, the open takes, and the chosen one."""

from dataclasses import replace
from pathlib import Path

from emoticon_app.channels.events import Action, Event
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.facs.recipe import Recipe
from emoticon_app.inputs.status import DeviceStatus
from emoticon_app.live.clock import paced
from emoticon_app.live.link import EngineLink
from emoticon_app.live.messages import Alarm, Command, DevicesChanged, Notice, RecordingEnded, UseRecipe
from emoticon_app.live.setup import Setup
from emoticon_app.live.shelf import Entry, Shelf
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.performance.evaluate import evaluate

_STOP_TICKS = 240


class Owner:
    def __init__(self, setup: Setup, *, fork: bool = False) -> None:
        self.setup = setup
        self.link = EngineLink(setup, fork=fork)
        self.shelf = Shelf()
        self.current: Entry | None = None
        self.record_to: Path | None = None  # where the next recording is saved as soon as it ends
        self.devices: tuple[DeviceStatus, ...] = ()

    def send(self, message: Event | Command) -> None:
        self.link.send(message)

    def snapshot(self) -> Snapshot:
        return self.link.board.read()

    def pose(self, snapshot: Snapshot) -> Pose:
        recipe = self.current.take.recipe if self.current and snapshot.shows_take else self.setup.recipe
        return evaluate(snapshot.channels, recipe)

    def use_recipe(self, recipe: Recipe) -> None:
        self.setup = replace(self.setup, recipe=recipe)
        self.send(UseRecipe(recipe))

    def add(self, entry: Entry) -> None:
        self.shelf.entries.append(entry)
        self.choose(entry)

    def choose(self, entry: Entry | None) -> None:
        self.current = entry
        self.link.load(entry.take if entry else None)

    def discard(self, entry: Entry) -> None:
        entry.drop_journal()
        self.shelf.entries.remove(entry)
        if entry is self.current:
            self.choose(self.shelf.entries[-1] if self.shelf.entries else None)

    def listen(self) -> list[Notice]:
        """Takes in what the engine has said, and starts a new engine if that one has died."""
        notices = self.link.notices()
        if not self.link.alive and self.devices:
            self.link.close()
            self.link, self.devices = EngineLink(self.setup), ()
            self.choose(self.current)
            notices = [each for each in notices if not isinstance(each, DevicesChanged)]
            notices += [RecordingEnded(), Alarm("The engine stopped and was restarted. What it had recorded is kept.")]
        for notice in tuple(notices):
            if isinstance(notice, DevicesChanged):
                self.devices = notice.statuses
            elif entry := self.shelf.hear(notice):
                path, self.record_to = self.record_to, None
                try:
                    self.choose(entry)
                    if path:
                        entry.save(path)
                except EmoticonError as error:
                    notices.append(Alarm(str(error)))
        return notices

    def finish_recording(self) -> None:
        self.listen()
        if self.shelf.recording:
            self.send(Action("stop"))
        for _ in zip(range(_STOP_TICKS), paced(), strict=False):
            self.listen()
            if not self.shelf.recording:
                return

    def close(self) -> None:
        self.link.close()
