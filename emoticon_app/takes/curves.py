"""A curve is `Sampled`, as a hand played it, or `Keyed`. Both answer `at(ticks)`, and hold their end values."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.easing import clamped

Ticks: TypeAlias = NDArray[np.float64]
# A row for each key, in order of time. Slopes are per tick, and the interpolation is of the span after the key.
Keys: TypeAlias = NDArray[np.float64]
TICK, VALUE, SLOPE_IN, SLOPE_OUT, INTERPOLATION = range(KEY_COLUMNS := 5)
_BLOCK_KEYS = 128


class Interpolation(IntEnum):
    SMOOTH = 0  # a Bézier whose tangents follow the neighbours and never overshoot (PCHIP)
    BEZIER = 1  # its tangents stay as they are
    LINEAR = 2
    STEPPED = 3


@dataclass(frozen=True, eq=False)
class Sampled:
    values: Floats  # one a tick, joined by straight lines

    def at(self, ticks: Ticks) -> Floats:
        inside = clamped(ticks, 0, len(self.values) - 1)
        before = inside.astype(np.intp)
        values = self.values[before]
        if (along := (inside - before).astype(np.float32)).any():
            values += (self.values[np.minimum(before + 1, len(self.values) - 1)] - values) * along
        return values


class Keyed:
    """The keys lie in blocks, and an edit shares those that it leaves alone, so it costs only what it changes."""

    def __init__(self, blocks: tuple[Keys, ...], starts: Ticks) -> None:
        self._blocks, self._starts = blocks, starts

    @classmethod
    def of(cls, keys: Keys) -> "Keyed":
        """From at least one key, with its slopes."""
        blocks = tuple(keys[start : start + _BLOCK_KEYS] for start in range(0, len(keys), _BLOCK_KEYS))
        return cls(blocks, keys[::_BLOCK_KEYS, TICK].copy())

    @classmethod
    def through(cls, points: ArrayLike) -> "Keyed":
        return cls.of(with_smooth_slopes(keys_through(points)))

    @property
    def keys(self) -> Keys:
        return np.concatenate(self._blocks)

    @property
    def first_tick(self) -> float:
        return float(self._starts[0])

    @property
    def last_tick(self) -> float:
        return float(self._blocks[-1][-1, TICK])

    def __len__(self) -> int:
        return sum(map(len, self._blocks))

    def between(self, first: float, last: float) -> Keys:
        near = np.concatenate(self._blocks[self._around(first, last)])
        return near[(near[:, TICK] >= first) & (near[:, TICK] <= last)]

    def neighbours(self, tick: float) -> tuple[float, float]:
        """The ticks of the keys before and after, or an infinity."""
        near = np.concatenate(self._blocks[self._around(tick, tick)])[:, TICK]
        return float(near[near < tick].max(initial=-np.inf)), float(near[near > tick].min(initial=np.inf))

    def at(self, ticks: Ticks) -> Floats:
        """Between whole ticks it runs straight, as a sampled curve does, but it still meets every key."""
        if not len(ticks):
            return np.zeros(0, np.float32)
        left, right = self._spans(ticks)
        inside = clamped(ticks, left[TICK], right[TICK])
        before = np.maximum(np.floor(inside), left[TICK])
        values = _on_span(left, right, before)
        if (inside != before).any():
            after = np.minimum(np.ceil(inside), right[TICK])
            values += (_on_span(left, right, after) - values) * (inside - before) / np.maximum(after - before, 1e-12)
        return values.astype(np.float32)

    def spliced(self, first: float, last: float, keys: Keys, *, smoothing: bool = True) -> "Keyed | None":
        """With `keys` in place of those from `first` to `last`; None if no key is left.

        With `smoothing`, the new keys and their two neighbours get fresh slopes if they are smooth.
        """
        around = self._around(first, last)
        near = np.concatenate(self._blocks[around])
        before, after = near[near[:, TICK] < first], near[near[:, TICK] > last]
        if not len(joined := np.concatenate([before, keys, after])):
            return None
        if smoothing:
            touched = slice(max(len(before) - 1, 0), len(before) + len(keys) + 1)
            joined[touched] = with_smooth_slopes(joined)[touched]
        # Evenly, so that each block has the two neighbours which the next edit needs.
        blocks = [block.copy() for block in np.array_split(joined, -(-len(joined) // _BLOCK_KEYS))]
        starts = [
            self._starts[: around.start],
            np.array([block[0, TICK] for block in blocks]),
            self._starts[around.stop :],
        ]
        return Keyed((*self._blocks[: around.start], *blocks, *self._blocks[around.stop :]), np.concatenate(starts))

    def key_at(self, tick: float) -> Keys:
        """The key that is there, or else one that leaves the curve's shape as it is."""
        if len(there := self.between(tick, tick)):
            return there
        left, right = self._spans(at := np.array([float(tick)]))
        if not left[TICK] < tick < right[TICK]:
            return np.array([[tick, self.at(at)[0], 0, 0, Interpolation.BEZIER]], np.float64)
        step = 1e-4
        slope = (_on_span(left, right, at + step) - _on_span(left, right, at - step))[0] / (2 * step)
        kind = max(left[INTERPOLATION, 0], Interpolation.BEZIER)
        return np.array([[tick, _on_span(left, right, at)[0], slope, slope, kind]], np.float64)

    def _around(self, first: float, last: float) -> slice:
        """The blocks that hold these ticks, and one more on either side."""
        start, stop = np.searchsorted(self._starts, (first, last), "right").tolist()
        return slice(max(start - 2, 0), min(stop + 1, len(self._blocks)))

    def _spans(self, ticks: Ticks) -> tuple[Keys, Keys]:
        """(column, tick): the keys on either side. Past the last key, both are the last."""
        near = np.concatenate(self._blocks[self._around(ticks.min(), ticks.max())]).T
        left = np.maximum(np.searchsorted(near[TICK], ticks, "right") - 1, 0)
        return near.take(left, axis=1), near.take(np.minimum(left + 1, near.shape[1] - 1), axis=1)


