"""Keeps a copy of every unsaved take on disk, so that a crash loses no edit."""

import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming
from emoticon_app.formats.native.take_file import TAKE_SUFFIX, write_take
from emoticon_app.live.ipc.messages import Alarm
from emoticon_app.live.recovery.journals import Claim
from emoticon_app.takes.take import Take
from emoticon_app.workspace.takes.open_take import OpenTake

# A drag makes many edits, and only its last is worth a copy of a long take.
_QUIET_SECONDS = 0.3


class Backups:
    def __init__(self) -> None:
        self._claim = Claim()
        self._thread = ThreadPoolExecutor(1, "backup")
        self._writing: tuple[OpenTake, Take, list[Path], Future[None]] | None = None

    def file_of(self, entry: OpenTake) -> Path:
        """Where recovery will look for this take as it is now."""
        if entry.saved and entry.path:
            return entry.path
        entry.backup = entry.backup or self._claim.new_path(TAKE_SUFFIX)
        return entry.backup

    def tend(self, entries: Iterable[OpenTake], under_recording: OpenTake | None = None) -> Alarm | None:
        """Call it often. One take is written at a time."""
        if self._writing:
            return self._finish(entries) if self._writing[-1].done() else None
        for entry in entries:
            needed = not entry.saved or (entry is under_recording and not entry.path)
            if needed and entry.backed_up is not entry.take and time.monotonic() - entry.edited_at > _QUIET_SECONDS:
                writing = self._thread.submit(self._write, entry.take, self.file_of(entry))
                self._writing = entry, entry.take, list(entry.guards), writing
                break
            if not needed and entry.backed_up:
                entry.drop_guards()
        return None

    def close(self, entries: Iterable[OpenTake]) -> None:
        self._thread.shutdown()
        if self._writing:
            self._finish(entries)
        self._claim.release()

    def _write(self, take: Take, path: Path) -> None:
        with blaming(path):
            self._claim.hold(path)
        write_take(take, path)

    def _finish(self, entries: Iterable[OpenTake]) -> Alarm | None:
        assert self._writing
        (entry, take, superseded, writing), self._writing = self._writing, None
        entry.backed_up = take
        try:
            writing.result()
        except EmoticonError as error:
            return Alarm(f"{entry.name} is only in memory; save it to another disk. {error}")
        for file in superseded:
            with suppress(OSError):
                file.unlink()
        if entry not in entries or (entry.saved and entry.path):
            entry.drop_guards()
        return None
