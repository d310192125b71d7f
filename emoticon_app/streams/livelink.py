"""Live Link Face packets, version 6, for Unreal's Apple ARKit Face Support plug-in."""

import struct
import time
import uuid

LIVELINK_PORT = 11111
STREAM_RATE = 60


class Timecode:
    """The time of day in frames, as on a phone. It is read once and then counted, so that no number is repeated."""

    def __init__(self) -> None:
        self._ahead: int | None = None

    def at(self, frame: int) -> int:
        if self._ahead is None:
            day = time.localtime(now := time.time())
            self._ahead = int(((day.tm_hour * 60 + day.tm_min) * 60 + day.tm_sec + now % 1) * STREAM_RATE) - frame
        return self._ahead + frame


class LiveLink:
    by_presets = False

    def __init__(self, subject: str) -> None:
        device, name = str(uuid.uuid5(uuid.NAMESPACE_OID, subject)).upper().encode(), subject.encode()
        self._heading = struct.pack(f">Bi36si{len(name)}s", 6, len(device), device, len(name), name)

    def packets(self, values: bytes, timecode: int) -> list[bytes]:
        """From ARKit's 61 values as big-endian floats."""
        return [self._heading + struct.pack(">ifiiB", timecode, 0, STREAM_RATE, 1, 61) + values]
