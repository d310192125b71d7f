"""The journal of a recording: checksummed records, so that a file cut at any byte gives all before the cut."""

import json
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote, unquote

import numpy as np

from emoticon_app.channels.fields import ChannelName
from emoticon_app.channels.table import check_channel
from emoticon_app.files import blaming
from emoticon_app.formats.native.take_schema import StoredRecipe, Ticks
from emoticon_app.tables import Upgrader, Versioned, validated
from emoticon_app.takes.chunks import Chunk, chunk_of_channels
from emoticon_app.takes.curves import Keyed
from emoticon_app.takes.take import Clip, Layer

_FRAME = struct.Struct("<II")


class Opening(Versioned):
    """What a recording is. `over` is the file of the take that was open: an overdub's own, or one that lends sound."""

    upgraders: ClassVar[tuple[Upgrader, ...]] = (dict,)  # version 1 has no gestures

    version: int = 2
    recipe: StoredRecipe
    over: Path | None = None
    overdub: bool = False
    start: Ticks = 0
    replaces: frozenset[ChannelName] = frozenset()
    loop_pass: int = 0


def opening_record(opening: Opening) -> bytes:
    # Through json, which can escape a file name that is not text.
    content = opening.model_dump(mode="json", exclude={"over"}) | {"over": opening.over and str(opening.over)}
    return _framed(json.dumps(content).encode())


def chunk_record(chunk: Chunk) -> bytes:
    heading = " ".join([str(len(chunk.values)), *(quote(name) for name in chunk.channels)]).encode()
    return _framed(heading + b"\n" + chunk.values.astype("<f4").tobytes() + b"".join(map(_gesture_line, chunk.clips)))


def read_journal(path: Path) -> tuple[Opening, list[Chunk]] | None:
    """None if not one chunk reached the disk."""
    with blaming(path):
        records = list(_records(path.read_bytes()))
        if len(records) < 2:
            return None
        return validated(Opening, Opening.upgraded(json.loads(records[0]))), [_chunk(record) for record in records[1:]]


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


def _chunk(record: bytes) -> Chunk:
    heading, _, values = record.partition(b"\n")
    ticks, *channels = heading.decode().split()
    rows = np.frombuffer(values, "<f4", int(ticks) * len(channels)).reshape(int(ticks), len(channels))
    clips = tuple(map(_gesture, values[rows.nbytes :].splitlines()))
    return chunk_of_channels((check_channel(unquote(name)) for name in channels), rows, clips)


def _gesture_line(clip: Clip) -> bytes:
    (layer,) = clip.layers
    keys = {name: curve.keys.tolist() for name, curve in layer.keyed.items()}
    placing = clip.length, clip.name, clip.start, clip.gain, clip.speed, clip.id
    return json.dumps([keys, layer.length, layer.fade_out, *placing]).encode() + b"\n"


def _gesture(line: bytes) -> Clip:
    keys, length, fade_out, *placing = json.loads(line)
    curves = {check_channel(name): Keyed.of(np.array(rows, np.float64)) for name, rows in keys.items()}
    return Clip((Layer(curves, length, placing[1], fade_out=fade_out),), *placing)
