"""The parent's end of the landmarker's process. Only numbers come back; no picture leaves that process."""

import logging
import math
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.channels.tracked import FACE_PARTS
from emoticon_app.errors import EmoticonError
from emoticon_app.vision.model import required_model

log = logging.getLogger(__name__)

RECORD = struct.Struct(f"dd{len(FACE_PARTS)}f")
COMPLAINT = "EmotiCon: "


class Seen(NamedTuple):
    seconds: float
    share: float  # of the video that is done
    face: Floats | None

    def numbers(self) -> list[float]:
        return [self.seconds, self.share, *([math.nan] * len(FACE_PARTS) if self.face is None else self.face.tolist())]


class Watcher:
    def __init__(self, kind: Literal["video", "camera"], name: str) -> None:
        # -P, or a file in the current folder could stand in for a library.
        command = [sys.executable, "-P", "-m", "emoticon_app.vision.landmarker", str(required_model()), kind, name]
        self._said = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._said)

    def frames(self) -> Iterator[Seen]:
        """Raises EmoticonError unless the pictures came to their end."""
        assert self._process.stdout
        while len(record := self._process.stdout.read(RECORD.size)) == RECORD.size:
            seconds, share, *face = RECORD.unpack(record)
            yield Seen(seconds, share, None if math.isnan(face[0]) else np.array(face, np.float32))
        if status := self._process.wait():
            self._said.seek(0)
            said, marked, complaint = self._said.read().decode(errors="replace").rpartition(COMPLAINT)
            log.info("The face tracker said: %s", (said or complaint)[-4000:])
            raise EmoticonError(complaint.strip() if marked else f"the face tracker stopped (status {status})")

    def stop(self) -> None:
        """From any thread. `frames` then ends."""
        self._process.kill()

    def close(self) -> None:
        with self._said, self._process:
            self.stop()
