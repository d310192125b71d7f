"""The live method: a mouth from the sound alone, in any language. Loudness opens it; the spectrum shapes it."""

import math

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import VISEME_NAMES, Floats

WINDOW_SECONDS = 0.024
SILENT_DECIBELS = -90.0
_RANGE_DECIBELS = 30  # below the recent peak, the mouth is shut
_PEAK_FALL = 3.0  # decibels a second
_OPENING_SECONDS, _CLOSING_SECONDS = 0.012, 0.022
_EDGES = (150, 480, 1000, 1700, 3400, 7500)  # hertz
_SHAPES = [VISEME_NAMES.index(name) for name in ("aa", "e", "i", "o", "u", "ss")]


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0), 1)


class Listener:
    def __init__(self, sample_rate: int, steps_a_second: float) -> None:
        self.size = round(sample_rate * WINDOW_SECONDS)
        self._taper = np.hanning(self.size)
        self._bins = np.searchsorted(np.fft.rfftfreq(self.size, 1 / sample_rate), _EDGES)
        self._step = 1 / steps_a_second
        self._peak = -35.0
        self._mouth = np.zeros(len(VISEME_NAMES), np.float32)
        self.decibels = SILENT_DECIBELS

    def hear(self, samples: NDArray[np.int16], gate: float) -> Floats:
        """From the newest `size` samples, and the level in decibels below which there is no speech."""
        power = np.abs(np.fft.rfft(samples * self._taper / 32768)) ** 2 * (16 / 3 / self.size**2)
        low, first, between, second, hiss = (10 * np.log10(np.add.reduceat(power, self._bins)[:-1] + 1e-12)).tolist()
        self.decibels = max(10 * math.log10(power[self._bins[0] :].sum() + 1e-12), SILENT_DECIBELS)
        self._peak = max(self.decibels, self._peak - _PEAK_FALL * self._step, gate + 15)
        opening = _ramp(self.decibels, max(gate, self._peak - _RANGE_DECIBELS), self._peak - 4)
        # A high first formant is an open jaw; a high second one is spread lips, and a low one rounded.
        wide, spread, hissing = (
            _ramp(first - low, -10, 4),
            _ramp(second - max(first, between), -16, -2),
            _ramp(hiss - max(low, first), -6, 6),
        )
        rounded = (1 - spread) * _ramp(max(low, first) - max(between, second), 10, 24)
        plain = 1 - spread - rounded
        vowels = np.array(
            [plain * (0.4 + 0.6 * wide), spread * wide, spread * (1 - wide), rounded * wide, rounded * (1 - wide)]
        )
        target = np.zeros_like(self._mouth)
        target[_SHAPES] = *(vowels * opening * (1 - hissing)), hissing * min(2 * opening, 1)
        seconds = _OPENING_SECONDS if target.sum() >= self._mouth.sum() else _CLOSING_SECONDS
        mouth = self._mouth + (target - self._mouth) * np.float32(1 - math.exp(-self._step / seconds))
        self._mouth = np.where(mouth > 0.004, mouth, np.float32(0))
        return self._mouth
