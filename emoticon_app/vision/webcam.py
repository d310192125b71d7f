"""A webcam as a source, or a video file in its place."""

import threading

from emoticon_app.errors import EmoticonError
from emoticon_app.sources.face_source import FaceSource
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import SourceError
from emoticon_app.tracking.settings import TITLES
from emoticon_app.vision.watcher import Seen, Watcher

# Opening may wait for the user to allow the camera.
_OPENING_SECONDS, _STALLED_SECONDS = 60.0, 5.0


class Webcam(FaceSource[str]):
    tracker, title = "camera", TITLES["camera"]
    delays_start = False

    def __init__(self, settings: str, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._newest: Seen | None = None
        self._taken: Seen | None = None
        self._taken_at, self._problem, self._began = 0.0, "", threading.Event()
        try:
            self._watcher = Watcher("camera", settings)
        except EmoticonError as error:
            raise _failure(str(error)) from error
        self._reader = threading.Thread(target=self._read, name="webcam", daemon=True)
        self._reader.start()
        if not self._began.wait(_OPENING_SECONDS) or self._problem:
            problem = self._problem or "it gives no picture"
            self.close()
            raise _failure(problem)

    @staticmethod
    def address(settings: str) -> str | None:
        return settings or None

    def poll(self, now: float) -> None:
        if (newest := self._newest) and newest is not self._taken:
            self._taken, self._taken_at = newest, now
            self.see(newest.face, self.settings, now)
        elif self._problem or now - self._taken_at > _STALLED_SECONDS:
            raise _failure(self._problem or "it has stopped sending")
        self.age(now)

    def close(self) -> None:
        self._watcher.stop()
        self._reader.join()
        self._watcher.close()

    def _read(self) -> None:
        try:
            for seen in self._watcher.frames():
                self._newest = seen
                self._began.set()
        except EmoticonError as error:
            self._problem = str(error)
        self._began.set()


def _failure(reason: str) -> SourceError:
    return SourceError(f"The webcam does not work: {reason}")
