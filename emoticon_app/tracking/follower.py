"""A live tracker's frames, to one more tick of the `TRACKED` channels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.easing import smoothstep
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import Expressions
from emoticon_app.facs.tracked_face import units_of_shapes
from emoticon_app.tracking.calibration import Calibration
from emoticon_app.tracking.face import HIGHEST, WEIGHTS, mirrored, within_range
from emoticon_app.tracking.feelings import FeelingReader, settling
from emoticon_app.tracking.filters import Talk, steadied
from emoticon_app.tracking.routines import Routine
from emoticon_app.tracking.settings import Kind, Tracker

FADE_OUT_SECONDS, _FADE_IN_SECONDS = 0.5, 0.25
_TICK = 1 / TICK_RATE
_READING_TICKS = 6


class Sighting(NamedTuple):
    kind: Kind
    face: Floats  # the very same array until the next frame


@dataclass(frozen=True)
class Calibrated:
    kind: Kind
    calibration: Calibration
    remark: str


class Follower:
    def __init__(self, tell: Callable[[Calibrated], None], alarm: Callable[[str], None]) -> None:
        self._tell, self._alarm = tell, alarm
        self._settings = Tracker()
        self._kind: Kind | None = None
        self._frame: Floats | None = None
        self._target = self._steady = self._face = self._gap = np.zeros_like(HIGHEST)
        self._read = self._feelings = np.zeros(len(EMOTIONS), np.float32)
        self._presence = self._gap_left = 0.0
        self._jumps = True  # the next frame does not follow from the last
        self._talk, self._ticks = Talk(), 0
        self._routine: Routine | None = None
        self._readers: dict[bool, FeelingReader] = {}
        self._expressions: Expressions | None = None

    @property
    def busy(self) -> bool:
        return bool(self._presence or self._routine)

    @property
    def prompt(self) -> str:
        return self._routine.prompt if self._routine else ""

    def use(self, settings: Tracker, expressions: Expressions) -> None:
        if (settings.mirror, settings.calibrations) != (self._settings.mirror, self._settings.calibrations):
            self._jumps = True
        if expressions is not self._expressions:
            self._expressions, self._readers = expressions, {}
        self._settings = settings

    def calibrate(self, routine: str) -> None:
        """A second press gives up."""
        if self._routine:
            self._routine = None
        elif self._kind and self._frame is not None:
            self._routine = Routine(routine, self._settings.calibration_of(self._kind))
        else:
            self._alarm("No tracker sees a face, so there is nothing to calibrate.")

    def advance(self, sighting: Sighting | None) -> Floats | None:
        """None once no face is left."""
        fresh = sighting if sighting and sighting.face is not self._frame else None
        self._frame = sighting.face if sighting else None
        if self._routine:
            self._calibrate(self._routine, fresh)
        if fresh:
            self._see(fresh)
        self._jumps |= not sighting
        step = _TICK / (_FADE_IN_SECONDS if sighting else -FADE_OUT_SECONDS)
        self._presence = min(max(self._presence + step, 0), 1)
        if not (self._presence and self._kind):
            return None
        self._face = self._steady = steadied(self._steady, self._target, _TICK, self._settings.smoothing_of(self._kind))
        if self._gap_left:
            self._gap_left = max(self._gap_left - _TICK / _FADE_IN_SECONDS, 0)
            self._face = within_range(self._steady + self._gap * np.float32(smoothstep(self._gap_left)))
        units = units_of_shapes(self._face[WEIGHTS])
        talking, self._ticks = self._talk.advance(units, _TICK), self._ticks + 1
        if self._ticks % _READING_TICKS == 0:
            self._read = self._reader().read(units, talking)
        self._feelings = settling(self._feelings, self._read, _TICK)
        return channel_values(self._face, talking, self._feelings, smoothstep(self._presence))

    def _see(self, sighting: Sighting) -> None:
        face = self._settings.calibration_of(sighting.kind).applied(sighting.face)
        self._target = mirrored(face) if self._settings.mirror else face
        if self._jumps or sighting.kind != self._kind:
            self._gap, self._gap_left = self._face - self._target, float(self._presence > 0)
            self._steady, self._kind, self._jumps = self._target, sighting.kind, False

    def _calibrate(self, routine: Routine, fresh: Sighting | None) -> None:
        try:
            if fresh and fresh.kind != self._kind:
                raise EmoticonError("Another tracker took over, so the calibration stays as it was.")
            routine.advance(fresh.face if fresh else None)
        except EmoticonError as error:
            self._routine = None
            self._alarm(str(error))
        if routine.done and self._kind:
            self._routine, self._jumps = None, True
            self._settings = self._settings.calibrated(self._kind, routine.result)
            self._tell(Calibrated(self._kind, routine.result, routine.remark))

    def _reader(self) -> FeelingReader:
        assert self._expressions
        if (by_camera := self._kind == "camera") not in self._readers:
            self._readers[by_camera] = FeelingReader(self._expressions, by_camera=by_camera)
        return self._readers[by_camera]


def channel_values(face: Floats, talking: float, feelings: Floats, presence: float) -> Floats:
    """In the order of `TRACKED`. All fade with the face, so a layer's gain and a clip's act on them as on any other."""
    values: Floats = np.concatenate([face / HIGHEST, (1, talking), feelings], dtype=np.float32) * np.float32(presence)
    return np.minimum(values, 1)
