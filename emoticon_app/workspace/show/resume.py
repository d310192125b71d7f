"""Keeps the record of the running show up to date, and brings back one that a crash has left."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.live.recovery.journals import abandoned
from emoticon_app.live.show import Show, connections, read_show
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.cast import Cast
from emoticon_app.workspace.show.health import Health
from emoticon_app.workspace.show.open_show import OpenShow
from emoticon_app.workspace.show.running_record import (
    RECORD_SUFFIX,
    Record,
    RecordWriter,
    Standing,
    read_record,
    remove_record,
    show_beside,
)
from emoticon_app.workspace.show.show_mode import ShowMode

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.5  # between two looks at the desk; a cue is noted at once
_MOST_OFFERS = 3


@dataclass(frozen=True)
class Offer:
    file: Path
    record: Record
    stopped: float

    @property
    def title(self) -> str:
        name = Path(self.record.show_path).stem if self.record.show_path else "The unsaved show"
        at_cue = f" at cue {self.record.cue_number}" * bool(self.record.cue_number)
        return f"{name} was cut off{at_cue} ({time.strftime('%d %b, %H:%M', time.localtime(self.stopped))})."


class Resume:
    offered = Signal()
    resumed = Signal(Record)  # once the engine stands where it stood; the window then opens the stage

    def __init__(self, services: Services, show: OpenShow, cast: Cast, show_mode: ShowMode, health: Health) -> None:
        self._engine, self._user = services.engine, services.user
        self._show, self._cast, self._show_mode, self._health = show, cast, show_mode, health
        self.offers: list[Offer] = []
        self.full_screen = False  # the window's
        self._writer: RecordWriter | None = None
        self._thread = ThreadPoolExecutor(1, "running show")
        self._writing: Future[None] | None = None
        self._written: tuple[Record, Show] | None = None
        self._cues, self._due, self._failing = ("", ""), 0.0, False
        self._arriving: Offer | None = None
        self._superseded: list[Path] = []
        self._begun = self._took_over = False

    @property
    def on_offer(self) -> list[Offer]:
        """None once a cue has fired in show mode, where a stray click must not swap the show."""
        return [] if self._begun else self.offers

    def begin(self) -> None:
        self._writer = RecordWriter()
        for file in abandoned(RECORD_SUFFIX):
            try:
                self.offers.append(Offer(file, read_record(file), file.stat().st_mtime))
            except (EmoticonError, OSError) as error:
                log.warning("A show that was cut off cannot be brought back: %s", error)
                self._superseded.append(file)
        self.offers.sort(key=lambda offer: -offer.stopped)
        self._superseded += [offer.file for offer in self.offers[_MOST_OFFERS:]]
        del self.offers[_MOST_OFFERS:]
        self.offered.emit()

    def accept(self, offer: Offer) -> None:
        if not offer.file.exists():
            self._withdraw(offer)
            raise EmoticonError("Another window has brought that show back, or has forgotten it.")
        record, show = offer.record, read_show(show_beside(offer.file))

        def take_over() -> None:
            self._show.resume(show, Path(record.show_path) if record.show_path else None, record.show_stamp)
            self._engine.start_over(**dict(record.engine))
            self._show_mode.enter() if record.show_mode else None
            self._arriving = offer
            self._withdraw(offer)

        self._cast.open_cast_of(show, take_over)

    def decline(self, offer: Offer) -> None:
        remove_record(offer.file)
        self._withdraw(offer)

    def tend(self) -> None:
        """Call it often. Until an engine is ready, the snapshot is still its forerunner's."""
        if not (self._writer and self._engine.devices and self._is_free()):
            return
        now = self._engine.snapshot()
        if (begun := self._show_mode.on and bool(now.cue_id)) != self._begun:
            self._begun = begun
            self.offered.emit()
        if offer := self._arriving:
            self._arriving, self._written, self._took_over = None, None, True
            self._superseded.append(offer.file)
            self.resumed.emit(offer.record)
            self._write(offer.record, self._show.now)
        elif (now.cue_id, now.standby_id) != self._cues or time.monotonic() >= self._due:
            self._cues = now.cue_id, now.standby_id
            self._due = time.monotonic() + _PAUSE_SECONDS
            if self._is_worth_keeping():
                self._write(self._record(), self._show.now)
            elif self._written:
                self._written, self._writing = None, self._thread.submit(self._writer.remove)

    def end_cleanly(self) -> None:
        """The user has quit, so there is nothing to bring back."""
        writer, self._writer = self._writer, None
        if writer:
            self._thread.submit(writer.remove)
            self._thread.submit(writer.close)
            for file in (*self._superseded, *(offer.file for offer in self.offers)):
                self._thread.submit(remove_record, file)

    def close(self) -> None:
        self._thread.shutdown()
        if self._writer:
            self._writer.close()

    def _is_worth_keeping(self) -> bool:
        """A window that was only opened must not push the show that it offers aside."""
        show = self._show.now
        prepared = self._show_mode.on or self._show.path or show.cues or self._health.outputs or connections(show)
        return bool(self._cues[0] or (prepared and (self._took_over or not self.offers)))

    def _record(self) -> Record:
        now, standing = self._engine.snapshot(), self._engine.standing()
        moved = set(now.layout.named(now.desk != now.layout.rest))
        standing["start"] = {name: round(value, 4) for name, value in standing["start"].items() if name in moved}
        if now.next_start:  # a cue that was still waiting stands by again
            standing["start_cues"] = now.cue_id, ""
        return Record(
            show_path=str(self._show.path) if self._show.path else None,
            show_stamp=self._show.stamp,
            cue_number=now.cue_number,
            engine=Standing(**standing),
            stage=self._health.stage,
            show_mode=self._show_mode.on,
            full_screen=self.full_screen,
        )

    def _write(self, record: Record, show: Show) -> None:
        def write() -> None:
            assert writer
            writer.write(record, show)
            for file in superseded:
                remove_record(file)

        if not self._written or self._written[0] != record or self._written[1] is not show:
            writer, superseded = self._writer, tuple(self._superseded)
            self._written, self._writing = (record, show), self._thread.submit(write)
            self._due = time.monotonic() + _PAUSE_SECONDS

    def _is_free(self) -> bool:
        if self._writing and self._writing.done():
            writing, self._writing = self._writing, None
            try:
                writing.result()
                self._failing = False
            except EmoticonError as error:
                if not self._failing:
                    self._user.alarmed.emit(f"After a crash, this show could not be brought back. {error}")
                self._failing, self._written = True, None
        return self._writing is None

    def _withdraw(self, offer: Offer) -> None:
        self.offers = [each for each in self.offers if each is not offer]
        self.offered.emit()
