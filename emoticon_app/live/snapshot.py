"""The engine's newest state, in shared memory. Readers never block the engine, or each other."""

import ctypes
import multiprocessing
import zlib
from dataclasses import dataclass, field

import numpy as np

from emoticon_app.channels.names import CHANNELS, REST, Floats
from emoticon_app.performance.transport import Mode


@dataclass(frozen=True, eq=False)
class Snapshot:
    channels: Floats = field(default_factory=REST.copy)
    desk: Floats = field(default_factory=REST.copy)
    ghosts: Floats = field(default_factory=lambda: np.full_like(REST, np.nan))
    mode: Mode = Mode.LIVE
    position: int = 0
    shows_take: bool = False
    clearings: int = 0  # counts panics and the like, after which the pads let go


_HEADING = 4
_FLOATS = _HEADING + 3 * len(CHANNELS)


class SnapshotBoard:
    """One writer. A checksum, rather than a lock, tells a reader that it caught a write halfway."""

    def __init__(self) -> None:
        self._memory = multiprocessing.RawArray(ctypes.c_char, 4 + 4 * _FLOATS)
        self._last = Snapshot()
        self._last_bytes = b""

    def post(self, now: Snapshot) -> None:
        heading = now.mode, now.position, now.shows_take, now.clearings
        data = np.concatenate([heading, now.channels, now.desk, now.ghosts]).astype(np.float32).tobytes()
        memoryview(self._memory).cast("B")[:] = zlib.crc32(data).to_bytes(4) + data

    def read(self) -> Snapshot:
        """The very same object as last time while nothing has changed."""
        posted = bytes(self._memory)
        if posted != self._last_bytes and zlib.crc32(posted[4:]) == int.from_bytes(posted[:4]):
            values = np.frombuffer(posted, np.float32, offset=4)
            mode, position, shows_take, clearings = map(int, values[:_HEADING])
            channels, desk, ghosts = values[_HEADING:].reshape(3, -1)
            self._last = Snapshot(channels, desk, ghosts, Mode(mode), position, bool(shows_take), clearings)
            self._last_bytes = posted
        return self._last
