"""The microphone. It stays closed until it is asked for."""

from collections import deque
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from emoticon_app.channels.names import ACCENTS, Floats
from emoticon_app.channels.ticks import SAMPLE_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.sound.card import sound_card
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Source, SourceError
from emoticon_app.speech.accenting import LiveAccents
from emoticon_app.speech.listening import Listener
from emoticon_app.tables import Table

MOST_ACCENTS = 2.0
_BLOCK = 256
_STALE_TICKS = 12
_UNPLUGGED_SECONDS = 2.0


class Voice(Table):
    on: bool = False
    device: str | None = None
    gate: Annotated[float, Field(ge=-80, le=0)] = -45.0  # decibels
    records: bool = True
    # Their gain. A show that does not say has none, so that older shows play as they did.
    accents: Annotated[float, Field(ge=0, le=MOST_ACCENTS)] | None = None


class Heard(NamedTuple):
    visemes: Floats
    decibels: float
    samples: bytes  # since the last poll, if they are to be recorded
    accents: Floats = np.zeros(len(ACCENTS), np.float32)

    @property
    def channels(self) -> Floats:
        return np.concatenate([self.visemes, self.accents])


def microphones() -> list[str]:
    with sound_card(afresh=True) as card:
        return list(dict.fromkeys(each["name"] for each in card.query_devices() if each["max_input_channels"]))


class Microphone(Source[Voice]):
    """It emits no events, since the mouth skips the desk and its smoothing. Each poll renews `heard`."""

    kind, title = "microphone", "Microphone"
    delays_start = False

    def __init__(self, settings: Voice, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self.heard: Heard | None = None
        self._listener = Listener(SAMPLE_RATE)
        self._accents = LiveAccents(SAMPLE_RATE)
        self._arrived: deque[NDArray[np.int16]] = deque(maxlen=4000)
        self._recent = np.zeros(self._accents.size, np.int16)
        self._waited, self._stale_since = 0, 0.0
        try:
            # Even if the old list would serve: what was plugged in since may be the system's own now.
            with sound_card(afresh=True) as card:
                self._stream = self._started(card)
        except EmoticonError as error:
            raise _failure(str(error)) from error

    @staticmethod
    def address(settings: Voice) -> str | None:
        return (settings.device or "") if settings.on else None

    def poll(self, now: float) -> None:
        fresh = [self._arrived.popleft() for _ in range(len(self._arrived))]
        self._waited = 0 if fresh else self._waited + 1
        if self._waited <= _STALE_TICKS:
            self._stale_since = now
        elif now - self._stale_since > _UNPLUGGED_SECONDS:
            raise _failure("it has stopped sending")
        # An unplugged microphone must not leave the mouth open.
        self._recent = np.concatenate([self._recent, *fresh])[-self._accents.size :] * (self._waited < _STALE_TICKS)
        samples = b"".join(block.tobytes() for block in fresh) if self.settings.records else b""
        visemes = self._listener.hear(self._recent, gate := self.settings.gate)
        accents = self._accents.hear(self._recent, self._listener, gate, self.settings.accents or 0)
        self.heard = Heard(visemes, self._listener.decibels, samples, accents)

    def close(self) -> None:
        self._stream.close()

    def _started(self, card: Any) -> Any:
        name = self.settings.device
        named = (each for each in card.query_devices() if each["name"] == name and each["max_input_channels"])
        device = next(named, {"index": name})["index"]
        stream = card.InputStream(SAMPLE_RATE, _BLOCK, device, 1, "int16", "low", callback=self._take)
        try:
            stream.start()
        except card.PortAudioError:
            stream.close()
            raise
        return stream

    def _take(self, samples: NDArray[np.int16], *_: Any) -> None:
        self._arrived.append(samples[:, 0].copy())


def _failure(reason: str) -> SourceError:
    return SourceError(
        f"The microphone does not work: {reason}", "Plug it in, or choose another; EmotiCon keeps trying."
    )
