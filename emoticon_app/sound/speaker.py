"""Plays a take's sound beside the transport, and says how far the card's clock is from it."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.sound.card import sound_card

_SAMPLES_A_TICK = SAMPLE_RATE // TICK_RATE
_LOST_SECONDS = 0.25
_CLICK = (np.sin(np.arange(2400) * 0.13) * np.linspace(12000, 0, 2400)).astype(np.int16)[:, None]


class _Run:
    """One unbroken stretch of playing. The audio thread moves it on; the engine replaces it to jump."""

    def __init__(self, samples: NDArray[np.int16], cursor: float, speed: float) -> None:
        self.samples, self.cursor, self.speed = samples, cursor, speed
        self.heard: tuple[float, float] | None = None  # a sample, and when it leaves the speaker


class Speaker:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._samples: NDArray[np.int16] | None = None
        self._run: _Run | None = None
        self._expected = -1.0
        self._stream: Any = None
        self._opener = ThreadPoolExecutor(1, "speaker")
        self._latency = 0.0

    def load(self, samples: NDArray[np.int16] | None) -> None:
        if samples is not None and samples is not self._samples:
            self._opener.submit(self._open)
        if samples is not self._samples:
            self._samples, self._run = samples, None

    def follow(self, position: float, speed: float, countdown: int = 0) -> float:
        """Call it every tick. Returns by how many seconds the sound that is heard lags the transport."""
        run, jumped = self._run, position != self._expected
        self._expected = position + speed
        if self._samples is None or not speed:
            if countdown and countdown % TICK_RATE == 0:
                self._run = _Run(_CLICK, 0, 1)
            elif run and run.samples is not _CLICK:
                self._run = None
            return 0
        if run and run.samples is self._samples and run.speed == speed and not jumped:
            if run.heard is None:
                return 0
            sample, when = run.heard
            lag = (position * _SAMPLES_A_TICK - sample) / SAMPLE_RATE / speed - (time.perf_counter() - when)
            if abs(lag) < _LOST_SECONDS:
                return lag
        # In mid-take the sound starts ahead by the card's delay. At the very start, the transport waits instead.
        ahead = self._latency * SAMPLE_RATE * speed if position > 1 else 0
        self._run = _Run(self._samples, position * _SAMPLES_A_TICK + ahead, speed)
        return 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opener.shutdown()
        if self._stream:
            self._stream.close()

    def _open(self) -> None:
        if self._stream and self._stream.active:
            return
        try:
            with sound_card() as card:
                self._stream = card.OutputStream(
                    SAMPLE_RATE, channels=2, dtype="int16", latency=0.04, callback=self._fill
                )
                self._stream.start()
                self._latency = self._stream.latency
        except EmoticonError as error:
            self._warn(f"The sound cannot be heard: {error}. Everything else works.")

    def _fill(self, output: NDArray[np.int16], frames: int, times: Any, _: Any) -> None:
        output.fill(0)
        if run := self._run:
            delay = times.outputBufferDacTime - times.currentTime
            run.heard = run.cursor, time.perf_counter() + (delay if 0 < delay < _LOST_SECONDS else self._latency)
            first = int(run.cursor)
            source = run.samples[first : first + int(frames * run.speed) + 2]
            if run.speed == 1:
                output[: len(source[:frames])] = source[:frames]
            elif len(source):
                places = run.cursor - first + np.arange(frames) * run.speed
                for side in (0, 1):
                    output[:, side] = np.interp(places, np.arange(len(source)), source[:, side], right=0)
            run.cursor += frames * run.speed
