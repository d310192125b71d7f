"""Which of the trackers the face follows."""

from typing import Any, cast

from emoticon_app.sources.face_source import FaceSource, TrackerState
from emoticon_app.sources.supervisor import Supervisor
from emoticon_app.tracking.follower import Sighting


class Trackers:
    """It stays with one for as long as that has a face, so a second is a stand-by."""

    def __init__(self, sources: Supervisor[Any]) -> None:
        self._sources, self._kind = sources, ""

    def sighting(self) -> Sighting | None:
        seen = [Sighting(each.tracker, each.face) for each in self._open() if each.face is not None]
        if chosen := min(seen, key=lambda each: each.kind != self._kind, default=None):
            self._kind = chosen.kind
        return chosen

    def states(self) -> tuple[TrackerState, ...]:
        return tuple(each.state for each in self._open())

    def _open(self) -> list[FaceSource[Any]]:
        return [cast(FaceSource[Any], each) for each in self._sources.all_opened() if each.kind == FaceSource.kind]
