"""The takes that are open, and the one being recorded."""

import itertools

from emoticon_app.live.entry import Entry
from emoticon_app.live.messages import Caught, Notice, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.live.recording import Recording
from emoticon_app.takes.layering import with_changed_layer


class Shelf:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.current: Entry | None = None
        self.recording: Recording | None = None
        self._under: Entry | None = None
        self._numbers = itertools.count(1)

    @property
    def unsaved(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.saved]

    def next_name(self) -> str:
        return f"Take {next(self._numbers)}"

    def hear(self, notice: Notice) -> Entry | None:
        """Returns the entry that a recording has made or changed."""
        match notice:
            case RecordingStarted(opening, journal):
                self.recording, self._under = Recording(opening, journal), self.current
            case Recorded(stretch) if self.recording:
                self.recording.add(stretch)
            case RecordingEnded(goes_on) if self.recording:
                ended, self.recording = self.recording, None
                if ended.stretches and ended.opening.overdub and self._under in self.entries:
                    return self._overdub(ended, self._under, goes_on)
                if ended.stretches:
                    return self._add(ended, self._under)
            case Caught(opening, journal, stretches):
                return self._add(Recording(opening, journal, list(stretches)), None)
        return None

    def _add(self, recording: Recording, lender: Entry | None) -> Entry:
        self.entries.append(entry := Entry(self.next_name(), recording.as_take(lender.take if lender else None)))
        entry.guards += recording.files
        return entry

    def _overdub(self, recording: Recording, entry: Entry, goes_on: bool) -> Entry:
        take, number = recording.over(entry.take), recording.opening.loop_pass
        if number and not goes_on:
            # The last whole pass plays.
            cut_short = number > 1 and len(take.layers) > 1 and take.layers[-1].length < take.layers[-2].length
            take = with_changed_layer(take, len(take.layers) - 1 - cut_short, muted=False)
        entry.history.do("Overdub", take, continuing=number > 1)
        entry.guards += recording.files
        return entry
