"""Live Link Face packets, version 6, for Unreal's Apple ARKit Face Support plug-in."""

import struct
import time
import uuid

LIVELINK_PORT = 11111
STREAM_RATE = 60


class LiveLink:
    by_presets = False

    def __init__(self, subject: str) -> None:
        device, name = str(uuid.uuid5(uuid.NAMESPACE_OID, subject)).upper().encode(), subject.encode()
        self._heading = struct.pack(f">Bi36si{len(name)}s", 6, len(device), device, len(name), name)
        # The time of day, as on a phone, so that frame numbers never run backwards over a restart.
        now = time.localtime()
        self._first_frame = ((now.tm_hour * 60 + now.tm_min) * 60 + now.tm_sec + 1) * STREAM_RATE

    def packets(self, values: bytes, frame: int) -> list[bytes]:
        """From ARKit's 61 values as big-endian floats."""
        return [self._heading + struct.pack(">ifiiB", self._first_frame + frame, 0, STREAM_RATE, 1, 61) + values]
