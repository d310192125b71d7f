"""One open take: its file, and the files that guard it until it is saved."""

import re
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from emoticon_app.files import stamp_of
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.takes.export_settings import ExportSettings
from emoticon_app.takes.take import Take, new_id


class OpenTake:
    def __init__(self, name: str, take: Take, *, saved: bool = False) -> None:
        self.id, self.name, self.take = new_id(), name, take
        self.path: Path | None = None
        self.edited_at = 0.0
        self._saved = take if saved else None
        self._stamp: object = None
        self.guards: list[Path] = []  # journals, and older backups
        self.backup: Path | None = None
        self.backed_up: Take | None = None

    @classmethod
    def read(cls, path: Path) -> "OpenTake":
        stamp, opened = stamp_of(path), cls(path.stem, read_take(path), saved=True)
        opened.path, opened._stamp = path.absolute(), stamp
        return opened

    @property
    def saved(self) -> bool:
        return self.take is self._saved

    @property
    def changed_elsewhere(self) -> bool:
        """Another window or program has written its file since this one read or wrote it."""
        return self.path is not None and stamp_of(self.path) not in (self._stamp, None)

    @property
    def file_name(self) -> str:
        return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", self.name).strip(". ") or "take"

    def become(self, take: Take) -> None:
        """Its export's settings are no edit, so undo leaves them alone."""
        self.take = take if take.export == self.take.export else replace(take, export=self.take.export)
        self.edited_at = time.monotonic()

    def keep_export(self, settings: ExportSettings) -> None:
        if settings != self.take.export:
            untouched_demo = self.saved and not self.path
            self.take = replace(self.take, export=settings)
            self._saved = self.take if untouched_demo else self._saved

    def save(self, path: Path) -> None:
        write_take(take := self.take, path)
        self.name, self.path, self._saved, self._stamp = path.stem, path.absolute(), take, stamp_of(path)
        self.drop_guards()

    def drop_guards(self) -> None:
        for file in filter(None, (*self.guards, self.backup)):
            with suppress(OSError):
                file.unlink()
        self.guards, self.backed_up = [], None