Curve: TypeAlias = Sampled | Keyed


def keys_through(points: ArrayLike, interpolation: Interpolation = Interpolation.SMOOTH) -> Keys:
    """From (tick, value) in any order. The later of two on one tick wins."""
    given = np.asarray(points, np.float64).reshape(-1, 2)[::-1]
    ticks, latest = np.unique(given[:, TICK], return_index=True)
    keys = np.zeros((len(ticks), KEY_COLUMNS))
    keys[:, TICK], keys[:, VALUE], keys[:, INTERPOLATION] = ticks, given[latest, VALUE], interpolation
    return keys


def with_smooth_slopes(keys: Keys) -> Keys:
    """Fritsch and Butland's weighted harmonic mean; flat at a peak and at either end."""
    widths = np.diff(keys[:, TICK])
    chords, slopes = np.diff(keys[:, VALUE]) / widths, np.zeros(len(keys))
    early, late = 2 * widths[1:] + widths[:-1], widths[1:] + 2 * widths[:-1]
    rising = chords[:-1] * chords[1:]
    np.divide((early + late) * rising, early * chords[1:] + late * chords[:-1], out=slopes[1:-1], where=rising > 0)
    keys, smooth = keys.copy(), keys[:, INTERPOLATION] == Interpolation.SMOOTH
    keys[smooth, SLOPE_IN] = keys[smooth, SLOPE_OUT] = slopes[smooth]
    return keys


def _on_span(left: Keys, right: Keys, ticks: Ticks) -> NDArray[np.float64]:
    width, rise, kind = right[TICK] - left[TICK], right[VALUE] - left[VALUE], left[INTERPOLATION]
    along = (ticks - left[TICK]) / np.maximum(width, 1e-12)
    bow = (left[SLOPE_OUT] * width - rise) * (1 - along) - (right[SLOPE_IN] * width - rise) * along
    change = along * (rise * (kind != Interpolation.STEPPED) + (1 - along) * bow * (kind <= Interpolation.BEZIER))
    values: NDArray[np.float64] = left[VALUE] + change
    return values
