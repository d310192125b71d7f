"""From samples to few keys."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.easing import smoothstep
from emoticon_app.takes.curves import (
    INTERPOLATION,
    SLOPE_IN,
    SLOPE_OUT,
    TICK,
    Curve,
    Interpolation,
    Keyed,
    keys_through,
    with_smooth_slopes,
)

KEY_TOLERANCE = 0.02
Doubles = NDArray[np.float64]
_HOLD_FRAMES = 4
_PEAK_TOLERANCES = 20  # a turn this large gets a key of its own, for an animator to take hold of
_CANDIDATES, _LONGEST_SPAN = 32, 1024
_SMOOTH_SHARE = 0.8  # a span keeps the curve's own slopes if it then reaches this share of the way


def fitted(values: Floats, tolerance: float = KEY_TOLERANCE, end_slopes: tuple[float, float] | None = None) -> Keyed:
    """Within the tolerance: each round splits every span at its worst tick."""
    every, ticks = np.arange(len(values), dtype=np.float64), np.unique([0, len(values) - 1])
    while True:
        keys = keys_through(np.column_stack([ticks, values[ticks]]))
        if end_slopes:
            keys[[0, -1], INTERPOLATION] = Interpolation.BEZIER
            keys[[0, -1], SLOPE_IN] = keys[[0, -1], SLOPE_OUT] = end_slopes
        error = np.abs((curve := Keyed.of(with_smooth_slopes(keys))).at(every) - values)
        worst = np.repeat(np.maximum.reduceat(error, ticks), np.diff(ticks, append=len(values)))
        if not len(found := np.flatnonzero((error == worst) & (error > tolerance))):
            return curve
        _, first_of_each_span = np.unique(np.searchsorted(ticks, found), return_index=True)
        ticks = np.union1d(ticks, found[first_of_each_span])


def fitted_on_frames(curve: Curve, length: int, frame: float, start: int) -> Keyed:
    """Within the tolerance on every frame of a take in which the curve begins at `start`. `frame` is in ticks."""
    ticks = np.arange(math.ceil(start / frame), math.ceil((start + length - 1) / frame) + 1) * frame - start
    keys = fitted(curve.at(ticks)).keys
    keys[:, TICK] = ticks[keys[:, TICK].astype(np.intp)].round(6)
    return Keyed.of(with_smooth_slopes(keys))


def bezier_keys(curves: Floats, tolerance: float) -> Doubles:
    """From (frame, curve) to (curve, key, 4): frame, value, and the slopes in and out. The curves share their frames.

    Keys lie on whole frames and on the curve. A rest stays flat, and nothing overshoots a peak.
    """
    values = _without_blips(curves.astype(np.float64), tolerance)
    slopes = _own_slopes(values)
    frames, leaving, arriving = [0], [], [slopes[0]]
    for first, last in pairwise(_landmarks(values, tolerance)):
        bounds = values[first : last + 1].min(axis=0), values[first : last + 1].max(axis=0)
        while (at := frames[-1]) < last:
            if np.array_equal(*bounds):
                length, out, into = last - at, 0 * slopes[at], 0 * slopes[at]
            else:
                length, out, into = _longest_span(values[at : last + 1], slopes[at : last + 1], bounds, tolerance)
            frames.append(at + length)
            leaving.append(out)
            arriving.append(into)
    columns = np.broadcast_arrays(np.array(frames)[:, None], values[frames], arriving, [*leaving, slopes[-1]])
    return np.stack(columns, axis=-1).swapaxes(0, 1)


def _rests(values: Doubles) -> NDArray[np.intp]:
    """(rest, 2): where each stay at zero starts and stops."""
    runs = np.flatnonzero(np.diff(~values.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    return runs[runs[:, 1] - runs[:, 0] > _HOLD_FRAMES]


def _without_blips(values: Doubles, tolerance: float) -> Doubles:
    """A move too small to see, between two rests, is not worth its keys."""
    for start, stop in np.concatenate([[0], _rests(values).ravel(), [len(values)]]).reshape(-1, 2):
        if np.abs(values[start:stop]).max(initial=0) <= tolerance:
            values[start:stop] = 0
    return values


def _own_slopes(values: Doubles) -> Doubles:
    """Flat at a peak, beside a hold and at either end."""
    steps, slopes = np.diff(values, axis=0), np.zeros_like(values)
    slopes[1:-1] = (steps[:-1] + steps[1:]) / 2 * (steps[:-1] * steps[1:] > 0)
    return slopes


def _landmarks(values: Doubles, tolerance: float) -> list[int]:
    """The frames that must have a key: the ends, the edges of rests at zero, and large peaks."""
    from scipy.signal import find_peaks  # slow to import

    found = [np.array([0, len(values) - 1]), (_rests(values) - (0, 1)).ravel()]
    for curve in (*values.T, *-values.T):
        _, peaks = find_peaks(curve, prominence=_PEAK_TOLERANCES * tolerance, plateau_size=1)
        found += [peaks["left_edges"], peaks["right_edges"]]
    return list(map(int, np.unique(np.concatenate(found))))


def _longest_span(
    values: Doubles, slopes: Doubles, bounds: tuple[Doubles, Doubles], tolerance: float
) -> tuple[int, Doubles, Doubles]:
    """Its length in frames, and its slopes. They break from the curve's own only where that saves keys."""
    window = _CANDIDATES
    while True:
        window = min(window, len(values) - 1)
        lengths, inside, rise, handles, solver = _spans(window)
        start, ends, third = values[0], values[lengths], lengths[:, None, None] / 3
        left = inside * (values[: window + 1] - start) - rise * (ends - start)[:, None]
        own = np.stack([np.broadcast_to(slopes[0], ends.shape), -slopes[lengths]], axis=1) * third
        # (own or best, length, end, curve): each handle's height over its key. A curve stays between its handles.
        keys = np.stack([np.broadcast_to(start, ends.shape), ends], axis=1)
        heights = np.clip(np.stack([own, solver @ left]), bounds[0] - keys, bounds[1] - keys)
        fits = np.abs(handles @ heights - left).max(axis=(2, 3)) <= tolerance
        smooth, free = (fits * lengths).argmax(axis=1)
        kind, chosen = (0, smooth) if lengths[smooth] >= _SMOOTH_SHARE * lengths[free] else (1, free)
        if lengths[free] < 0.75 * window or window in (len(values) - 1, _LONGEST_SPAN):
            if fits[1, -1] and not fits[0, -1] and window == len(values) - 1:
                kind, chosen = 1, len(lengths) - 1
            out, back = heights[kind, chosen] / third[chosen]
            return int(lengths[chosen]), out, -back
        window *= 2


@lru_cache(256)
def _spans(window: int) -> tuple[NDArray[np.intp], Doubles, Doubles, Doubles, Doubles]:
    """The lengths to try; each one's frames, and what its rise and its handles add to them; and the least squares."""
    lengths = np.unique(np.linspace(1, window, _CANDIDATES).round().astype(np.intp))
    along = (np.arange(window + 1) / lengths[:, None])[..., None]
    inside = (along <= 1).astype(np.float64)
    handles = inside * 3 * along * (1 - along) * np.concatenate([1 - along, along], axis=-1)
    return lengths, inside, inside * smoothstep(along), handles, np.linalg.pinv(handles)
