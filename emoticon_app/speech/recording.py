"""A whole sound, ready to be listened to."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.speech.phonemes import SPEECH_RATE

_GATE_BELOW_SPEECH, _GATE_ABOVE_NOISE = 38, 8  # decibels


class Recording:
    def __init__(self, samples: NDArray[np.int16], length: int) -> None:
        """At `SPEECH_RATE`, and `length` ticks long."""
        self.samples, self.length = samples if len(samples) else np.zeros(1, np.int16), length
        self.decibels = self._levels(self.samples / np.float32(32768))
        noise, self.loudest = np.quantile(self.decibels, [0.03, 0.97]).tolist()
        over_noise = min(noise + _GATE_ABOVE_NOISE, self.loudest - 15)
        self.gate: float = max(self.loudest - _GATE_BELOW_SPEECH, over_noise, -70)

    @cached_property
    def brightness(self) -> NDArray[np.float64]:
        """The level with the low notes turned down. Closing lips muffle the high ones."""
        return self._levels(np.diff(self.samples / np.float32(32768), prepend=np.float32(0)))

    def windows(self, size: int, before: int) -> Iterator[NDArray[np.int16]]:
        """For each tick, `size` samples, of which `before` lie before it."""
        padded = np.pad(self.samples, (before, size + SPEECH_RATE // TICK_RATE))
        return (padded[tick * SPEECH_RATE // TICK_RATE :][:size] for tick in range(self.length))

    def _levels(self, samples: NDArray[np.floating]) -> NDArray[np.float64]:
        starts = np.minimum(np.arange(self.length) * SPEECH_RATE // TICK_RATE, len(samples) - 1)
        power = np.add.reduceat(np.square(samples), starts) * TICK_RATE / SPEECH_RATE
        return np.asarray(10 * np.log10(power + 1e-12), np.float64)
