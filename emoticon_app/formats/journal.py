"""The journal of a recording: checksummed records, so that a file cut at any byte gives all before the cut."""

import json
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import check_channel
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.take_file import StoredRecipe
from emoticon_app.tables import Versioned, validated
from emoticon_app.takes.take import Layer, Take, joined

_FRAME = struct.Struct("<II")


class _Opening(Versioned):
    recipe: StoredRecipe


def opening_record(recipe: Recipe) -> bytes:
    return _framed(_Opening(recipe=StoredRecipe.of(recipe)).model_dump_json().encode())


def stretch_record(stretch: Layer) -> bytes:
    heading = " ".join([str(stretch.length), *stretch.channels]).encode()
    return _framed(heading + b"\n" + stretch.values.astype("<f4").tobytes())


def read_journal(path: Path) -> Take | None:
    """None if not one stretch reached the disk."""
    with blaming(path):
        records = list(_records(path.read_bytes()))
        if len(records) < 2:
            return None
        opening = validated(_Opening, json.loads(records[0]))
        return Take((joined([_stretch(record) for record in records[1:]]),), opening.recipe.restored())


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


def _stretch(record: bytes) -> Layer:
    heading, _, values = record.partition(b"\n")
    ticks, *channels = heading.decode().split()
    return Layer(tuple(map(check_channel, channels)), np.frombuffer(values, "<f4").reshape(int(ticks), len(channels)))
