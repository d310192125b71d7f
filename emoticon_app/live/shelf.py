"""The takes that are open, and the one being recorded."""

import itertools
from dataclasses import dataclass, field
from pathlib import Path

from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.take_file import write_take
from emoticon_app.live.messages import Notice, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.takes.take import Layer, Take, joined


@dataclass(eq=False)
class Entry:
    name: str
    take: Take
    path: Path | None = None
    saved: bool = False
    journal: Path | None = None

    def save(self, path: Path) -> None:
        write_take(self.take, path)
        self.name, self.path, self.saved = path.stem, path, True
        self.drop_journal()

    def drop_journal(self) -> None:
        if self.journal:
            self.journal.unlink(missing_ok=True)
            self.journal = None


@dataclass
class Recording:
    recipe: Recipe
    journal: Path
    stretches: list[Layer] = field(default_factory=list)


class Shelf:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.recording: Recording | None = None
        self._numbers = itertools.count(1)

    @property
    def unsaved(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.saved]

    def hear(self, notice: Notice) -> Entry | None:
        """Returns the new entry when a recording ends."""
        match notice:
            case RecordingStarted(recipe, journal):
                self.recording = Recording(recipe, journal)
            case Recorded(stretch) if self.recording:
                self.recording.stretches.append(stretch)
            case RecordingEnded() if self.recording:
                ended, self.recording = self.recording, None
                if ended.stretches:
                    take = Take((joined(ended.stretches),), ended.recipe)
                    self.entries.append(Entry(f"Take {next(self._numbers)}", take, journal=ended.journal))
                    return self.entries[-1]
        return None
