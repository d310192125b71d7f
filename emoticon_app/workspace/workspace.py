"""The models, tied to each other and to the engine. The window shows a workspace, and calls its commands."""

import logging
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from psygnal import Signal

from emoticon_app.channels.events import Action, RunCommand
from emoticon_app.formats.rigs.names import is_bundled
from emoticon_app.live.engine.clock import Clock
from emoticon_app.live.ipc import messages as say
from emoticon_app.live.setup import Setup
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.saving import keep_a_copy
from emoticon_app.takes.take import Clip, Take, plays_partner
from emoticon_app.workspace.base.engine_client import EngineClient
from emoticon_app.workspace.base.history import History
from emoticon_app.workspace.base.jobs import Job, Jobs
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.base.user import User
from emoticon_app.workspace.character.roster import Roster
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.gestures import Gestures
from emoticon_app.workspace.picture.health import lights_of
from emoticon_app.workspace.picture.output import PictureOutput
from emoticon_app.workspace.posing.poser import Poser
from emoticon_app.workspace.reference import ReferencePlayer
from emoticon_app.workspace.show.cast import Cast
from emoticon_app.workspace.show.cues import Cues
from emoticon_app.workspace.show.devices import Devices
from emoticon_app.workspace.show.health import Health, Light
from emoticon_app.workspace.show.open_show import OpenShow
from emoticon_app.workspace.show.resume import Resume
from emoticon_app.workspace.show.show_mode import ShowMode
from emoticon_app.workspace.speech import Speech
from emoticon_app.workspace.stage.production import Production
from emoticon_app.workspace.stage.stage_manager import StageManager
from emoticon_app.workspace.takes.backups import Backups
from emoticon_app.workspace.takes.editor import Editor
from emoticon_app.workspace.takes.key_editor import KeyEditor
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.takes.take_list import TakeList
from emoticon_app.workspace.tracking import Tracking
from emoticon_app.workspace.word_editor import WordEditor

log = logging.getLogger(__name__)

_STOP_TICKS = 240


