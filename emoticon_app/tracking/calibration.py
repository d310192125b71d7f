"""One performer's neutral face and range, as one tracker sees them."""

from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from emoticon_app.channels.names import Floats
from emoticon_app.channels.tracked import FACE_PARTS
from emoticon_app.facs.pose import among
from emoticon_app.tables import Share, Table
from emoticon_app.tracking.face import ANGLES, OTHER_SIDE, PLACE, per_part, within_range

Part = Annotated[str, among(FACE_PARTS)]
# Beyond this, a shape that hardly moved would become noise.
MOST_GAIN = 3.0
_LOOKS, _AGAINST = (
    [PLACE[f"eyeLook{way}{side}"] for way in ways for side in ("Left", "Right")]
    for ways in (("In", "Up", "Out", "Down"), ("Out", "Down", "In", "Up"))
)
# More than this in a video is taken for acting, however long it is held.
_MOST_RESTING = per_part({"eyeSquint": 0.55, "eyeBlink": 0.3, "browDown": 0.35, "brow": 0.2, "head": 0}, 0.1)
_MOST_RESTING_LOOK = per_part({"eyeLookUp": 0.35, "eyeLookDown": 0.35}, 0.1)


class Calibration(Table):
    neutral: dict[Part, Annotated[float, Field(ge=-2, le=2)]] = Field(default_factory=dict)
    peaks: dict[Part, Share] = Field(default_factory=dict)  # what becomes 1

    def with_neutral(self, face: Floats) -> Self:
        return self.changed(neutral={part: round(value, 4) for part, value in zip(PLACE, face.tolist(), strict=True)})

    def applied(self, face: Floats) -> Floats:
        """To one face or many."""
        if not (self.neutral or self.peaks):
            return face
        neutral, gains = self._arrays
        moved = face - neutral
        if self.neutral:
            # Eyes that rest looking down look up as soon as they look down less.
            moved[..., _LOOKS] -= moved[..., _AGAINST]
        return within_range(moved * gains)

    @cached_property
    def _arrays(self) -> tuple[Floats, Floats]:
        neutral = np.array([self.neutral.get(part, 0) for part in PLACE], np.float32)
        peaks = np.array([self.peaks.get(part, 1) for part in PLACE], np.float32)
        gains = 1 / np.maximum(peaks - neutral, np.float32(1 / MOST_GAIN))
        gains[ANGLES] = gains[_LOOKS] = 1
        # Or lips that are shut over an open jaw would part.
        gains[PLACE["mouthClose"]] = gains[PLACE["jawOpen"]]
        return neutral, gains


# MediaPipe sees a squint on every face, and never sees an eye quite shut.
USUAL_FOR_A_CAMERA = Calibration(
    neutral={
        f"eye{move}{side}": rest for move, rest in (("Squint", 0.3), ("Blink", 0.1)) for side in ("Left", "Right")
    },
    peaks={"eyeBlinkLeft": 0.65, "eyeBlinkRight": 0.65},
)


def found_in(faces: Floats) -> Calibration:
    """For a video, which need not start neutral, nor ever be so."""
    low = np.percentile(faces, 10, axis=0)
    neutral = np.clip(np.minimum(low, low[OTHER_SIDE] + 0.1), 0, _MOST_RESTING)
    neutral[_LOOKS] = np.minimum(np.median(faces, axis=0), _MOST_RESTING_LOOK)[_LOOKS]
    return USUAL_FOR_A_CAMERA.with_neutral(neutral)
