"""The journal of a recording: checksummed records, so that a file cut at any byte gives all before the cut."""

import json
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from emoticon_app.channels.fields import ChannelName
from emoticon_app.channels.names import check_channel
from emoticon_app.files import blaming
from emoticon_app.formats.take_file import StoredRecipe, Ticks
from emoticon_app.tables import Versioned, validated
from emoticon_app.takes.stretch import Stretch, stretch_of_channels

_FRAME = struct.Struct("<II")


class Opening(Versioned):
    """What a recording is. `over` is the file of the take that was open: an overdub's own, or one that lends sound."""

    recipe: StoredRecipe
    over: Path | None = None
    overdub: bool = False
    start: Ticks = 0
    replaces: frozenset[ChannelName] = frozenset()
    loop_pass: int = 0


def opening_record(opening: Opening) -> bytes:
    return _framed(opening.model_dump_json().encode())


def stretch_record(stretch: Stretch) -> bytes:
    heading = " ".join([str(len(stretch.values)), *stretch.channels]).encode()
    return _framed(heading + b"\n" + stretch.values.astype("<f4").tobytes())


def read_journal(path: Path) -> tuple[Opening, list[Stretch]] | None:
    """None if not one stretch reached the disk."""
    with blaming(path):
        records = list(_records(path.read_bytes()))
        if len(records) < 2:
            return None
        return validated(Opening, json.loads(records[0])), [_stretch(record) for record in records[1:]]


def _framed(payload: bytes) -> bytes:
    return _FRAME.pack(len(payload), zlib.crc32(payload)) + payload


def _records(data: bytes) -> Iterator[bytes]:
    start = 0
    while start + _FRAME.size <= len(data):
        length, checksum = _FRAME.unpack_from(data, start)
        start += _FRAME.size + length
        payload = data[start - length : start]
        if not payload or zlib.crc32(payload) != checksum:
            return
        yield payload


def _stretch(record: bytes) -> Stretch:
    heading, _, values = record.partition(b"\n")
    ticks, *channels = heading.decode().split()
    rows = np.frombuffer(values, "<f4").reshape(int(ticks), len(channels))
    return stretch_of_channels(map(check_channel, channels), rows)
