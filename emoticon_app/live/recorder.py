"""Collects the live layer while recording, and passes it on every 100 ms."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.journal import opening_record, stretch_record
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.messages import Notify, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.takes.take import layer_of_rows

_STRETCH_TICKS = 12


class Recorder:
    def __init__(self, recipe: Recipe, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._journal = journals.new_path()
        self._rows: list[Floats] = []
        journals.append(self._journal, opening_record(recipe))
        notify(RecordingStarted(recipe, self._journal))

    def add(self, row: Floats) -> None:
        self._rows.append(row)
        if len(self._rows) == _STRETCH_TICKS:
            self._pass_on()

    def finish(self) -> None:
        if self._rows:
            self._pass_on()
        self._journals.end(self._journal)
        self._notify(RecordingEnded())

    def _pass_on(self) -> None:
        stretch = layer_of_rows(np.stack(self._rows))
        self._rows.clear()
        self._journals.append(self._journal, stretch_record(stretch))
        self._notify(Recorded(stretch))
