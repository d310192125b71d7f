"""The live method: a mouth from the sound alone, in any language. The high notes open it; the spectrum shapes it."""

import math
import operator

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import VISEME_NAMES, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.speech.articulation import FAINTEST

WINDOW_SECONDS = 0.024
SILENT_DECIBELS = -90.0
_RANGE_DECIBELS = 36  # below the recent peak, the mouth is shut
_PEAK_FALL = 3.0 / TICK_RATE  # decibels
_EDGES = (150, 480, 1000, 1700, 3400, 7500)  # hertz
# Closing lips muffle the high bands and let the lowest hum on, so these are each band's share in the opening.
_OPENING_SHARES = (0.003, 0.15, 1, 1, 1)
_SHAPES = [VISEME_NAMES.index(name) for name in ("aa", "e", "i", "o", "u", "ss")]
# A real mouth opens in 55 ms at the quickest, and takes longer to pout.
_MOST_STEP, _COSTS = 18 / TICK_RATE, (1, 1, 1.05, 1.05, 1.5, 1.25)
_OPENING_EASE, _EASE = (1 - math.exp(-1 / TICK_RATE / seconds) for seconds in (0.012, 0.022))


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0), 1)


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 1e-12)


class Listener:
    """It is asked once a tick."""

    def __init__(self, sample_rate: int) -> None:
        self.size = round(sample_rate * WINDOW_SECONDS)
        self._taper = np.hanning(self.size) * math.sqrt(16 / 3) / self.size / 32768
        self._bins = np.searchsorted(np.fft.rfftfreq(self.size, 1 / sample_rate), _EDGES)
        self._peak = self._bright_peak = SILENT_DECIBELS
        self._mouth = [0.0] * len(_SHAPES)
        self.decibels = self.vowel_decibels = SILENT_DECIBELS

    def hear(self, samples: NDArray[np.int16], gate: float) -> Floats:
        """From the newest `size` samples, and the level in decibels below which there is no speech."""
        target = self._target(samples, gate)
        ease = _OPENING_EASE if sum(target) > sum(self._mouth) + _MOST_STEP else _EASE
        steps = [(aim - now) * ease for aim, now in zip(target, self._mouth, strict=True)]
        costs = [step * cost for step, cost in zip(steps, _COSTS, strict=True)]
        # The shapes that come share one speed limit, and so do those that go.
        share = _MOST_STEP / max((sum(map(abs, costs)) + abs(sum(costs))) / 2, _MOST_STEP)
        moved = (now + step * share for now, step in zip(self._mouth, steps, strict=True))
        self._mouth = [value if value > FAINTEST else 0.0 for value in moved]
        return _visemes(self._mouth)

    def aim(self, samples: NDArray[np.int16], gate: float) -> Floats:
        """The shape that `hear` moves towards."""
        return _visemes(self._target(samples, gate))

    def measure(self, samples: NDArray[np.int16]) -> list[float]:
        """Renews the levels, and gives each band's power."""
        spectrum = np.abs(np.fft.rfft(samples[-self.size :] * self._taper)) ** 2
        powers: list[float] = np.add.reduceat(spectrum, self._bins).tolist()
        self.decibels = max(_decibels(sum(powers)), SILENT_DECIBELS)
        self.vowel_decibels = _decibels(0.25 * powers[0] + sum(powers[1:4]))
        return powers[:-1]

    def _target(self, samples: NDArray[np.int16], gate: float) -> list[float]:
        low, first, between, second, hiss = map(_decibels, powers := self.measure(samples))
        bright = _decibels(sum(map(operator.mul, powers, _OPENING_SHARES)))
        self._peak = max(self.decibels, self._peak - _PEAK_FALL, gate + 15)
        self._bright_peak = max(bright, self._bright_peak - _PEAK_FALL, self._peak - 15)
        heard = _ramp(self.decibels, floor := max(gate, self._peak - _RANGE_DECIBELS), floor + 8)
        opening = heard * _ramp(bright, self._bright_peak - _RANGE_DECIBELS, self._bright_peak - 4)
        # A high first formant is an open jaw; a high second one is spread lips, and a low one rounded.
        wide, spread, hissing = (
            _ramp(first - low, -10, 4),
            _ramp(second - max(first, between), -16, -2),
            _ramp(hiss - max(low, first), -6, 6),
        )
        rounded = (1 - spread) * _ramp(max(low, first) - max(between, second), 10, 24)
        plain, voiced = 1 - spread - rounded, opening * (1 - hissing)
        vowels = (plain * (0.6 + 0.4 * wide), spread * wide, spread * (1 - wide), rounded * wide)
        pout = rounded * (1 - wide) * min(2 * voiced, 1 - hissing)
        return [*(vowel * voiced for vowel in vowels), pout, hissing * min(2 * opening, 1)]


def _visemes(shapes: list[float]) -> Floats:
    visemes = np.zeros(len(VISEME_NAMES), np.float32)
    visemes[_SHAPES] = shapes
    return visemes
