"""The record of a running show, kept beside the journals: the show itself, and where it stands."""

import json
import os
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from emoticon_app.channels.fields import ChannelValues
from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_size
from emoticon_app.live.recovery.journals import Claim
from emoticon_app.live.show import SHOW_SUFFIX, Show, write_show
from emoticon_app.saving import replacing
from emoticon_app.tables import MOST_TABLE_BYTES, Table, Versioned, validated

RECORD_SUFFIX = ".running"


class Standing(Table):
    """The fields of `Setup` that start an engine where another stood."""

    start: ChannelValues = Field(default_factory=dict)
    start_cues: tuple[str, str] = ("", "")
    start_character: str = ""
    start_staging: dict[str, str | bool] | None = None


class Record(Versioned):
    show_path: str | None = None  # none for a show that was never saved
    show_stamp: tuple[int, int, int] | None = None
    cue_number: str = ""
    engine: Standing = Field(default_factory=Standing)
    stage: str | None = None
    show_mode: bool = False
    full_screen: bool = False


def show_beside(record: Path) -> Path:
    return record.with_suffix(SHOW_SUFFIX)


def read_record(path: Path) -> Record:
    with blaming(path):
        check_size(path, MOST_TABLE_BYTES)
        try:
            content = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise EmoticonError(f"damaged: {error}") from error
        return validated(Record, Record.upgraded(content))


def remove_record(path: Path) -> None:
    for file in (path, show_beside(path)):
        with suppress(OSError):
            file.unlink()


class RecordWriter:
    """It waits for the disk. Its claim keeps other instances from taking the record for a crash's."""

    def __init__(self) -> None:
        self._claim = Claim()
        self._path = self._claim.new_path(RECORD_SUFFIX)
        self._show: Show | None = None

    def write(self, record: Record, show: Show) -> None:
        with blaming(self._path.parent):
            self._claim.hold(self._path)
        if show is not self._show:
            write_show(show, show_beside(self._path))
            self._show = show
        with replacing(self._path) as file:
            file.write(json.dumps(record.model_dump(), indent=1).encode())
        _force_names_to_disk(self._path.parent)

    def remove(self) -> None:
        remove_record(self._path)
        self._show = None

    def close(self) -> None:
        self._claim.release()


def _force_names_to_disk(folder: Path) -> None:
    """Or a power cut could undo the rename."""
    with suppress(OSError):  # Windows opens no folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
