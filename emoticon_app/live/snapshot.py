"""The engine's newest state, in shared memory. Readers never block the engine, or each other."""

import ctypes
import multiprocessing
import zlib
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import CHANNELS, INDEX, REST, Floats
from emoticon_app.channels.routing import partners_target
from emoticon_app.performance.transport import Mode


@dataclass(frozen=True, eq=False)
class Snapshot:
    channels: Floats = field(default_factory=REST.copy)
    desk: Floats = field(default_factory=REST.copy)
    ghosts: Floats = field(default_factory=lambda: np.full_like(REST, np.nan))
    armed: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(len(REST), bool))
    mode: Mode = Mode.LIVE
    position: int = 0
    countdown: int = 0
    cue: int = -1
    clearings: int = 0  # counts cues, panics and the like, after which the pads let go
    shows_take: bool = False
    looping: bool = False
    on_partner: bool = False
    decibels: int = -90  # the microphone's

    def focused(self, target: str) -> str:
        """The same target for the character that the controls are on."""
        return partners_target(target) if self.on_partner else target

    def focused_level(self, target: str) -> float:
        return self.level(self.focused(target))

    def level(self, target: str) -> float:
        """What a control with this target should show."""
        if target in INDEX:
            return float(self.desk[INDEX[target]])
        if target.startswith("arm."):
            return float(self.armed[INDEX[target[4:]]])
        match target:
            case "play":
                return float(self.mode is Mode.PLAYING or self.mode.records)
            case "stop":
                return float(self.mode in (Mode.LIVE, Mode.PAUSED))
            case "record" | "overdub":
                return float(self.mode.records)
            case "switch":
                return float(self.on_partner)
            case "loop":
                return float(self.looping)
        return float(target == f"cue.{self.cue + 1}")


_ROWS = ("channels", "desk", "ghosts", "armed")
_NUMBERS = {
    "mode": Mode, "position": int, "countdown": int, "cue": int, "clearings": int, "shows_take": bool, "looping": bool,
    "on_partner": bool, "decibels": int,
}  # fmt: skip


class SnapshotBoard:
    """One writer. A checksum, rather than a lock, tells a reader that it caught a write halfway."""

    def __init__(self) -> None:
        self._memory = multiprocessing.RawArray(ctypes.c_char, 4 + 4 * (len(_NUMBERS) + len(_ROWS) * len(CHANNELS)))
        self._last = Snapshot()
        self._last_bytes = b""

    def post(self, now: Snapshot) -> None:
        if now is self._last:
            return
        self._last = now
        parts = [[getattr(now, name) for name in _NUMBERS], *(getattr(now, name) for name in _ROWS)]
        data = np.concatenate(parts, dtype=np.float32).tobytes()
        memoryview(self._memory).cast("B")[:] = zlib.crc32(data).to_bytes(4) + data

    def read(self) -> Snapshot:
        """The very same object as last time while nothing has changed."""
        posted = bytes(self._memory)
        if posted != self._last_bytes and zlib.crc32(posted[4:]) == int.from_bytes(posted[:4]):
            values = np.frombuffer(posted, np.float32, offset=4)
            numbers = {
                name: kind(value) for (name, kind), value in zip(_NUMBERS.items(), values.tolist(), strict=False)
            }
            channels, desk, ghosts, armed = values[len(_NUMBERS) :].reshape(len(_ROWS), -1)
            self._last, self._last_bytes = Snapshot(channels, desk, ghosts, armed > 0, **numbers), posted
        return self._last
