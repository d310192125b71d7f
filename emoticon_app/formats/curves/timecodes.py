"""Timecodes do not say how many frames make a second. The way that their frames count does."""

import re

import numpy as np
from numpy.typing import NDArray

from emoticon_app.formats.curves.sheet import counted

Doubles = NDArray[np.float64]
TIMECODE = re.compile(r"(\d\d?)[:;](\d\d?)[:;](\d\d?)[:;](\d{1,3}(?:[.,]\d+)?)")
_BASES = (24, 25, 30, 48, 50, 60, 100, 120, 1000)


def timecode_seconds(whole: Doubles, frames: Doubles, rate: float | None, usual: int, notes: list[str]) -> Doubles:
    """From each row's whole seconds and frames. `usual` is the base to assume where the rows do not show one."""
    counts = np.floor(frames)
    step = _even_step(whole, counts)
    base = round(rate) if rate else _base(whole, counts, step, usual, notes)
    positions = whole * base + counts
    if step:
        positions = _carried(positions, base, step, notes)
    fractions = frames - counts
    # Webcam tools put a row counter in the fraction's place, and one beside a rounded frame can step back.
    counts_rows = len(frames) > 2 and np.allclose(np.diff(fractions[:100]), 0.001)
    if counts_rows or (np.diff(positions + fractions) < 0).any():
        return positions / base
    return (positions + fractions) / base


def _even_step(whole: Doubles, counts: Doubles) -> float | None:
    """The frames from one row to the next, if the rows were recorded at a steady rate."""
    steps = np.diff(counts)
    if len(steps := steps[(np.diff(whole) == 0) & (steps >= 0)]) < 3:
        return None
    even = np.abs(steps - np.median(steps)) <= 1
    return float(steps[even].mean()) if even.mean() >= 0.8 else None


def _base(whole: Doubles, counts: Doubles, step: float | None, usual: int, notes: list[str]) -> int:
    highest, falls = int(counts.max()), -np.diff(counts)
    wraps = falls[(falls > 0) & np.isin(np.diff(whole), (0, 1))]
    if step and len(wraps):
        shown = float(np.median(wraps)) + step
        # Rounding can carry a frame up to the base itself.
        base = min((each for each in _BASES if each >= highest), key=lambda each: abs(each - shown))
        if abs(base - shown) > max(step, 1) and len(wraps) > 1 and np.ptp(wraps) == 0 and round(shown) > highest:
            base = round(shown)
        if abs(base - shown) <= max(step, 1):
            if base != usual:
                notes.append(f"the timecodes count {base} frames a second")
            return base
    base = next(each for each in _BASES if each > highest and each >= usual)
    if highest and not 50 <= highest < base == usual:
        notes.append(f"the timecodes do not show their rate, so {base} frames a second were assumed")
    return base


def _carried(positions: Doubles, base: int, step: float, notes: list[str]) -> Doubles:
    """A frame that was rounded apart from its second puts the row a second out: 5:23, 5:00, 6:01."""
    moves = np.diff(positions, prepend=positions[0])
    behind = (moves < -base / 2) & (moves > -base) & (moves <= step + 1 - base)
    if not behind.any():
        return positions
    # A jump ahead is the other half of such a slip only if one lies within a second. Elsewhere it is a real gap.
    beside = np.convolve(behind, np.ones(2 * base + 1))[base:-base] > 0
    ahead = (moves >= base) & (moves <= base + step + 1) & beside
    notes.append(f"rounding had put {counted(int(behind.sum()), 'timecode')} a second out, which was mended")
    return np.asarray(positions + base * (np.cumsum(behind) - np.cumsum(ahead)))
