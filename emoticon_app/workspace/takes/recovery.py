"""Brings back takes and recordings that were never saved."""

import logging
from contextlib import suppress
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.native.journal import read_journal
from emoticon_app.formats.native.take_file import TAKE_SUFFIX, read_take
from emoticon_app.live.recovery.journals import JOURNAL_SUFFIX, abandoned
from emoticon_app.live.recovery.recording import Recording
from emoticon_app.workspace.takes.open_take import OpenTake

log = logging.getLogger(__name__)


def recovered_takes() -> list[OpenTake]:
    entries: dict[Path, OpenTake] = {}
    for file in (*abandoned(TAKE_SUFFIX), *abandoned(JOURNAL_SUFFIX)):
        try:
            if file.suffix == TAKE_SUFFIX:
                entries[file] = OpenTake(f"recovered-{file.stem}", read_take(file))
                entries[file].guards.append(file)
            elif found := read_journal(file):
                recording = Recording(found[0], file, found[1])
                _place(recording, entries).guards += recording.files
            else:
                with suppress(OSError):
                    file.unlink()
        except EmoticonError as error:
            log.warning("%s", error)
    return list(entries.values())


def _place(recording: Recording, entries: dict[Path, OpenTake]) -> OpenTake:
    journal, over = recording.journal, recording.opening.over
    for entry in entries.values():
        if any(layer.journal == journal.stem for layer in entry.take.layers):
            return entry
    under = entries.get(over) if over else None
    if over and not under:
        try:
            under = OpenTake(f"recovered-{journal.stem}", read_take(over))
        except EmoticonError as error:
            log.warning("a recording comes back without the take that it was played over: %s", error)
    if over and under and recording.opening.overdub:
        under.become(recording.over(under.take))
        entries[over] = under
        return under
    return entries.setdefault(
        journal, OpenTake(f"recovered-{journal.stem}", recording.as_take(under.take if under else None))
    )
