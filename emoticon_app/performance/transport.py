"""Where the playhead is, and what is being recorded."""

from dataclasses import dataclass
from enum import IntEnum

from emoticon_app.channels.events import Plan
from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE

_PRE_ROLL_TICKS = 2 * TICK_RATE


class Mode(IntEnum):
    LIVE = 0  # the hands alone; the take waits
    PLAYING = 1
    PAUSED = 2
    RECORDING = 3  # a new take
    OVERDUBBING = 4  # a new layer of this take

    @property
    def records(self) -> bool:
        return self in (Mode.RECORDING, Mode.OVERDUBBING)

    @property
    def shows_take(self) -> bool:
        return self in (Mode.PLAYING, Mode.PAUSED, Mode.OVERDUBBING)


@dataclass(frozen=True)
class Window:
    """The ticks that a recording keeps."""

    start: int
    end: int
    loops: bool = False


class Transport:
    def __init__(self) -> None:
        self.mode = Mode.LIVE
        self.position = 0.0  # between ticks only at half or quarter speed
        self.length = 0
        self.plan = Plan()
        self.looping = False
        self.ran_out = False  # the take played to its end, and so leaves the face gently
        self.countdown = 0
        self.window = Window(0, MOST_TICKS)
        self._recording_speed = 1.0

    @property
    def speed(self) -> float:
        """Ticks of the take to one of the clock."""
        if self.mode.records:
            return 0 if self.countdown else self._recording_speed
        return float(self.mode is Mode.PLAYING)

    @property
    def keeps_this_tick(self) -> bool:
        rolling = self.mode.records and not self.countdown
        return rolling and self.position.is_integer() and self.window.start <= self.position < self.window.end

    def load(self, length: int, *, edited: bool = False) -> None:
        """An edit of the same take leaves the playhead where it is."""
        self.length, self.ran_out = length, self.ran_out and edited
        if not (edited and length) and not self.mode.records:
            self.mode, self.position = Mode.LIVE, 0.0

    def play_or_pause(self) -> None:
        if self.mode is Mode.PLAYING:
            self.mode = Mode.PAUSED
        elif not self.mode.records and self.length:
            start, end = self._playing_range()
            if self.mode is Mode.LIVE or self.position >= end - 1:
                self.position = float(start)
            self.mode = Mode.PLAYING

    def seek(self, tick: int) -> None:
        """Also past the end, where the next key may go."""
        if not self.mode.records and self.length:
            self.position = float(min(max(tick, 0), MOST_TICKS - 1))
            if self.mode is Mode.LIVE:
                self.mode = Mode.PAUSED

    def record(self) -> None:
        self._start(Mode.RECORDING, 0, Window(0, MOST_TICKS))

    def overdub(self) -> None:
        here = int(self.position) if self.mode.shows_take and self.position < self.length - 1 else 0
        if self.looping:
            window = Window(*self._playing_range(), loops=True)
        elif self.plan.punch and self.plan.span:
            window = Window(self.plan.span[0], self.plan.span[1] + 1)
        else:
            window = Window(here, MOST_TICKS)
        run_up = here if 0 < here < window.start else max(window.start - _PRE_ROLL_TICKS, 0)
        self._start(Mode.OVERDUBBING, here if window.end == MOST_TICKS else run_up, window)

    def stop(self) -> None:
        # After an overdub the take stays on the face, where the animator is working.
        self.mode = Mode.PAUSED if self.mode is Mode.OVERDUBBING else Mode.LIVE
        self.position, self.countdown = float(int(self.position)), 0

    def advance(self) -> None:
        self.position += self.speed
        self.countdown = max(self.countdown - 1, 0)
        self.ran_out &= self.mode is Mode.LIVE
        if self.mode is Mode.PLAYING:
            start, end = self._playing_range()
            if self.position >= end:
                self.position = float(start if self.looping else end - 1)
                self.mode, self.ran_out = (Mode.PLAYING, False) if self.looping else (Mode.LIVE, True)
        elif self.mode.records and self.position >= self.window.end:
            self.position = float(self.window.start if self.window.loops else self.window.end - 1)
            if not self.window.loops:
                self.stop()

    def _playing_range(self) -> tuple[int, int]:
        span = self.plan.span if self.looping else None
        return (span[0], span[1] + 1) if span else (0, self.length)

    def _start(self, mode: Mode, position: int, window: Window) -> None:
        self.countdown = 0 if self.mode is Mode.PLAYING and position == self.position else self.plan.count_in
        self.mode, self.position, self.window, self._recording_speed = mode, float(position), window, self.plan.speed