class Workspace:
    command_wanted = Signal(str)  # by a control, or by OSC

    def __init__(self, setup: Setup, show_path: Path | None = None, *, fork: bool = False) -> None:
        self.engine, self.history, self.user = EngineClient(setup, fork=fork), History(), User()
        self.jobs = Jobs(self.user)
        self.services = services = Services(self.engine, self.history, self.jobs, self.user)
        self.takes, self.show = TakeList(self.history), OpenShow(services, show_path)
        self.record_to: Path | None = None  # where the next recording is saved as soon as it ends
        self.export_options, self.burns_in = ExportOptions(format="glb"), False
        self.exports_under_way: dict[tuple[Path, ...], Job] = {}
        self.licences_seen: set[str] = set()
        self.imported: set[Path] = set()
        self.clipboard: Clip | None = None
        self._backups, self._closing = Backups(), ExitStack()
        self._closing.callback(self._backups.close, self.takes.entries)
        self._closing.callback(self.jobs.close)
        self._closing.callback(self.engine.close)
        # Before anything that shows the take, which may ask for the sound that the engine was given.
        self.takes.chosen.connect(self._load_take)
        self.takes.edited.connect(self._update_take)
        self.engine.restarted.connect(self._load_take)
        self.editor, self.cast = Editor(services, self.takes), Cast(services, self.show)
        self.cues, self.devices = Cues(services, self.show, self.cast), Devices(services, self.show)
        self.roster = Roster(self.jobs, self.cast)
        self.staging = StageManager(services, self.show)
        self.keys = KeyEditor(self.editor, self.history)
        self.poser = Poser(services, self.keys)
        self.console = Console(services, self.cast, self.takes, self.poser)
        self.speech = Speech(self.show, self.editor, self.console)
        self.tracking = Tracking(services, self.show, self.editor, self.console)
        self.words = WordEditor(self.editor, self.console, self.history)
        self.reference = ReferencePlayer(self.editor, self.console)
        self._closing.callback(self.reference.close)
        self.gestures = Gestures(services, self.editor, self.console)
        self.takes.prepare = self._with_choices
        self.picture = PictureOutput(
            self.engine.board,
            lambda: self.show.now.picture,
            lambda: Production.of(self.engine.setup),
            lambda text: self._hear(say.Alarm(text)),
        )
        self._closing.callback(self.picture.close)
        self.show_mode = ShowMode(services, self.devices)
        self.health = Health(services, self.show, self.devices, self.show_mode)
        self.health.watch_outputs(lambda: lights_of(self.picture.health), self.picture.changed)
        self.health.watch(lambda: [Light("Cues", self.cues.verdict)] * bool(self.cues.verdict), self.cues.checked)
        self.health.watch(lambda: [Light("Recording")] * self.takes.rolling, self.takes.recorded)
        self.health.watch(lambda: self.tracking.lights, self.tracking.heard)
        self.resume = Resume(services, self.show, self.cast, self.show_mode, self.health)
        self._closing.callback(self.resume.close)
        self.editor.is_watched = lambda: bool(self.health.outputs)

    def poll(self) -> bool:
        """Call it for every frame. Returns whether the face or the transport has moved."""
        for notice in self.engine.notices():
            with self.user.away():
                self._hear(notice)
        self.jobs.poll()
        self.resume.tend()
        if alarm := self._backups.tend(self.takes.entries, self.takes.current if self.takes.rolling else None):
            self._hear(alarm)
        moved = self.console.update()
        self.staging.follow(self.console.snapshot.staging)
        self.reference.update()
        self.picture.poll()
        self.cues.follow(self.console.snapshot)
        return moved

    def bring_in(self, entry: OpenTake) -> None:
        """Lists the take if it is new, and goes to it with the cast that it needs."""
        self.takes.choose(entry) if entry in self.takes.entries else self.takes.add(entry)
        if entry is not self.takes.current or self.cast.awaits_a_show:
            return None

        def add_partner() -> None:
            if plays_partner(entry.take.audible) and not self.cast.partner:
                self.cast.change_partner(None)

        # A show's cast is the show's.
        rig = None if self.show.path else entry.take.rig
        if rig and not (is_bundled(rig) or Path(rig).exists()):
            self.user.alarmed.emit(f"The character of {entry.name} is missing: {rig}. Character > Open rig finds it.")
        elif rig:  # even the one on stage, since another take's may still be opening
            return self.cast.open_lead(rig, None, add_partner)
        return add_partner()

    def files_in_use(self) -> list[Path]:
        """No export may replace them."""
        rigs = (character.document.path for character in self.cast.characters)
        pictures = map(Path, self.show.now.stage.pictures)
        videos = (entry.take.reference.path for entry in self.takes.entries if entry.take.reference)
        cued = (Path(need.source) for cue in self.cues.all for need in cue.needs)
        return [
            path
            for path in (
                *rigs,
                *videos,
                *pictures,
                *cued,
                *self.imported,
                self.show.path,
                *(entry.path for entry in self.takes.entries),
            )
            if path
        ]

    def finish_recording(self) -> None:
        self.poll()
        if self._records:
            self.engine.send(Action("stop"))
        for _ in zip(range(_STOP_TICKS), Clock(), strict=False):
            self.poll()
            if not self._records:
                return

    def close(self) -> None:
        self._closing.close()

    @property
    def _records(self) -> bool:
        """From the count-in until the recording has arrived."""
        return self.takes.rolling or (self.engine.link.alive and self.engine.snapshot().mode.records)

    def _with_choices(self, take: Take) -> Take:
        if self.record_to:
            return take  # as `emoticon live --record` would make it
        chosen = replace(take, rig=self.show.now.rig or take.rig, rate=take.rate or self.editor.chosen_rate)
        return self.speech.with_typed_transcript(chosen)

    def _load_take(self) -> None:
        self._hand_over(edited=False)

    def _update_take(self) -> None:
        self._hand_over(edited=True)

    def _hand_over(self, *, edited: bool) -> None:
        entry = self.takes.current
        with self.user.reporting():
            self.engine.link.load(self.takes.take, self._backups.file_of(entry) if entry else None, edited=edited)

    def _hear(self, notice: say.Notice) -> None:
        self.devices.hear(notice)
        self.tracking.hear(notice)
        match notice:
            case say.Alarm(text):
                log.warning("%s", text)
                self.user.alarmed.emit(text)
            case say.News(text):
                self.user.tell(text)
            case RunCommand(name):
                self.command_wanted.emit(name)
            case say.KeptRecent() if entry := self.takes.hear(notice):
                if not (self.engine.snapshot().mode or self.takes.rolling):
                    self.takes.choose(entry)
                self.user.tell(f"The last two minutes are kept as {entry.name}")
            case _ if entry := self.takes.hear(notice):
                self.takes.choose(entry)
                if path := self.record_to:
                    self.record_to = None
                    kept = keep_a_copy(path)
                    self.takes.save(entry, path)
                    self.user.tell(f"Saved {path}" + (f". What it held is kept as {kept.name}" if kept else ""))
