"""The engine's newest state, in shared memory. Readers never block the engine, or each other."""

import ctypes
import multiprocessing
import struct
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.layout import (
    CHARACTERS,
    MOST_LIVE_SHAPES,
    SECOND,
    STANDARD,
    Layout,
    columns_of,
    layout_of_shapes,
)
from emoticon_app.channels.names import EMOTIONS, SHAPE, Floats
from emoticon_app.channels.routing import partners_target
from emoticon_app.channels.table import LONGEST_SHAPE_NAME, is_channel
from emoticon_app.channels.targets import ARM, CUE_ID
from emoticon_app.performance.staging.state import StageState, packed_state, unpacked_state
from emoticon_app.performance.sway.live import NO_SWAY
from emoticon_app.performance.transport import Mode


@dataclass(frozen=True, eq=False)
class Snapshot:
    channels: Floats = field(default_factory=STANDARD.rest.copy)
    desk: Floats = field(default_factory=STANDARD.rest.copy)
    ghosts: Floats = field(default_factory=lambda: np.full_like(STANDARD.rest, np.nan))
    armed: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(STANDARD.rest.shape, bool))
    reaction: Floats = field(default_factory=lambda: np.zeros(len(EMOTIONS), np.float32))
    sway: Floats = field(default_factory=NO_SWAY.copy)
    layout: Layout = STANDARD
    mode: Mode = Mode.LIVE
    position: int = 0
    countdown: int = 0
    cue_id: str = ""  # the last that started
    cue_number: str = ""
    standby_id: str = ""
    waiting_id: str = ""
    next_start: int = 0  # ticks until a cue that is waiting starts
    go_guarded: bool = False  # a GO would be refused now
    go_refusals: int = 0
    character: str = ""  # the rig that a cue has put in the lead's place
    clips: int = 0  # how many are playing
    gestures: tuple[str, ...] = ()  # the targets of those that are playing
    clearings: int = 0  # counts cues, panics and the like, after which the pads let go
    shows_take: bool = False
    looping: bool = False
    on_partner: bool = False
    decibels: int = -90  # the microphone's
    staging: StageState = field(default_factory=StageState)

    @property
    def posed(self) -> Floats:
        """The channels without the partner's own reaction, which it would make again over a cue or a key."""
        row = self.channels.copy()
        row[SECOND, columns_of(EMOTIONS)] -= self.reaction
        return self.layout.clamp(row)

    def value(self, channel: str) -> float:
        return float(self.layout.value(self.channels, channel))

    def focused(self, target: str) -> str:
        """The same target for the character that the controls are on."""
        return partners_target(target) if self.on_partner else target

    def focused_level(self, target: str) -> float:
        return self.level(self.focused(target))

    def level(self, target: str) -> float:
        """What a control with this target should show."""
        if target in self.layout:
            return self.desk.item(self.layout[target])
        if target.startswith(ARM) and is_channel(channel := target.removeprefix(ARM)):
            return float(self.layout.value(self.armed, channel))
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
        return float(target in (f"cue.{self.cue_number}", CUE_ID + self.cue_id, *self.gestures, *self.staging.targets))


_ROWS = ("channels", "desk", "ghosts", "armed")
_NUMBERS: dict[str, Any] = {
    "mode": Mode, "position": int, "countdown": int, "clips": int, "clearings": int, "shows_take": bool,
    "looping": bool, "on_partner": bool, "decibels": int, "next_start": int, "go_guarded": bool, "go_refusals": int,
}  # fmt: skip
_WORDS = ("cue_id", "cue_number", "standby_id", "waiting_id")
_BEFORE_ROWS = len(EMOTIONS) + NO_SWAY.size
_FRAME, _SCALARS = struct.Struct("II"), struct.Struct(f"{len(_NUMBERS) + 1}i")
_MOST_COLUMNS = len(STANDARD.names) + MOST_LIVE_SHAPES
_CAPACITY = 4 * (len(_ROWS) * CHARACTERS * _MOST_COLUMNS + MOST_LIVE_SHAPES * (len(SHAPE) + LONGEST_SHAPE_NAME)) + 8192


class SnapshotBoard:
    """One writer. A checksum, rather than a lock, tells a reader that it caught a write halfway."""

    def __init__(self) -> None:
        self._memory = multiprocessing.RawArray(ctypes.c_char, _CAPACITY)
        self._last = Snapshot()
        self._last_bytes = b""

    def post(self, now: Snapshot) -> None:
        if now is self._last:
            return
        self._last = now
        scalars = _SCALARS.pack(len(now.layout.names), *(getattr(now, name) for name in _NUMBERS))
        rows = (getattr(now, name) for name in _ROWS)
        arrays = np.concatenate([now.reaction, now.sway, *rows], axis=None, dtype=np.float32)
        words = " ".join([getattr(now, name) for name in _WORDS])
        lines = (words, now.character, " ".join(now.gestures), *now.layout.shapes)
        data = scalars + arrays.tobytes() + "\n".join(lines).encode()
        data += b"\0" + packed_state(now.staging)
        memoryview(self._memory).cast("B")[: _FRAME.size + len(data)] = _FRAME.pack(zlib.crc32(data), len(data)) + data

    def read(self) -> Snapshot:
        """The very same object as last time while nothing has changed."""
        memory = memoryview(self._memory).cast("B")
        checksum, size = _FRAME.unpack_from(memory)
        data = bytes(memory[_FRAME.size : _FRAME.size + size])
        if data and data != self._last_bytes and zlib.crc32(data) == checksum:
            self._last, self._last_bytes = _unpacked(data), data
        return self._last


def _unpacked(data: bytes) -> Snapshot:
    data, _, staging = data.rpartition(b"\0")
    columns, *numbers = _SCALARS.unpack_from(data)
    values = np.frombuffer(data, np.float32, _BEFORE_ROWS + len(_ROWS) * CHARACTERS * columns, _SCALARS.size)
    channels, desk, ghosts, armed = values[_BEFORE_ROWS:].reshape(len(_ROWS), CHARACTERS, columns)
    words, character, gestures, *shapes = data[_SCALARS.size + values.nbytes :].decode().split("\n")
    scalars = {name: kind(value) for (name, kind), value in zip(_NUMBERS.items(), numbers, strict=True)}
    scalars |= zip(_WORDS, words.split(" "), strict=True)
    layout, scalars["gestures"] = layout_of_shapes(tuple(shapes)), tuple(gestures.split())
    scalars["staging"] = unpacked_state(staging)
    reaction, sway = values[: len(EMOTIONS)], values[len(EMOTIONS) : _BEFORE_ROWS].reshape(NO_SWAY.shape)
    return Snapshot(channels, desk, ghosts, armed > 0, reaction, sway, layout, character=character, **scalars)
