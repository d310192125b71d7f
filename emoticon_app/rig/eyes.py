"""How far a rig's eye bones may turn."""

from typing import NamedTuple

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.pose import GAZE_RANGE


class EyeReach(NamedTuple):
    """Radians at full gaze. Inner is towards the nose."""

    inner: float = float(GAZE_RANGE[0])
    outer: float = float(GAZE_RANGE[0])
    down: float = float(GAZE_RANGE[1])
    up: float = float(GAZE_RANGE[1])

    def angles(self, gaze: Floats) -> Floats:
        """(..., eye, 2): the yaw and pitch of the left eye, and of the right."""
        positive = np.array([[self.outer, self.up], [self.inner, self.up]], np.float32)
        negative = np.array([[self.inner, self.down], [self.outer, self.down]], np.float32)
        both = gaze[..., None, :]
        return np.asarray(both * (np.where(both > 0, positive, negative) / GAZE_RANGE), np.float32)


FULL_REACH = EyeReach()
