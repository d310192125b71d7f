"""Collects the live layer while recording, and the last two minutes all the time."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from emoticon_app.channels.layout import Layout
from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.formats.native.journal import Opening
from emoticon_app.live.engine.voice_sync import VoiceSync
from emoticon_app.live.ipc.messages import KeptRecent, Notify, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.recovery.sounds import CUED, SAMPLE_BYTES, VOICE, Feed
from emoticon_app.takes.chunks import Chunk, ChunkMaker
from emoticon_app.takes.take import Clip

CHUNK_TICKS = 12
MOST_GESTURES = 10_000  # in one recording, whose file could not be saved with many more
_KEPT_SECONDS = 120
Gestures = Sequence[tuple[int, Clip]]


class _SoundWriter:
    """Gathers the samples that follow on from one another into one write."""

    def __init__(self, feed: Feed, journals: JournalWriter, journal: Path) -> None:
        self._feed, self._journals, self._journal = feed, journals, journal
        self._samples, self._start, self._end = b"", 0, 0
        self.used = False

    def add(self, start: int, samples: bytes) -> None:
        if start != self._end:
            self.write()
            self._start = start
        self._samples += samples
        self._end = start + len(samples) // (SAMPLE_BYTES * self._feed.channels)

    def write(self) -> None:
        if self._samples:
            self._journals.append_sound(self._journal, self._feed, self._start, self._samples)
            self._samples, self._start, self.used = b"", self._end, True


class Recorder:
    def __init__(self, opening: Opening, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._journal = journals.begin(opening)
        self._rows = ChunkMaker()
        self._gestures: set[int] = set()
        self._sync, self._ticks = VoiceSync(), 0
        self._voice, self._cued = (_SoundWriter(feed, journals, self._journal) for feed in (VOICE, CUED))
        notify(RecordingStarted(opening, self._journal))

    @property
    def full(self) -> bool:
        """It can take no further gestures."""
        return len(self._gestures) >= MOST_GESTURES

    def add(self, row: Floats, layout: Layout, gestures: Gestures, speed: float, voice: bytes, cued: bytes) -> None:
        """Passes rows on every 100 ms of the clock."""
        self._voice.add(self._sync.place(len(voice) // SAMPLE_BYTES), voice)
        if cued:
            self._cued.add(self._ticks * SAMPLE_RATE // TICK_RATE, cued)
        self._ticks += 1
        self._rows.add(row, layout, gestures)
        self._gestures.update(clip.id for _, clip in gestures)
        if len(self._rows) >= CHUNK_TICKS * speed:
            self._pass_on()

    def finish(self, *, goes_on: bool) -> None:
        if self._rows:
            self._pass_on()
        self._journals.end(self._journal, wait=self._voice.used or self._cued.used)
        self._notify(RecordingEnded(goes_on))

    def _pass_on(self) -> None:
        chunk = self._rows.chunk()
        self._journals.append(self._journal, chunk)
        self._voice.write()
        self._cued.write()
        self._notify(Recorded(chunk))


class RecentPlay:
    def __init__(self, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._seconds: deque[Chunk] = deque(maxlen=_KEPT_SECONDS)
        self._rows = ChunkMaker()

    def add(self, row: Floats, layout: Layout, gestures: Gestures) -> None:
        if len(self._rows) == TICK_RATE:
            self._seconds.append(self._rows.chunk())
        self._rows.add(row, layout, gestures)

    def keep(self, opening: Opening) -> None:
        if self._rows:
            chunks = (*self._seconds, self._rows.chunk(keeping=True))
            journal = self._journals.begin(opening)
            self._journals.append(journal, *chunks)
            self._journals.end(journal)
            self._notify(KeptRecent(opening, journal, chunks))
