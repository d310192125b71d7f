"""Holds the panels, and shows each of them the engine's newest snapshot."""

import logging
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from emoticon_app.channels.events import Event
from emoticon_app.channels.names import LEADS, PARTNERS
from emoticon_app.channels.routing import for_partner
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.character import Character
from emoticon_app.live import messages as say
from emoticon_app.live.owner import Owner
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.offline.actor import Actor
from emoticon_app.performance.evaluate import evaluate_cast
from emoticon_app.rig.staging import View
from emoticon_app.ui.cast_commands import CastCommands
from emoticon_app.ui.circumplex_pad import CircumplexPad
from emoticon_app.ui.cue_panel import CuePanel
from emoticon_app.ui.dialogs import CancelledError, ask, guarded
from emoticon_app.ui.edit_commands import EditCommands
from emoticon_app.ui.emotion_keys import EmotionKeys
from emoticon_app.ui.face_panel import FacePanel
from emoticon_app.ui.flower import Flower
from emoticon_app.ui.gaze_panel import GazePanel
from emoticon_app.ui.key_commands import KeyCommands
from emoticon_app.ui.learning import Learning
from emoticon_app.ui.menus import build_menus
from emoticon_app.ui.meters import Meters
from emoticon_app.ui.mixer import Mixer
from emoticon_app.ui.pad import Pad
from emoticon_app.ui.panels import Area, Panels
from emoticon_app.ui.place_commands import PlaceCommands
from emoticon_app.ui.playing_actions import playing_actions
from emoticon_app.ui.stage_link import Production, StageLink
from emoticon_app.ui.status_line import StatusLine
from emoticon_app.ui.take_commands import TakeCommands
from emoticon_app.ui.take_panel import TakePanel

log = logging.getLogger(__name__)

T = TypeVar("T")
_REFRESH_MILLISECONDS = 16
_REFRESHES_BEFORE_DOZING = 60
_HINT = "Move a fader, drag on the flower, or hold keys 1 to 8. R records. F1 lists the keys."


