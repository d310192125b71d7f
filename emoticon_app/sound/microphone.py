"""The microphone. It stays closed until it is asked for."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.sound.card import sound_card
from emoticon_app.speech.listening import Listener
from emoticon_app.tables import Table

_BLOCK = 256
_STALE_TICKS = 12


class Voice(Table):
    on: bool = False
    device: str | None = None
    gate: Annotated[float, Field(ge=-80, le=0)] = -45.0  # decibels
    records: bool = True


class Heard(NamedTuple):
    visemes: Floats
    decibels: float
    samples: bytes  # since the last poll, if they are to be recorded


def microphones() -> list[str]:
    with sound_card() as card:
        return list(dict.fromkeys(each["name"] for each in card.query_devices() if each["max_input_channels"]))


class Microphone:
    def __init__(self, alarm: Callable[[str], None]) -> None:
        self._alarm, self.voice = alarm, Voice()
        self._listener = Listener(SAMPLE_RATE, TICK_RATE)
        self._arrived: deque[NDArray[np.int16]] = deque(maxlen=4000)
        self._recent = np.zeros(self._listener.size, np.int16)
        self._opener = ThreadPoolExecutor(1, "microphone")
        self._stream: Any = None
        self._waited = 0

    def use(self, voice: Voice) -> None:
        if (voice.on, voice.device) != (self.voice.on, self.voice.device):
            self._opener.submit(self._open, voice)
        self.voice = voice

    def poll(self) -> Heard | None:
        if not self.voice.on:
            return None
        fresh = [self._arrived.popleft() for _ in range(len(self._arrived))]
        self._waited = 0 if fresh else self._waited + 1
        # An unplugged microphone must not leave the mouth open.
        self._recent = np.concatenate([self._recent, *fresh])[-self._listener.size :] * (self._waited < _STALE_TICKS)
        heard = b"".join(block.tobytes() for block in fresh) if self.voice.records else b""
        return Heard(self._listener.hear(self._recent, self.voice.gate), self._listener.decibels, heard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.use(Voice())
        self._opener.shutdown()

    def _open(self, voice: Voice) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None
        if not voice.on:
            return
        try:
            with sound_card() as card:
                named = (
                    each for each in card.query_devices() if each["name"] == voice.device and each["max_input_channels"]
                )
                device = next(named, {"index": voice.device})["index"]
                self._stream = card.InputStream(SAMPLE_RATE, _BLOCK, device, 1, "int16", "low", callback=self._take)
                self._stream.start()
        except EmoticonError as error:
            self._alarm(f"The microphone does not work: {error}")

    def _take(self, samples: NDArray[np.int16], *_: Any) -> None:
        self._arrived.append(samples[:, 0].copy())
