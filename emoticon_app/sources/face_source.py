"""A tracker. It emits no events, since a face skips the desk and its smoothing: each poll renews `face`."""

from dataclasses import dataclass
from typing import ClassVar

from emoticon_app.channels.names import Floats
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Settings, Source
from emoticon_app.sources.status import Traffic
from emoticon_app.tracking.settings import Kind

# After this much silence the face counts as lost, and after the second the tracker does.
_LOST_SECONDS, SILENT_SECONDS = 0.2, 1.0


@dataclass(frozen=True)
class TrackerState:
    kind: Kind
    sender: str  # none while nothing arrives
    has_face: bool
    rate: int  # frames a second
    dropped: int


class FaceSource(Source[Settings]):
    kind = "tracker"
    tracker: ClassVar[Kind]

    def __init__(self, settings: Settings, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self.face: Floats | None = None
        self.sender, self.frames, self.dropped = "", 0, 0
        self._heard_at = self._counted_at = float("-inf")
        self._counted = self._rate = 0

    @property
    def state(self) -> TrackerState:
        return TrackerState(self.tracker, self.sender, self.face is not None, self._rate, self.dropped)

    def traffic(self) -> list[Traffic]:
        return [Traffic(f"{self.title} input", self.frames, f"({self.dropped} dropped)", self.dropped)]

    def see(self, face: Floats | None, sender: str, now: float) -> None:
        self.face, self.sender, self.frames, self._heard_at = face, sender, self.frames + 1, now

    def age(self, now: float) -> None:
        if now - self._heard_at > _LOST_SECONDS:
            self.face = None
        if now - self._heard_at > SILENT_SECONDS:
            self.sender = ""
        if now - self._counted_at >= 1:
            self._rate = round((self.frames - self._counted) / (now - self._counted_at))
            self._counted, self._counted_at = self.frames, now