class MainWindow(QMainWindow):
    def __init__(self, owner: Owner, actors: Sequence[Actor]) -> None:
        super().__init__()
        self.setWindowTitle("EmotiCon")
        self.setAcceptDrops(True)
        self.owner, self.role = owner, 0  # the controls are on the lead, or on the partner
        self._shown: Snapshot | None = None
        self._setup_shown: tuple[object, ...] = ()
        self._takes_shown: tuple[object, ...] = ()
        self._pads: list[Pad] = []
        self._clearings = self._unchanged_for = 0
        self._failures: set[str] = set()
        self.face, self.status, self.stage = FacePanel(actors), StatusLine(), StageLink(owner.board)
        self.learning, self.panels = Learning(self), Panels(self)
        self.takes, self.edits, self.cast = TakeCommands(self), EditCommands(self), CastCommands(self)
        self.places, self.keys = PlaceCommands(self), KeyCommands(self)
        self.actions_by_name = playing_actions(self, owner.send)
        self.flower, self.circumplex = Flower(self.play), CircumplexPad(self.play, owner.setup.recipe.circumplex)
        self.adopt_pad(self.flower, ())
        self.adopt_pad(self.circumplex, ("valence", "arousal"))
        self.mixer, self.meters, self.take_panel = Mixer(self), Meters(), TakePanel(self)
        self.learning.offer(self.meters, self.meters.channels_at)
        self.setCentralWidget(self.face)
        self.setStatusBar(self.status)
        self.panels.lay_out(
            {
                Area.LeftDockWidgetArea: [
                    {"Flower": self.flower},
                    {"Circumplex": self.circumplex, "Gaze and head": GazePanel(self)},
                ],
                Area.RightDockWidgetArea: [
                    {"Mixer": self.mixer},
                    {"Action units": self.meters, "Cues": CuePanel(self)},
                ],
                Area.BottomDockWidgetArea: [{"Take": self.take_panel}],
            }
        )
        build_menus(self)
        self._refresher = QTimer(self, interval=_REFRESH_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._refresher.timeout.connect(self.refresh)
        self.refresh()

    @property
    def character(self) -> Character:
        return self.face.characters[self.role]

    @property
    def recipe(self) -> Recipe:
        return self.owner.setup.recipe.partner if self.role else self.owner.setup.recipe

    @property
    def view(self) -> View:
        return self.owner.show.partner.view if self.owner.show.partner else "facing"

    def play(self, event: Event) -> None:
        self.owner.send(for_partner(event) if self.role else event)

    def adopt_pad(self, pad: Pad, learnable: Sequence[str]) -> None:
        self._pads.append(pad)
        pad.setToolTip(pad.toolTip() + " Another right-click offers MIDI learn." * bool(learnable))
        pad.menu_wanted.connect(lambda at: self.learning.pop_up(pad, at, learnable))

    def start(self) -> None:
        finish = partial(QTimer.singleShot, 30, self, self._finish_starting)
        if self.face.view:
            self.face.view.frameSwapped.connect(finish, Qt.ConnectionType.SingleShotConnection)
        else:
            finish()
        self.show()
        self.setFocus()
        self.windowHandle().installEventFilter(EmotionKeys(self, self.play))
        self._refresher.start()

    def refresh(self) -> None:
        notices = self.owner.listen()
        for notice in notices:
            self._hear(notice)
        if any(isinstance(notice, say.Recorded) for notice in notices):
            self._safely(self.take_panel.show_recording)
        snapshot = self.owner.snapshot()
        self._follow(snapshot)
        self._show_changes()
        self._unchanged_for += 1
        if snapshot is not self._shown:
            self._unchanged_for = 0
            self._show(snapshot)
        if self._unchanged_for in (0, _REFRESHES_BEFORE_DOZING):
            self._pace(_REFRESH_MILLISECONDS * (2 if self._unchanged_for else 1))
        if self.stage.is_open:
            for complaint in self.stage.keep_up(self._production()):
                self.status.alarm(complaint)

    def redraw(self, *, setup: bool = False) -> None:
        self._shown = None
        if setup:
            self._setup_shown = ()

    def stop(self) -> None:
        self._refresher.stop()
        self.stage.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                # Later, so that the program it came from is not kept waiting.
                QTimer.singleShot(0, self, guarded(self, partial(self.takes.open_anything, Path(url.toLocalFile()))))

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            self.owner.finish_recording()
            self.cast.settle()
            self.takes.settle_all()
        except (CancelledError, EmoticonError) as error:
            event.ignore()
            if isinstance(error, EmoticonError):
                ask(self, str(error))
            return
        self.stop()
        self.panels.remember()

    def _pace(self, milliseconds: int) -> None:
        if self._refresher.interval() != milliseconds:  # setting it restarts the timer
            self._refresher.setInterval(milliseconds)

    def _hear(self, notice: say.Notice) -> None:
        match notice:
            case say.DevicesChanged(statuses):
                self.status.show_devices(statuses)
            case say.Alarm(text):
                self.status.alarm(text)
                log.warning("%s", text)
            case say.News(text):
                self.status.tell(text)
            case say.Caught():
                self.status.tell(f"The last two minutes are kept as {self.owner.shelf.entries[-1].name}")
            case say.RecordingEnded():
                self._takes_shown = ()
        self.learning.hear(notice)
        for panel in self.panels.in_view:
            self._safely(partial(panel.hear, notice))

    def _follow(self, snapshot: Snapshot) -> None:
        role = int(snapshot.on_partner and len(self.face.actors) > 1)
        if role != self.role:
            self.role, self._takes_shown = role, ()
            for pad in self._pads:
                pad.swap_character()
        if snapshot.clearings != self._clearings:
            self._clearings = snapshot.clearings
            for pad in self._pads:
                pad.let_go()

    def _show_changes(self) -> None:
        owner = self.owner
        takes = owner.current, owner.current and owner.current.take, [each.saved for each in owner.shelf.entries]
        if takes != self._takes_shown:
            self._takes_shown, self._shown = takes, None
            self._safely(self.take_panel.show_takes)
        if (setup := (owner.setup, owner.devices, self.role)) != self._setup_shown:
            self._setup_shown, self._shown = setup, None
            self.setWindowTitle(f"{owner.show_path.stem} - EmotiCon" if owner.show_path else "EmotiCon")
            for panel in self.panels.in_view:
                self._safely(panel.show_setup)

    def _show(self, snapshot: Snapshot) -> None:
        self._shown, role, in_view = snapshot, self.role, self.panels.in_view
        poses = evaluate_cast(snapshot.channels, self.owner.recipe(snapshot), len(self.face.actors))
        for panel in in_view:
            previewed = self._safely(panel.preview)
            poses[role] = previewed or poses[role]
        self.face.show_poses(poses, self.view, snapshot, role)
        self.flower.show_emotions(poses[role].emotions)
        self.circumplex.show_channels(snapshot.channels[PARTNERS if role else LEADS])
        self.meters.show_units(poses[role].units)
        for panel in in_view:
            self._safely(partial(panel.show_state, snapshot, poses[role]))

    def _safely(self, work: Callable[[], T]) -> T | None:
        """One panel's bug must not stop the others, nor fill the log sixty times a second."""
        try:
            return work()
        except Exception as error:
            if (failure := repr(error)) not in self._failures and len(self._failures) < 100:
                self._failures.add(failure)
                sys.excepthook(type(error), error, error.__traceback__)
        return None

    def _production(self) -> Production:
        owner, view = self.owner, self.face.view
        cast = tuple((character.source, character.own) for character in self.face.characters)
        take_recipe = owner.current.take.recipe if owner.current else owner.setup.recipe
        framing = (view.camera.yaw, view.camera.pitch, view.camera.zoom) if view else (0, 0, 1)
        return Production(
            owner.show.stage, cast, owner.setup.recipe, take_recipe, self.view, self.face.quality, framing
        )

    def _finish_starting(self) -> None:
        self.take_panel.add_timeline()
        self.owner.make_pools()
        if not self.status.news.text():
            self.status.tell(_HINT, seconds=60)
        guarded(self, self.takes.offer_recovered)()
