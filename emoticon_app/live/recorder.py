"""Collects the live layer while recording, and the last two minutes all the time."""

from collections import deque

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.formats.journal import Opening
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.messages import Caught, Notify, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.takes.stretch import Stretch, stretch_of_rows

STRETCH_TICKS = 12
_CAUGHT_SECONDS = 120


class Recorder:
    def __init__(self, opening: Opening, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._journal = journals.begin(opening)
        self._rows: list[Floats] = []
        self._voice, self._voiced = b"", False
        notify(RecordingStarted(opening, self._journal))

    def add(self, row: Floats, speed: float, voice: bytes) -> None:
        """Passes rows on every 100 ms of the clock."""
        self._voice += voice
        self._rows.append(row)
        if len(self._rows) >= STRETCH_TICKS * speed:
            self._pass_on()

    def finish(self, *, goes_on: bool) -> None:
        if self._rows:
            self._pass_on()
        self._journals.end(self._journal, wait=self._voiced)
        self._notify(RecordingEnded(goes_on))

    def _pass_on(self) -> None:
        stretch = stretch_of_rows(np.stack(self._rows))
        self._rows.clear()
        self._journals.append(self._journal, stretch)
        if self._voice:
            self._journals.append_voice(self._journal, self._voice)
            self._voice, self._voiced = b"", True
        self._notify(Recorded(stretch))


class Catcher:
    def __init__(self, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._seconds: deque[Stretch] = deque(maxlen=_CAUGHT_SECONDS)
        self._rows: list[Floats] = []

    def add(self, row: Floats) -> None:
        if len(self._rows) == TICK_RATE:
            self._seconds.append(stretch_of_rows(np.stack(self._rows)))
            self._rows.clear()
        self._rows.append(row)

    def keep(self, opening: Opening) -> None:
        if self._rows:
            stretches = (*self._seconds, stretch_of_rows(np.stack(self._rows)))
            journal = self._journals.begin(opening)
            self._journals.append(journal, *stretches)
            self._journals.end(journal)
            self._notify(Caught(opening, journal, stretches))
