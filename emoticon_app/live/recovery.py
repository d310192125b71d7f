"""Brings back recordings that were never saved."""

import logging

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.journal import read_journal
from emoticon_app.live.journals import abandoned_journals
from emoticon_app.live.shelf import Entry

log = logging.getLogger(__name__)


def recovered_entries() -> list[Entry]:
    entries = []
    for journal in abandoned_journals():
        try:
            take = read_journal(journal)
        except EmoticonError as error:
            log.warning("%s", error)
            continue
        if take is None:
            journal.unlink()
        else:
            entries.append(Entry(f"recovered-{journal.stem}", take, journal=journal))
    return entries
