"""The takes that are open, and the one being recorded."""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.files import same_file
from emoticon_app.live.ipc.messages import KeptRecent, Notice, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.live.recovery.recording import Recording
from emoticon_app.takes.export_settings import ExportSettings
from emoticon_app.takes.layering import with_changed_layer
from emoticon_app.takes.take import Take
from emoticon_app.workspace.base.history import Change, History
from emoticon_app.workspace.takes.open_take import OpenTake


class TakeList:
    listed = Signal()  # a take came, went, was renamed, edited or saved
    chosen = Signal()  # another take is the current one
    edited = Signal()  # the current one has changed
    recorded = Signal()  # the recording has grown, or ended

    def __init__(self, history: History) -> None:
        self._history = history
        self.entries: list[OpenTake] = []
        self.current: OpenTake | None = None
        self.recording: Recording | None = None
        self.prepare: Callable[[Take], Take] = lambda take: take  # gives a new take what the user has chosen
        self._under: OpenTake | None = None
        self._whole_pass = 0  # the layer of a loop's last whole pass, while the loop goes on
        self._numbers = itertools.count(1)

    @property
    def take(self) -> Take | None:
        return self.current.take if self.current else None

    @property
    def unsaved(self) -> list[OpenTake]:
        return [entry for entry in self.entries if not entry.saved]

    @property
    def rolling(self) -> bool:
        """Recording, or between two passes of a loop."""
        return bool(self.recording or self._whole_pass)

    def check_stopped(self, deed: str) -> None:
        if self.rolling:
            raise EmoticonError(f"Stop recording before you {deed}.")

    def required(self) -> OpenTake:
        if self.current is None:
            raise EmoticonError("There is no take yet. Press R to record one.")
        return self.current

    def opened_from(self, path: Path) -> OpenTake | None:
        return next((each for each in self.entries if each.path and same_file(each.path, path)), None)

    def new(self, take: Take, name: str | None = None) -> OpenTake:
        return OpenTake(name or f"Take {next(self._numbers)}", self.prepare(take))

    def add(self, entry: OpenTake, *, choose: bool = True) -> None:
        """It waits in the list if a recording is under way."""
        self.entries.append(entry)
        if choose and not self.rolling:
            self.choose(entry)
        self.listed.emit()

    def choose(self, entry: OpenTake | None) -> None:
        if entry is not self.current:
            self.check_stopped("go to another take")
            self.current = entry
            self.chosen.emit()
            self.listed.emit()

    def edit(self, entry: OpenTake, title: str, take: Take, *, continuing: bool = False) -> None:
        if take is not entry.take:
            change = Change(entry.id, partial(self._restore, entry), entry.take, take)
            self._history.record(title, change, continuing=continuing)
            self._become(entry, take)

    def keep_export(self, entry: OpenTake, settings: ExportSettings) -> None:
        entry.keep_export(settings)
        self._become(entry, entry.take)

    def rename(self, entry: OpenTake, name: str) -> None:
        def named(name: str) -> None:
            entry.name = name
            self.listed.emit()

        if name != entry.name:
            self._history.record("Rename the take", Change(entry.id, named, entry.name, name))
            named(name)

    def save(self, entry: OpenTake, path: Path) -> None:
        if self.opened_from(path) not in (entry, None):
            raise EmoticonError(f"{path} is open as another take. Close that one first, or choose another name.")
        entry.save(path)
        self._become(entry, entry.take)

    def discard(self, entry: OpenTake) -> None:
        if entry is self.current:
            self.choose(next((each for each in reversed(self.entries) if each is not entry), None))
        entry.drop_guards()
        self.entries.remove(entry)
        self._history.forget(entry.id)
        self.listed.emit()

    def hear(self, notice: Notice) -> OpenTake | None:
        """Returns the take that a recording has made or changed. A new one is listed, but not chosen."""
        under = self._under if self._under in self.entries else None
        match notice:
            case RecordingStarted(opening, journal):
                self.recording, self._under = Recording(opening, journal), self.current
            case Recorded(chunk) if self.recording:
                self.recording.add(chunk)
                self.recorded.emit()
            case RecordingEnded(goes_on):
                ended, self.recording = self.recording, None
                self.recorded.emit()
                if ended and ended.chunks and not (ended.opening.overdub and under):
                    return self._add_recording(ended, under)
                return self._overdub(ended if ended and ended.chunks else None, under, goes_on) if under else None
            case KeptRecent(opening, journal, chunks):
                return self._add_recording(Recording(opening, journal, list(chunks)), None)
        return None

    def _restore(self, entry: OpenTake, take: Take) -> None:
        """The user must see what is undone, and a recording must land on what it was played over."""
        self.check_stopped("undo or redo an edit")
        self.choose(entry)
        self._become(entry, take)

    def _become(self, entry: OpenTake, take: Take) -> None:
        entry.become(take)
        if entry is self.current:
            self.edited.emit()
        self.listed.emit()

    def _add_recording(self, recording: Recording, lender: OpenTake | None) -> OpenTake:
        entry = self.new(recording.as_take(lender.take if lender else None))
        entry.guards += recording.files
        self.add(entry, choose=False)
        return entry

    def _overdub(self, recording: Recording | None, entry: OpenTake, goes_on: bool) -> OpenTake | None:
        """A loop's passes arrive muted. However it ends, the last whole one plays, or else the only one."""
        take, whole, self._whole_pass = recording.over(entry.take) if recording else entry.take, self._whole_pass, 0
        playing = next((layer for layer in take.layers if layer.id == whole), None)
        if recording:
            entry.guards += recording.files
            if recording.opening.loop_pass and (playing is None or take.layers[-1].length >= playing.length):
                playing = take.layers[-1]
        elif playing is None:
            return None
        if playing and goes_on:
            self._whole_pass = playing.id
        elif playing:
            take = with_changed_layer(take, playing.id, muted=False)
        self.edit(entry, "Overdub", take, continuing=bool(whole))
        return entry
