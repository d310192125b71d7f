"""Plays a take's sound beside the transport, and says how far the card's clock is from it. Cues' tracks join in."""

import time
from collections.abc import Callable
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from emoticon_app.channels.durations import TYPED_TIME
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.sound.card import forget_output, keep_output, rescan, sound_card
from emoticon_app.sound.tracks import Track, mix_into, stretch_of
from emoticon_app.tables import Table
from emoticon_app.worker import Worker

_SAMPLES_A_TICK = SAMPLE_RATE // TICK_RATE
_LOST_SECONDS = 0.25
_GRAIN = 9 * _SAMPLES_A_TICK  # what is heard of each place while scrubbing
_GRAIN_FADE = np.minimum(1 - np.abs(np.linspace(-1, 1, _GRAIN)), 0.15)[:, None] / 0.15
_CLICK = (np.sin(np.arange(2400) * 0.13) * np.linspace(12000, 0, 2400)).astype(np.int16)[:, None]


class SoundOutput(Table):
    device: str | None = None  # None: the system's own
    # Seconds by which the sound comes later, for a slow projector. Below 0 the face waits, for slow speakers.
    delay: Annotated[float, Field(ge=-1, le=2), TYPED_TIME] = 0.0


def speakers() -> list[str]:
    with sound_card(afresh=True) as card:
        return list(_outputs_of(card))


def _outputs_of(card: Any) -> dict[str, int]:
    found: dict[str, int] = {}
    for each in card.query_devices():
        if each["max_output_channels"] >= 2:
            found.setdefault(each["name"], each["index"])
    return found


class _Run:
    """One unbroken stretch of playing. The audio thread moves it on; the engine replaces it to jump."""

    def __init__(self, samples: NDArray[np.int16], cursor: float, speed: float) -> None:
        self.samples, self.cursor, self.speed = samples, cursor, speed
        self.heard: tuple[float, float] | None = None  # a sample, and when it leaves the speaker


