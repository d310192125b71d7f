"""Few keys for an exported curve. They lie on the curve and are joined by straight lines, so nothing overshoots."""

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats

# The largest error in a weight, for the most and the least visible shapes.
TOLERANCES = (0.01, 0.03)
_VISIBILITIES = (2.0, 6.0)
_HOLD_FRAMES = 4


def tolerances(visibility: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.interp(visibility, _VISIBILITIES, TOLERANCES[::-1]).round(3))


def key_frames(curves: Floats, tolerance: NDArray[np.float64]) -> NDArray[np.bool_]:
    """(frame, curve): which frames to keep. Each line runs as far as the slopes that its frames allow overlap."""
    keep = _hold_edges(curves)
    keep[[0, -1]] = True
    since, anchor = np.zeros(curves.shape[1]), curves[0].astype(np.float64)
    least, most = np.full_like(anchor, -np.inf), np.full_like(anchor, np.inf)
    for frame in range(1, len(curves)):
        since += 1
        slope = (curves[frame] - anchor) / since
        ends = keep[frame - 1]
        ends |= (slope < least) | (slope > most)
        if ends.any():
            anchor[ends], since[ends], least[ends], most[ends] = curves[frame - 1, ends], 1, -np.inf, np.inf
            slope = (curves[frame] - anchor) / since
        room = tolerance / since
        np.maximum(least, slope - room, out=least)
        np.minimum(most, slope + room, out=most)
    return keep


def _hold_edges(curves: Floats) -> NDArray[np.bool_]:
    """Where a curve comes to zero for a while, or leaves it. A shape that rests must not creep."""
    resting = np.pad(curves == 0, ((_HOLD_FRAMES, _HOLD_FRAMES), (0, 0)))
    runs = np.asarray(np.lib.stride_tricks.sliding_window_view(resting, _HOLD_FRAMES + 1, axis=0).all(axis=-1))
    before, after = resting[_HOLD_FRAMES - 1 :][: len(curves)], resting[_HOLD_FRAMES + 1 :][: len(curves)]
    edges: NDArray[np.bool_] = (runs[_HOLD_FRAMES:] & ~before) | (runs[: len(curves)] & ~after)
    return edges
