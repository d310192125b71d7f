"""The File menu's work on takes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.formats.character import Character
from emoticon_app.formats.take_file import TAKE_SUFFIX, read_take
from emoticon_app.live.owner import Owner
from emoticon_app.live.recovery import recovered_entries
from emoticon_app.live.shelf import Entry
from emoticon_app.offline.export import FORMATS, ExportJob, export
from emoticon_app.offline.frames import Frames
from emoticon_app.offline.importing import IMPORT_SUFFIXES, import_take
from emoticon_app.ui.dialogs import Button, CancelledError, ask, choose_file, in_background

_TAKES = f"Takes (*{TAKE_SUFFIX})"
_RATES = ["23.976", "24", "25", "29.97", "30", "50", "60"]


class TakeCommands:
    def __init__(self, parent: QWidget, owner: Owner, changed: Callable[[str], None]) -> None:
        self._parent, self._owner, self._changed = parent, owner, changed

    def open(self, path: Path | None = None) -> None:
        path = path or choose_file(self._parent, "Open a take", _TAKES)
        self._add(Entry(path.stem, read_take(path), path, saved=True), f"Opened {path.name}")

    def open_demo(self) -> None:
        self._add(Entry("Demo", read_take(bundled("assets/demo.emotake")), saved=True), "Space plays the demo take")

    def import_file(self, path: Path | None = None) -> None:
        source = path or choose_file(self._parent, "Import", f"Curves (*{' *'.join(IMPORT_SUFFIXES)})")
        take = in_background(self._parent, "Importing", lambda _: import_take(source, self._owner.setup.recipe))
        self._add(Entry(source.stem, take), f"Imported {source.name}")

    def offer_recovered(self) -> None:
        for entry in recovered_entries():
            self._add(entry, "A recording that was never saved has been recovered. Save it, or close it.")

    def save(self, entry: Entry | None = None, *, rename: bool = False) -> None:
        entry = entry or self._current()
        path = None if rename else entry.path
        entry.save(path := path or choose_file(self._parent, "Save the take", _TAKES, entry.name + TAKE_SUFFIX))
        self._changed(f"Saved {path}")

    def export(self, format_name: str, character: Character) -> None:
        entry, kind = self._current(), FORMATS[format_name]
        rate, accepted = QInputDialog.getItem(self._parent, "Export", "Frames a second", _RATES, _RATES.index("30"))
        if accepted:
            fps = parse_rate(rate)
            path = choose_file(self._parent, "Export", f"{kind.title} (*{kind.suffix})", entry.name + kind.suffix)
            in_background(
                self._parent,
                "Exporting",
                lambda progress: export(
                    ExportJob(Frames(entry.take, fps, progress), lambda: character, path), format_name
                ),
            )
            self._changed(f"Exported {path}")

    def apply_recipe(self) -> None:
        entry = self._current()
        entry.take, entry.saved = replace(entry.take, recipe=self._owner.setup.recipe), False
        self._changed(f"{entry.name} now uses this character's expressions")

    def close(self) -> None:
        self._settle(entry := self._current())
        self._owner.discard(entry)
        self._changed(f"Closed {entry.name}")

    def settle_all(self) -> None:
        """Raises CancelledError if the user would rather stay."""
        unsaved = self._owner.shelf.unsaved
        for entry in unsaved:
            if self._settle(entry, Button.NoToAll if len(unsaved) > 1 else Button.NoButton) == Button.NoToAll:
                break
        for entry in unsaved:
            entry.drop_journal()

    def _settle(self, entry: Entry, further: Button = Button.NoButton) -> Button:
        if entry.saved:
            return Button.Save
        answer = ask(self._parent, f"Save {entry.name}?", Button.Save | Button.Discard | Button.Cancel | further)
        if answer == Button.Cancel:
            raise CancelledError
        if answer == Button.Save:
            self.save(entry)
        return answer

    def _current(self) -> Entry:
        if self._owner.current is None:
            raise EmoticonError("There is no take yet. Press R to record one.")
        return self._owner.current

    def _add(self, entry: Entry, news: str) -> None:
        self._owner.add(entry)
        self._changed(news)
