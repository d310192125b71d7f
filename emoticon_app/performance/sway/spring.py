"""A loose spring as a finite filter, so that nothing older than `SPAN` ticks counts and a seek needs no simulation."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.easing import smoothstep
from emoticon_app.facs.pose import Pose

# Shorter than the second of stillness after which the engine dozes.
SPAN = to_ticks(0.75)
_HERTZ, _DAMPING, _TAPER = 2.8, 0.24, 0.4
_FULL_LAG = np.radians(13, dtype=np.float32)
_LEAN = np.array([0, 0.5, 0], np.float32)  # a neck that tips back carries the head as a nod upwards does


def _taps() -> Floats:
    """Oldest first: where the spring is after a knock, faded to nothing by the end of the span."""
    age = np.arange(SPAN, -1, -1)
    phase, left = 2 * np.pi * _HERTZ * age / TICK_RATE, np.minimum((1 - age / SPAN) / _TAPER, 1)
    knock = np.exp(-_DAMPING * phase) * np.sin(np.sqrt(1 - _DAMPING**2) * phase) * smoothstep(left)
    return np.asarray(knock / knock.sum(), np.float32)


_TAPS = _taps()


def head_angles(pose: Pose) -> Floats:
    """(..., 3): what swings it."""
    return pose.head + pose.lean[..., None] * _LEAN


def lag_of(path: Floats) -> Floats:
    """From (..., `SPAN` + 1, 3) angles that end at this tick, to radians. It is exactly 0 for a head that is still."""
    return _TAPS @ (path - path[..., -1:, :])


def sway_of(lag: Floats) -> Floats:
    """From -1 to 1, with no hard stop."""
    return np.asarray(np.tanh(lag / _FULL_LAG), np.float32)
