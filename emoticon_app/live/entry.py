"""One open take: its history, its file, and the files that guard it until it is saved."""

import re
from contextlib import suppress
from pathlib import Path

from emoticon_app.formats.take_file import write_take
from emoticon_app.takes.history import History
from emoticon_app.takes.take import Take


class Entry:
    def __init__(self, name: str, take: Take, path: Path | None = None, *, saved: bool = False) -> None:
        self.name, self.path = name, path
        self.history = History(take)
        self._saved = take if saved else None
        self.guards: list[Path] = []  # journals, and older backups
        self.backup: Path | None = None
        self.backed_up: Take | None = None

    @property
    def take(self) -> Take:
        return self.history.take

    @property
    def saved(self) -> bool:
        return self.take is self._saved

    @property
    def file_name(self) -> str:
        return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", self.name).strip(". ") or "take"

    def save(self, path: Path) -> None:
        write_take(take := self.take, path)
        self.name, self.path, self._saved = path.stem, path, take
        self.drop_guards()

    def drop_guards(self) -> None:
        for file in filter(None, (*self.guards, self.backup)):
            with suppress(OSError):
                file.unlink()
        self.guards, self.backed_up = [], None
