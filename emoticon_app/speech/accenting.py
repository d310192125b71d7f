"""The accents' curves: for a whole recording, and tick by tick for a microphone."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import ACCENTS, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.speech.accents import BLINK, BLINK_TICKS, Move, Speaker, settle
from emoticon_app.speech.listening import Listener
from emoticon_app.speech.phonemes import SPEECH_RATE
from emoticon_app.speech.prosody import Pause, Prosody, Syllable, prominence
from emoticon_app.speech.recording import Recording

_COMPANY = 12  # the syllables that one is compared with
_SETTLING_TICKS, _LIVE_SETTLING_TICKS, _EDGE_TICKS = 54, 36, 24
_AHEAD_TICKS = 4 * TICK_RATE  # longer than any move that is made live
_USUAL_PHRASE = 1.5  # seconds
_EASING_TICKS = 2  # by which a syllable's peak is heard late


def accents_of(recording: Recording, seed: int | Sequence[int] | None, progress: Callable[[float], None]) -> Floats:
    """(tick, accent)"""
    events = list(_events(recording, progress))
    syllables = [event for event in events if isinstance(event, Syllable)]
    speaker, accents = Speaker(seed, foresight=True), np.zeros((recording.length, len(ACCENTS)), np.float32)
    moves: list[Move] = []
    blinks: list[Move] = []
    first = said = silent_since = 0
    for event in events:
        if isinstance(event, Syllable):
            company = syllables[(nearest := max(said - _COMPANY // 2, 0)) : nearest + _COMPANY]
            moves += speaker.syllable(max(event.tick - _EASING_TICKS, 0), prominence(event, company))
            said += 1
            continue
        start, end = syllables[first].phrase_start, event.tick
        moves += speaker.breath(start, (start - silent_since) / TICK_RATE, (end - start) / TICK_RATE)
        _add_phrase(accents, moves, start, end)
        blinks += speaker.phrase_end(max(min(end - 4, recording.length - BLINK_TICKS - 1), 1))
        moves, first, silent_since = [], said, end
    # A layer holds its ends, so they are at rest.
    for edge in (accents[:_EDGE_TICKS][::-1], accents[-_EDGE_TICKS:]):
        settle(edge, len(edge))
    for blink in blinks if recording.length > BLINK_TICKS + 2 else ():
        blink.add_to(accents)
    return np.clip(accents, -1, 1)


def _events(recording: Recording, progress: Callable[[float], None]) -> Iterator[Syllable | Pause]:
    listener, prosody = Listener(SPEECH_RATE), Prosody(SPEECH_RATE)
    event: Syllable | Pause | None = None
    for tick, samples in enumerate(recording.windows(prosody.size, prosody.size - listener.size // 2)):
        listener.measure(samples)
        if heard := prosody.hear(samples, listener.decibels, listener.vowel_decibels, recording.gate):
            yield (event := heard)
        if tick % 1200 == 0:
            progress(tick / recording.length)
    if isinstance(event, Syllable):
        yield Pause(prosody.last_sound)


def _add_phrase(accents: Floats, moves: Sequence[Move], start: int, end: int) -> None:
    """Its moves die away after it, and leave those of the next alone."""
    first = max(min((move.start for move in moves), default=start), 0)
    own = np.zeros_like(accents[first : end + _SETTLING_TICKS])
    for move in moves:
        move.add_to(own, first)
    settle(own[max(end - first, 0) :], _SETTLING_TICKS)
    accents[first : first + len(own)] += own


class LiveAccents:
    """It cannot know what is coming, so each move starts as its cause is heard. It is asked once a tick."""

    def __init__(self, sample_rate: int, seed: int | None = None) -> None:
        self._prosody, self._speaker = Prosody(sample_rate), Speaker(seed, foresight=False)
        self.size = self._prosody.size
        self._company: deque[Syllable] = deque(maxlen=_COMPANY)
        self._planned = np.zeros((_AHEAD_TICKS, len(ACCENTS)), np.float32)
        self._tick = self._planned_from = 0
        self._silent_since: int | None = -TICK_RATE

    def hear(self, samples: NDArray[np.int16], listener: Listener, gate: float, gain: float) -> Floats:
        """From the newest `size` samples, which `listener` has just heard."""
        if event := self._prosody.hear(samples, listener.decibels, listener.vowel_decibels, gate):
            self._plan(event)
        accents = self._planned[min(self._tick - self._planned_from, _AHEAD_TICKS - 1)]
        self._tick += 1
        scaled: Floats = accents * np.float32(gain)
        scaled[BLINK] = accents[BLINK] if gain else 0  # half a blink is no blink
        return scaled

    def _plan(self, event: Syllable | Pause) -> None:
        left, self._planned = self._planned[self._tick - self._planned_from :], np.zeros_like(self._planned)
        self._planned[: len(left)], self._planned_from = left, self._tick
        if isinstance(event, Pause):
            settle(self._planned, _LIVE_SETTLING_TICKS)
            moves, self._silent_since = self._speaker.phrase_end(self._tick), event.tick
        else:
            self._company.append(event)
            moves = self._speaker.syllable(self._tick, prominence(event, self._company))
            if self._silent_since is not None:
                pause = (event.phrase_start - self._silent_since) / TICK_RATE
                moves += self._speaker.breath(self._tick, pause, _USUAL_PHRASE)
            self._silent_since = None
        for move in moves:
            move.add_to(self._planned, self._tick)
