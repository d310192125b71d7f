"""The sounds that cues play. They overlap, and each says when it is heard, so that a face can keep in step."""

import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.ticks import SAMPLE_RATE

_LOST_SECONDS = 0.25


def stretch_of(samples: NDArray[np.int16], first: int, count: int) -> NDArray[np.int16]:
    """With silence before the sound begins. It is short where the sound ends."""
    part = samples[max(first, 0) : max(first + count, 0)]
    return np.concatenate([np.zeros((min(-first, count), part.shape[1]), np.int16), part]) if first < 0 else part


class Track:
    """The audio thread moves it on."""

    def __init__(self, samples: NDArray[np.int16], volume: float, delay: float) -> None:
        self._samples, self._volume, self._delay = samples, volume, delay
        self._cursor = -round(max(delay, 0) * SAMPLE_RATE)
        self._level, self._falling = 1.0, 0.0  # each sample
        self._mixed_at = time.perf_counter()
        self._heard: tuple[int, float] | None = None  # a sample, and when it leaves the speaker

    @property
    def ended(self) -> bool:
        return self._cursor >= len(self._samples) or self._level <= 0

    def fade_out(self, seconds: float) -> None:
        self._falling = max(self._falling, 1 / (max(seconds, 0.01) * SAMPLE_RATE))

    def seconds_at(self, now: float) -> float | None:
        """How far into its take a face should be. None until the card has played some of it."""
        heard = self._heard
        return heard[0] / SAMPLE_RATE + now - heard[1] + self._delay if heard else None

    def add_to(self, total: NDArray[np.float32], now: float, latency: float) -> None:
        if (gap := now - self._mixed_at) > _LOST_SECONDS:
            self._cursor += round(gap * SAMPLE_RATE)  # the face went on while the card was away
        self._mixed_at, self._heard = now, (self._cursor, now + latency)
        part = stretch_of(self._samples, self._cursor, len(total))
        levels = np.maximum(self._level - self._falling * np.arange(len(part), dtype=np.float32), 0)
        total[: len(part)] += part * (self._volume * levels**2)[:, None]
        self._cursor += len(total)
        self._level -= self._falling * len(total)


def mix_into(output: NDArray[np.int16], tracks: Sequence[Track], now: float, latency: float) -> None:
    total = output.astype(np.float32)
    for track in tracks:
        track.add_to(total, now, latency)
    output[:] = np.clip(total, -32768, 32767)
