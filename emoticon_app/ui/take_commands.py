"""The File menu's work on takes."""

from pathlib import Path
from typing import TYPE_CHECKING

from emoticon_app.files import bundled
from emoticon_app.formats.audio import SOUND_SUFFIXES
from emoticon_app.formats.character import RIG_SUFFIXES
from emoticon_app.formats.take_file import TAKE_SUFFIX, read_take
from emoticon_app.live.entry import Entry
from emoticon_app.live.recovery import recovered_entries
from emoticon_app.live.show import SHOW_SUFFIX
from emoticon_app.offline.importing import IMPORT_SUFFIXES, ImportOptions, import_take
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import plays_partner
from emoticon_app.ui.dialogs import Button, CancelledError, ask, choose_file, in_background
from emoticon_app.ui.export_dialog import ExportChoices, export_take

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_TAKES = f"Takes (*{TAKE_SUFFIX})"


class TakeCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._owner = window, window.owner
        self._choices = ExportChoices()

    def open_anything(self, path: Path) -> None:
        """For a file dropped on the window."""
        window, suffix = self._window, path.suffix.lower()
        if path.is_dir() or suffix in RIG_SUFFIXES:
            window.cast.open_rig(str(path))
        elif suffix in SOUND_SUFFIXES:
            window.edits.load_sound(path)
        else:
            {TAKE_SUFFIX: self.open, SHOW_SUFFIX: window.cast.open_show}.get(suffix, self.import_file)(path)

    def open(self, path: Path | None = None) -> None:
        source = path or choose_file(self._window, "Open a take", _TAKES)
        self._add(
            Entry(source.stem, in_background(self._window, "Opening", lambda _: read_take(source)), source, saved=True),
            f"Opened {source.name}",
        )

    def open_demo(self, name: str = "demo") -> None:
        self._add(
            Entry(name.capitalize(), read_take(bundled(f"assets/{name}{TAKE_SUFFIX}")), saved=True),
            "Space plays the take",
        )

    def import_file(self, path: Path | None = None, *, as_layer: bool = False) -> None:
        window, recipe = self._window, self._owner.setup.recipe
        if as_layer:
            self._owner.chosen()
        source = path or choose_file(
            window, "Import", f"Curves, MIDI, captures and speech (*{' *'.join(IMPORT_SUFFIXES)})"
        )
        name = window.character.name
        imported = in_background(
            window, "Importing", lambda progress: import_take(source, recipe, ImportOptions(name, progress=progress))
        )
        if not as_layer:
            self._add(Entry(source.stem, imported), f"Imported {source.name}")
            return
        take = self._owner.chosen().take
        for layer in imported.layers:
            take = with_layer(take, layer)
        window.edits.apply("Import", take)

    def offer_recovered(self) -> None:
        for entry in recovered_entries():
            self._add(entry, "Work that was never saved has been recovered. Save the take, or close it.")

    def save(self, entry: Entry | None = None, *, rename: bool = False) -> None:
        entry = entry or self._owner.chosen()
        path = None if rename else entry.path
        entry.save(path := path or choose_file(self._window, "Save the take", _TAKES, entry.file_name + TAKE_SUFFIX))
        self._owner.hand_over()
        self._window.status.tell(f"Saved {path}")

    def export(self) -> None:
        export_take(self._window, self._choices)

    def close(self) -> None:
        self._settle(entry := self._owner.chosen())
        self._owner.discard(entry)
        self._window.status.tell(f"Closed {entry.name}")

    def settle_all(self) -> None:
        """Raises CancelledError if the user would rather stay."""
        unsaved = self._owner.shelf.unsaved
        for entry in unsaved:
            if self._settle(entry, Button.NoToAll if len(unsaved) > 1 else Button.NoButton) == Button.NoToAll:
                break
        for entry in list(self._owner.shelf.entries):
            self._owner.discard(entry)

    def _settle(self, entry: Entry, further: Button = Button.NoButton) -> Button:
        if entry.saved:
            return Button.Save
        answer = ask(self._window, f"Save {entry.name}?", Button.Save | Button.Discard | Button.Cancel | further)
        if answer == Button.Cancel:
            raise CancelledError
        if answer == Button.Save:
            self.save(entry)
        return answer

    def _add(self, entry: Entry, news: str) -> None:
        self._owner.add(entry)
        self._window.places.mark(None)
        if plays_partner(entry.take.audible) and not self._owner.show.partner:
            self._window.cast.change_partner()
        self._window.status.tell(news)
