"""Live Link Face packets, version 6, for Unreal's Apple ARKit Face Support plug-in."""

import struct
import time
import uuid

from emoticon_app.facs.pose import Pose
from emoticon_app.rig.arkit import ArkitFace

LIVELINK_PORT = 11111
STREAM_RATE = 60


class LiveLink:
    def __init__(self, face: ArkitFace, subject: str) -> None:
        self._face = face
        device, name = str(uuid.uuid5(uuid.NAMESPACE_OID, subject)).upper().encode(), subject.encode()
        self._heading = struct.pack(f">Bi36si{len(name)}s", 6, len(device), device, len(name), name)
        # The time of day, as on a phone, so that frame numbers never run backwards over a restart.
        now = time.localtime()
        self._first_frame = ((now.tm_hour * 60 + now.tm_min) * 60 + now.tm_sec + 1) * STREAM_RATE
        self._pose: Pose | None = None
        self._values = b""

    def packets(self, pose: Pose, frame: int) -> list[bytes]:
        if pose is not self._pose:
            self._pose, self._values = pose, self._face.values(pose).astype(">f4").tobytes()
        return [self._heading + struct.pack(">ifiiB", self._first_frame + frame, 0, STREAM_RATE, 1, 61) + self._values]
