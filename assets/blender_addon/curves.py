"""Curves of keys with slopes, and new curves worked out from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.floating[Any]]
_MOST_ROUNDS = 6


@dataclass(frozen=True, eq=False)
class Curve:
    keys: Doubles  # (key, 4): seconds, value, and the slopes in and out, per second
    linear: bool = False

    @classmethod
    def straight(cls, points: Doubles) -> "Curve":
        chords = np.diff(points[:, 1]) / np.diff(points[:, 0])
        return cls(np.column_stack([points, np.append(0, chords), np.append(chords, 0)]), linear=True)

    @classmethod
    def flat(cls, value: float) -> "Curve":
        return cls(np.array([[0, value, 0, 0]], float))

    def at(self, times: Doubles) -> Doubles:
        return self.with_slopes(times, arriving=False)[0]

    def with_slopes(self, times: Doubles, *, arriving: bool) -> tuple[Doubles, Doubles]:
        """It holds its end values."""
        after = np.searchsorted(self.keys[:, 0], times, "left" if arriving else "right")
        left, right = self.keys[np.maximum(after - 1, 0)].T, self.keys[np.minimum(after, len(self.keys) - 1)].T
        inside = right[0] > left[0]
        width = np.where(inside, right[0] - left[0], 1)
        along, chord = inside * (times - left[0]) / width, (right[1] - left[1]) / width
        square, cube = 3 * chord - 2 * left[3] - right[2], left[3] + right[2] - 2 * chord
        values = left[1] + width * along * (left[3] + along * (square + along * cube))
        return values, inside * (left[3] + along * (2 * square + 3 * along * cube))


def derived(sources: Sequence[Curve], convert: Callable[[Doubles], Doubles], error: float, fps: float) -> list[Curve]:
    """`convert` takes (time, source) to (time, result). Keys are added to the sources' only where it bends too much."""
    times, step = np.unique(np.concatenate([each.keys[:, 0] for each in sources])), 0.25 / fps

    def slopes(arriving: bool) -> Doubles:
        values, change = np.stack([each.with_slopes(times, arriving=arriving) for each in sources], axis=-1)
        return (convert(values + step * change) - convert(values - step * change)) / (2 * step)

    def exact(at: Doubles) -> Doubles:
        return convert(np.column_stack([each.at(at) for each in sources]))

    for _ in range(_MOST_ROUNDS):
        columns = np.broadcast_arrays(times[:, None], exact(times), slopes(True), slopes(False))
        curves = [Curve(keys) for keys in np.stack(columns, axis=-1).swapaxes(0, 1)]
        middles = np.round((times[1:] + times[:-1]) / 2 * fps)[np.diff(times) * fps > 1.5] / fps
        if not len(middles):
            break
        wrong = np.abs(np.column_stack([each.at(middles) for each in curves]) - exact(middles)).max(axis=1) > error
        if not wrong.any():
            break
        times = np.union1d(times, middles[wrong])
    return curves