class Speaker:
    def __init__(self, warn: Callable[[str], None], alarm: Callable[[str], None]) -> None:
        self._warn, self._alarm, self._warned = warn, alarm, False
        self._output, self._may_rescan, self._wanted = SoundOutput(), False, False
        self._opened_for: str | None = None  # the device that was asked for
        self._fell_back = False
        self._tracks: tuple[Track, ...] = ()
        self._samples: NDArray[np.int16] | None = None
        self._run: _Run | None = None
        self._expected = -1.0
        self.problem = ""
        self._scrubbed_to: int | None = None
        self._stream: Any = None
        self._opener = Worker("speaker")
        self.latency = 0.0
        keep_output(self)

    @property
    def playing(self) -> bool:
        """Only a stream moves a sound on, so without one it would never end."""
        sounding = self._tracks or not self._is_silent(self._run)
        return bool(sounding and self._stream and self._stream.active)

    def use(self, output: SoundOutput, *, may_rescan: bool) -> None:
        """A rescan would cut a microphone off."""
        before, self._output, self._may_rescan = self._output, output, may_rescan
        if self._wanted and output.device != before.device:
            self.reopen()

    def reopen(self) -> None:
        self._wanted = True
        self._opener.run(self._open)

    def reconnect(self) -> None:
        """Looks again for a device that was absent."""
        if self._wanted:
            self._opener.run(lambda: self._open(again=self._fell_back))

    def play(self, tracks: tuple[Track, ...]) -> None:
        """Call it every tick, with all that are sounding."""
        if tracks and tracks[-1] not in self._tracks:
            self.reopen()  # in case the stream has died
        self._tracks = tracks

    def close_stream(self) -> bool:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()
        return stream is not None

    def load(self, samples: NDArray[np.int16] | None) -> None:
        if samples is not None and samples is not self._samples:
            self.reopen()
        if samples is not self._samples:
            self._samples, self._run = samples, None

    def scrub(self, position: int) -> None:
        """A moment of the sound is heard, as soon as the last has ended."""
        self._scrubbed_to = position

    def follow(self, position: float, speed: float, countdown: int = 0) -> float:
        """Call it every tick. Returns by how many seconds the sound that is heard lags the transport."""
        run, jumped = self._run, position != self._expected
        self._expected = position + speed
        if self._samples is None or not speed:
            if countdown and countdown % TICK_RATE == 0 and self._stream:
                self._run = _Run(_CLICK, 0, 1)
            elif run and run.samples is self._samples:
                self._run = self._tail_of(run)
            elif self._samples is not None and self._scrubbed_to is not None and self._is_silent(run):
                grain, self._scrubbed_to = self._samples[self._scrubbed_to * _SAMPLES_A_TICK :][:_GRAIN], None
                self._run = _Run((grain * _GRAIN_FADE[: len(grain)]).astype(np.int16), 0, 1)
            return 0
        self._scrubbed_to, due = None, position * _SAMPLES_A_TICK - self._output.delay * SAMPLE_RATE * speed
        if run and run.samples is self._samples and run.speed == speed and not jumped:
            if run.heard is None:
                return 0
            sample, when = run.heard
            lag = (due - sample) / SAMPLE_RATE / speed - (time.perf_counter() - when)
            if abs(lag) < _LOST_SECONDS:
                return lag
        # In mid-take the sound starts ahead by the card's delay. At the very start, the transport waits instead.
        ahead = self.latency * SAMPLE_RATE * speed if position > 1 else 0
        self._run = _Run(self._samples, due + ahead, speed)
        return 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        forget_output(self)
        self._opener.shutdown()
        self.close_stream()

    def _is_silent(self, run: _Run | None) -> bool:
        return run is None or run.cursor >= len(run.samples)

    def _tail_of(self, run: _Run) -> _Run | None:
        """What a delay has held back."""
        end = max(int(run.cursor + self._output.delay * SAMPLE_RATE * run.speed), 0)
        return _Run(run.samples[:end], run.cursor, run.speed) if self._output.delay > 0 else None

    def _open(self, *, again: bool = False) -> None:
        device = self._output.device
        try:
            with sound_card() as card:
                if self._stream and self._stream.active and self._opened_for == device and not again:
                    return
                self.close_stream()
                self._opened_for, self._fell_back = device, bool(device and not self._start_on(card, device))
                if not self._stream:
                    self._start(card, None)
            if self._fell_back:
                self._alarm(f"The sound output {device!r} is absent or busy, so the system's own is used.")
            self.problem = ""
        except EmoticonError as error:
            self.problem = f"The sound cannot be heard: {error}"
            if not self._warned:
                self._warn(f"{self.problem}. Everything else works.")
        self._warned = not (self._stream and self._stream.active)

    def _start_on(self, card: Any, device: str) -> bool:
        if self._may_rescan and device not in _outputs_of(card):
            rescan(card)
        try:
            self._start(card, _outputs_of(card)[device])
        except (KeyError, card.PortAudioError):
            self.close_stream()
        return self._stream is not None

    def _start(self, card: Any, index: int | None) -> None:
        self._stream = card.OutputStream(
            SAMPLE_RATE, device=index, channels=2, dtype="int16", latency=0.04, callback=self._fill
        )
        self.latency = self._stream.latency
        self._stream.start()

    def _fill(self, output: NDArray[np.int16], frames: int, times: Any, _: Any) -> None:
        output.fill(0)
        now, reported = time.perf_counter(), times.outputBufferDacTime - times.currentTime
        latency = reported if 0 < reported < _LOST_SECONDS else self.latency
        if run := self._run:
            run.heard = run.cursor, now + latency
            first = int(run.cursor // 1)
            source = stretch_of(run.samples, first, int(frames * run.speed) + 2)
            if run.speed == 1:
                output[: len(source[:frames])] = source[:frames]
            elif len(source):
                places = run.cursor - first + np.arange(frames) * run.speed
                for side in (0, 1):
                    output[:, side] = np.interp(places, np.arange(len(source)), source[:, side], right=0)
            run.cursor += frames * run.speed
        if tracks := self._tracks:
            mix_into(output, tracks, now, latency)
