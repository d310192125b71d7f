"""Edited tables that are not saved yet: rig mappings, and characters' expressions."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from psygnal import Signal

from emoticon_app.table_files import write_table
from emoticon_app.tables import Table
from emoticon_app.workspace.base.history import Change
from emoticon_app.workspace.base.services import Services

T = TypeVar("T", bound=Table)


@dataclass
class _Draft(Generic[T]):
    what: str
    saved: T
    edited: T


class Drafts(Generic[T]):
    """Each is known by the file that it is saved in."""

    changed = Signal()
    saved = Signal()

    def __init__(self, services: Services) -> None:
        self._history, self._user = services.history, services.user
        self._drafts: dict[Path, _Draft[T]] = {}

    def of(self, path: Path, otherwise: T) -> T:
        return self._drafts[path].edited if path in self._drafts else otherwise

    def unsaved(self, path: Path) -> bool:
        return path in self._drafts and self._drafts[path].edited != self._drafts[path].saved

    def edit(self, title: str, path: Path, what: str, before: T, after: T, *, continuing: bool = False) -> None:
        draft = self._drafts.setdefault(path, _Draft(what, before, before))
        self._history.record(title, Change(path, partial(self._become, draft), before, after), continuing=continuing)
        self._become(draft, after)

    def save(self, path: Path) -> None:
        if draft := self._drafts.get(path):
            write_table(draft.edited, path)
            draft.saved = draft.edited
            self._user.tell(f"Saved {path}")
            self.saved.emit()
            self.changed.emit()

    def settle(self) -> None:
        """Each is saved or discarded. Raises CancelledError if the user would rather go on editing."""
        for path, draft in list(self._drafts.items()):
            if self.unsaved(path) and self._user.wants_to_save(f"the edited {draft.what}"):
                self.save(path)
            self._become(draft, draft.saved)
            self._history.forget(path)
            del self._drafts[path]

    def _become(self, draft: _Draft[T], table: T) -> None:
        draft.edited = table
        self.changed.emit()
