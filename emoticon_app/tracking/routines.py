"""Asks the performer for a neutral face, or for the range of each part, and makes a calibration of what is seen."""

from typing import NamedTuple

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.tracking.calibration import Calibration
from emoticon_app.tracking.face import PLACE


class _Step(NamedTuple):
    prompt: str
    seconds: float
    parts: tuple[str, ...] = ()  # how their names start. The first must move; the others count if they do


_NEUTRAL = _Step("Relax your face, and look where you will look while you play", 2.0)
_RANGE = (
    _Step("Smile as widely as you can", 2.5, ("mouthSmile", "cheekSquint")),
    _Step("Open your mouth wide", 2.5, ("jawOpen",)),
    _Step("Push your lips out", 2.5, ("mouthPucker",)),
    _Step("Raise your brows", 2.5, ("browInnerUp", "browOuterUp", "eyeWide")),
    _Step("Frown", 2.5, ("browDown",)),
    _Step("Close your eyes, and count to two", 3.0, ("eyeBlink",)),
)
ROUTINES = {"calibrate.neutral": (_NEUTRAL,), "calibrate.range": (_NEUTRAL, *_RANGE)}
_READING_TICKS = to_ticks(0.8)  # for the performer to read the prompt
_LEAST_FRAMES, _LEAST_MOVE = 4, 0.12


class Routine:
    def __init__(self, name: str, before: Calibration) -> None:
        self._steps, self.result = ROUTINES[name], before
        self._place = self._ticks = 0
        self._faces: list[Floats] = []
        self._unseen: list[str] = []

    @property
    def done(self) -> bool:
        return self._place == len(self._steps)

    @property
    def prompt(self) -> str:
        step, count = self._steps[self._place], len(self._steps)
        left = -int((self._ticks - to_ticks(step.seconds)) // TICK_RATE)
        return f"{self._place + 1} of {count}: " * (count > 1) + f"{step.prompt} ({left})"

    @property
    def remark(self) -> str:
        if self._unseen:
            return f"Calibrated. These hardly showed, and keep the range that they had: {'; '.join(self._unseen)}"
        return (
            "Your neutral face and range are calibrated" if len(self._steps) > 1 else "Your neutral face is calibrated"
        )

    def advance(self, fresh: Floats | None) -> None:
        """By a tick. Raises EmoticonError once a step has passed without a face."""
        step, self._ticks = self._steps[self._place], self._ticks + 1
        if fresh is not None and self._ticks > _READING_TICKS:
            self._faces.append(fresh)
        if self._ticks < to_ticks(step.seconds):
            return
        if len(self._faces) < _LEAST_FRAMES:
            raise EmoticonError("The tracker saw no face, so the calibration stays as it was.")
        if step.parts:
            self._take_peaks(step, np.percentile(self._faces, 90, axis=0).tolist())
        else:
            self.result = self.result.with_neutral(np.median(self._faces, axis=0))
        self._place, self._ticks, self._faces = self._place + 1, 0, []

    def _take_peaks(self, step: _Step, peaks: list[float]) -> None:
        moved = {
            part: round(peak, 4)
            for part, peak in zip(PLACE, peaks, strict=True)
            if part.startswith(step.parts) and peak - self.result.neutral[part] >= _LEAST_MOVE
        }
        if any(part.startswith(step.parts[0]) for part in moved):
            self.result = self.result.changed(peaks=self.result.peaks | moved)
        else:
            self._unseen.append(step.prompt.partition(",")[0].lower())
