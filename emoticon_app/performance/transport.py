"""Where the playhead is, and whether the take is on the face."""

from enum import IntEnum

_FADE_TICKS = 12


class Mode(IntEnum):
    LIVE = 0  # the hands alone; the take waits
    PLAYING = 1
    PAUSED = 2
    RECORDING = 3


class Transport:
    def __init__(self) -> None:
        self.mode = Mode.LIVE
        self.position = 0
        self.length = 0
        self._faded_in = 0

    @property
    def shows_take(self) -> bool:
        return self.mode in (Mode.PLAYING, Mode.PAUSED)

    @property
    def presence(self) -> float:
        """How much of the take is on the face. It fades, so that starting and stopping never pop."""
        return self._faded_in / _FADE_TICKS

    def load(self, length: int) -> None:
        self.length = length
        if self.mode is not Mode.RECORDING:
            self.mode, self.position, self._faded_in = Mode.LIVE, 0, 0

    def play_or_pause(self) -> None:
        if self.mode is Mode.PLAYING:
            self.mode = Mode.PAUSED
        elif self.mode is not Mode.RECORDING and self.length:
            if self.mode is Mode.LIVE or self.position >= self.length - 1:
                self.position = 0
            self.mode = Mode.PLAYING

    def seek(self, tick: int) -> None:
        if self.mode is not Mode.RECORDING and self.length:
            self.position = min(max(tick, 0), self.length - 1)
            if self.mode is Mode.LIVE:
                self.mode = Mode.PAUSED

    def record(self) -> None:
        self.mode, self.position, self._faded_in = Mode.RECORDING, 0, 0

    def stop(self) -> None:
        self.mode = Mode.LIVE

    def advance(self) -> None:
        self._faded_in = min(max(self._faded_in + (1 if self.shows_take else -1), 0), _FADE_TICKS)
        if self.mode is Mode.PLAYING and self.position >= self.length - 1:
            self.stop()
        elif self.mode in (Mode.PLAYING, Mode.RECORDING):
            self.position += 1
