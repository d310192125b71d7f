"""The take's reference video, kept at the playhead. It is decoded on a thread, and nothing waits for it."""

from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from psygnal import Signal

from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, on_frame
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.video_reader import Picture, VideoReader
from emoticon_app.performance.transport import Mode
from emoticon_app.takes.take import Reference
from emoticon_app.worker import Worker
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.takes.editor import Editor

_LONGEST_WAIT = TICK_RATE / 2  # a longer one is a jump, and says nothing of the pace


class _Request(NamedTuple):
    path: Path
    seconds: float
    box: tuple[int, int]


class ReferencePlayer:
    changed = Signal()

    def __init__(self, editor: Editor, console: Console) -> None:
        self._editor, self._console = editor, console
        self.box = (480, 480)  # the pixels that the picture may fill
        self.shown = True
        self.picture: Picture | None = None
        self.trouble = ""  # why there is no picture
        self._path: Path | None = None
        self._asked: _Request | None = None
        self._coming: Future[Picture] | None = None
        self._asked_at, self._wait = 0, 2.0  # ticks: the playhead at the last request, and how long pictures take
        self._worker = Worker("reference video")
        self._reader: VideoReader | None = None  # the worker's alone
        editor.takes.chosen.connect(self._follow_take)
        editor.takes.edited.connect(self._follow_take)
        editor.rate_changed.connect(self._follow_take)

    @property
    def reference(self) -> Reference | None:
        return take.reference if (take := self._editor.takes.take) else None

    @property
    def offset(self) -> int:
        """The take's frame on which the video begins."""
        return round(self.required().start / self._editor.frame)

    @property
    def most_offset(self) -> int:
        return int(MOST_TICKS / self._editor.frame)

    def required(self) -> Reference:
        if reference := self.reference:
            return reference
        raise EmoticonError("This take has no reference video. File > Reference video chooses one.")

    def set_offset(self, frames: int) -> None:
        if frames != self.offset:
            moved = replace(self.required(), start=frames * self._editor.frame)
            self._editor.apply("Offset the reference", replace(self._editor.take, reference=moved), continuing=True)

    def show(self, shown: bool) -> None:
        """It also looks for the file again."""
        self.shown = shown
        self._let_go()
        self._follow_take()

    def update(self) -> None:
        """Call it for every frame. Times that pass while a picture is being decoded are skipped."""
        if self._coming and self._coming.done():
            coming, self._coming = self._coming, None
            self._receive(coming)
        if self._path and not (self._coming or self.trouble) and (reference := self.reference):
            tick = self._tick_to_show()
            if (request := _Request(self._path, (tick - reference.start) / TICK_RATE, self.box)) != self._asked:
                self._asked, self._coming = request, self._worker.submit(self._decode, request)

    def close(self) -> None:
        self._let_go()
        self._worker.shutdown()

    def _tick_to_show(self) -> float:
        """While the take plays, it is where the playhead will be when the picture arrives."""
        snapshot = self._console.snapshot
        waited, self._asked_at = snapshot.position - self._asked_at, snapshot.position
        if snapshot.mode is not Mode.PLAYING:
            return on_frame(snapshot.position, self._editor.rate)
        if 0 < waited < _LONGEST_WAIT:
            self._wait += (waited - self._wait) / 8
        return snapshot.position + self._wait

    def _follow_take(self) -> None:
        reference = self.reference
        if (path := reference.path if reference and self.shown else None) != self._path:
            self._let_go()
            self._path = path
        self.changed.emit()

    def _let_go(self) -> None:
        if self._path:
            self._worker.run(self._close_reader)
        self._path = self._asked = self._coming = self.picture = None
        self.trouble = ""

    def _receive(self, coming: Future[Picture]) -> None:
        before = self.picture
        try:
            self.picture = coming.result()
        except EmoticonError as error:
            self.picture, self.trouble = None, str(error)
        if self.trouble or self.picture is not before:
            self.changed.emit()

    def _decode(self, request: _Request) -> Picture:
        self._reader = self._reader or VideoReader(request.path)
        return self._reader.picture(request.seconds, request.box, lambda: self._asked is request)

    def _close_reader(self) -> None:
        if self._reader:
            self._reader.close()
        self._reader = None
