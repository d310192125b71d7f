"""Collects the live layer while recording, and the last two minutes all the time."""

from collections import deque
from collections.abc import Sequence

from emoticon_app.channels.layout import Layout
from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.formats.native.journal import Opening
from emoticon_app.live.engine.voice_sync import VoiceSync
from emoticon_app.live.ipc.messages import KeptRecent, Notify, Recorded, RecordingEnded, RecordingStarted
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.recovery.voice import SAMPLE_BYTES
from emoticon_app.takes.chunks import Chunk, ChunkMaker
from emoticon_app.takes.take import Clip

CHUNK_TICKS = 12
MOST_GESTURES = 10_000  # in one recording, whose file could not be saved with many more
_KEPT_SECONDS = 120
Gestures = Sequence[tuple[int, Clip]]


class Recorder:
    def __init__(self, opening: Opening, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._journal = journals.begin(opening)
        self._rows = ChunkMaker()
        self._gestures: set[int] = set()
        self._sync = VoiceSync()
        self._voice, self._voice_start, self._voiced = b"", 0, False
        notify(RecordingStarted(opening, self._journal))

    @property
    def full(self) -> bool:
        """It can take no further gestures."""
        return len(self._gestures) >= MOST_GESTURES

    def add(self, row: Floats, layout: Layout, gestures: Gestures, speed: float, voice: bytes) -> None:
        """Passes rows on every 100 ms of the clock."""
        start = self._sync.place(len(voice) // SAMPLE_BYTES)
        if start != self._voice_start + len(self._voice) // SAMPLE_BYTES:
            self._write_voice()
            self._voice_start = start
        self._voice += voice
        self._rows.add(row, layout, gestures)
        self._gestures.update(clip.id for _, clip in gestures)
        if len(self._rows) >= CHUNK_TICKS * speed:
            self._pass_on()

    def finish(self, *, goes_on: bool) -> None:
        if self._rows:
            self._pass_on()
        self._journals.end(self._journal, wait=self._voiced)
        self._notify(RecordingEnded(goes_on))

    def _pass_on(self) -> None:
        chunk = self._rows.chunk()
        self._journals.append(self._journal, chunk)
        self._write_voice()
        self._notify(Recorded(chunk))

    def _write_voice(self) -> None:
        if self._voice:
            self._journals.append_voice(self._journal, self._voice_start, self._voice)
            self._voice_start += len(self._voice) // SAMPLE_BYTES
            self._voice, self._voiced = b"", True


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
