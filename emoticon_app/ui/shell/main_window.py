"""Pairs each of the workspace's models with its panel, and keeps the workspace polled."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from emoticon_app.live.ipc.messages import Hidden
from emoticon_app.ui.panels.cues.panel import CuePanel
from emoticon_app.ui.panels.face import FacePanel
from emoticon_app.ui.panels.gaze import GazePanel
from emoticon_app.ui.panels.gesture_pads import GesturePads
from emoticon_app.ui.panels.learning.prompt import LearnPrompt
from emoticon_app.ui.panels.mixer import Mixer
from emoticon_app.ui.panels.pads import CircumplexPanel, FlowerPanel, MeterPanel
from emoticon_app.ui.panels.reference import ReferencePanel
from emoticon_app.ui.panels.rigging.notice import RigNoticeBar
from emoticon_app.ui.shell.cue_inspecting import CueInspecting
from emoticon_app.ui.shell.dialogs import Dialogs
from emoticon_app.ui.shell.docks import Area, Docks
from emoticon_app.ui.shell.drag_ends import DragEnds
from emoticon_app.ui.shell.editing_layout import EditingLayout
from emoticon_app.ui.shell.menus import build_menus
from emoticon_app.ui.shell.pace import Pace
from emoticon_app.ui.shell.playing_keys import PlayingKeys
from emoticon_app.ui.shell.portrait_row import PortraitRow
from emoticon_app.ui.shell.show_layout import ShowLayout
from emoticon_app.ui.shell.status_line import StatusLine
from emoticon_app.ui.shell.window_commands import window_sections
from emoticon_app.ui.show_mode.messages import Question
from emoticon_app.ui.show_mode.screen import ShowScreen
from emoticon_app.ui.stage.link import StageLink
from emoticon_app.ui.stage.preview import PreviewMarks
from emoticon_app.ui.stage.relay import CloseWanted, StagePlace
from emoticon_app.ui.timeline.take_panel import TakePanel
from emoticon_app.ui.timeline.tracks.word_track import WordTrack
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded, show_error
from emoticon_app.ui.widgets.keystroke import FocusMoved
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.workspace.character.notice import RigNotice
from emoticon_app.workspace.commands import files
from emoticon_app.workspace.commands.table import SECTIONS
from emoticon_app.workspace.show.running_record import Record
from emoticon_app.workspace.stage.production import Production
from emoticon_app.workspace.workspace import Workspace

_HINT = "Move a fader, drag on the flower, or hold keys 1 to 8. R records. F1 lists the keys."


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.workspace, console = workspace, workspace.console
        workspace.user.ask = Dialogs(self)
        self.face, self.status = (
            FacePanel(console),
            StatusLine(workspace.user, workspace.jobs, workspace.devices, workspace.tracking),
        )
        self.stage, self.learn_prompt = (
            StageLink(workspace.engine.board, self._production),
            LearnPrompt(workspace.devices, self),
        )
        workspace.picture.production = self._production
        self.commands = actions = Actions(workspace, self)
        self.docks = Docks(self, workspace, actions)
        self.editing = EditingLayout(self, self.docks)
        own = window_sections(self, self.face, self.docks, self.editing, self.stage, actions, self.switch_show_mode)
        sections = [*SECTIONS, *own]
        actions.add(command for section in sections for command in section.commands)
        self.flower, self.circumplex = FlowerPanel(console, actions), CircumplexPanel(console, actions)
        self.mixer, self.meters = Mixer(console, actions), MeterPanel(console, actions)
        self.take_panel = TakePanel(workspace.keys, console, actions, workspace.bring_in)
        self.gesture_pads = GesturePads(workspace.gestures, actions)
        self.take_panel.put_on_top(self.gesture_pads)
        self.rig_notice = RigNoticeBar(RigNotice(console), partial(self.docks.reveal, "Rig"))
        if self.face.view:
            self.face.lay_over_foot(PreviewMarks(workspace.staging, self.face.view), at_the_right=True)
        self.face.lay_over_foot(self.rig_notice)
        self.rig_notice.set_in_view(True)
        self.word_track = WordTrack(workspace.words, self.take_panel.timeline)
        self.take_panel.curves.add_track(self.word_track)
        self.reference = ReferencePanel(workspace.reference, actions)
        self.face.put_beside(self.reference)
        self.reference.set_in_view(True)
        self.show_screen = ShowScreen(workspace, self.face, self.switch_show_mode)
        self._show_layout = ShowLayout(self, self.show_screen, (self.rig_notice, self.reference))
        self._keys = PlayingKeys(self, workspace, actions, self.show_screen.messages.confirm)
        self.setCentralWidget(self.show_screen)
        self.setStatusBar(self.status)
        self.docks.lay_out(
            {
                Area.LeftDockWidgetArea: [
                    {"Flower": self.flower},
                    {"Circumplex": self.circumplex, "Gaze and head": GazePanel(console, actions)},
                ],
                Area.RightDockWidgetArea: [
                    {"Mixer": self.mixer},
                    {"Action units": self.meters, "Cues": CuePanel(workspace.cues, actions)},
                ],
                Area.BottomDockWidgetArea: [{"Take": self.take_panel}],
            }
        )
        self.cue_inspecting = CueInspecting(self.docks, workspace.cues, workspace.staging)
        self.docks.built["Cues"].inspecting_changed.connect(self.cue_inspecting.show)
        menus = build_menus(self.menuBar(), sections, actions)
        self.portraits = PortraitRow(workspace, menus["Character"])
        menus["Panels"].addMenu("&Show").addActions([dock.toggleViewAction() for dock in self.docks.docks.values()])
        self.pace = Pace(frames_are_dear=not self.face.view or self.face.view.in_software)
        self._refresher = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._refresher.timeout.connect(self._keep_pace)
        self._connect()
        self._show_title()
        self.refresh()

    def start(self, *, show_mode: bool = False) -> None:
        finish = partial(QTimer.singleShot, 30, self, partial(self._finish_starting, show_mode=show_mode))
        if self.face.view:
            self.face.view.frameSwapped.connect(finish, Qt.ConnectionType.SingleShotConnection)
        else:
            finish()
        self.show()
        self.setFocus()
        self._keys.watch(self.windowHandle())
        self.windowHandle().installEventFilter(DragEnds(self, self.workspace.poser.let_go))
        self._refresher.start()

    def refresh(self) -> None:
        began, changed = time.monotonic(), self.workspace.poll()
        self.pace.refreshed(began, self.workspace.console.snapshot, changed=changed)
        self._hear_stage()
        self.workspace.resume.full_screen = self.isFullScreen()

    def switch_show_mode(self) -> None:
        mode = self.workspace.show_mode
        if mode.on:
            self.show_screen.messages.ask(Question("Leave show mode? Editing is then unlocked.", "Leave", mode.leave))
        else:
            mode.enter()

    def quit(self) -> None:
        """Even from show mode."""
        self.workspace.show_mode.leave()
        self.close()

    def stop(self) -> None:
        self._refresher.stop()
        self.stage.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.workspace.show_mode.on and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for path in (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()):
            # Later, so that the program it came from is not kept waiting.
            QTimer.singleShot(0, self, guarded(self, partial(files.open_anything, self.workspace, path)))

    def closeEvent(self, event: QCloseEvent) -> None:
        def settle_and_go() -> None:
            files.settle(self.workspace)
            self.stop()
            self.editing.leave()
            self.docks.remember()
            self.workspace.resume.end_cleanly()
            event.accept()

        event.ignore()
        if self.workspace.show_mode.on:
            self.show_screen.messages.ask(Question("Quit, and end the show?", "Quit", self.quit))
        else:
            guarded(self, settle_and_go)()

    def _keep_pace(self) -> None:
        # The stage window's keys come through this one.
        hidden = not (any(each.isExposed() for each in QGuiApplication.topLevelWindows()) or self.stage.is_open)
        if hidden != self.pace.hidden:
            self.workspace.engine.send(Hidden(hidden))
        if self.pace.is_due(time.monotonic(), self.workspace.engine.snapshot(), hidden=hidden):
            self.refresh()
        if self._refresher.isActive():
            self._refresher.start(round(1000 * self.pace.wait(time.monotonic())))

    def _connect(self) -> None:
        workspace = self.workspace
        listen(self, workspace.user.failed, partial(show_error, self))
        listen(self, workspace.show.changed, self._show_title)
        listen(self, workspace.show_mode.changed, self._follow_show_mode)
        listen(self, workspace.resume.resumed, self._set_up_as_before)
        listen(self, workspace.cues.added, lambda: self.docks.reveal("Cues"))
        for signal in (workspace.show.changed, workspace.cast.changed, workspace.takes.listed):
            listen(self, signal, self.stage.update)
        self.face.quality_chosen.connect(self.stage.update)
        self.take_panel.timeline.said.connect(self.status.tell)
        self.take_panel.path_changed.connect(self.circumplex.pad.show_path)

    def _follow_show_mode(self) -> None:
        if on := self.workspace.show_mode.on:
            self.editing.leave()
            self.docks.remember()  # after a crash, the window opens where it was
        self._show_layout.use(on)

    def _hear_stage(self) -> None:
        was_open = self.workspace.health.stage is not None
        for message in self.stage.complaints():
            if isinstance(message, str):
                self.workspace.user.alarmed.emit(message)
            elif isinstance(message, StagePlace):
                self.stage.place = message.geometry
            elif isinstance(message, CloseWanted):
                self.commands.perform("stage.close")
            else:
                self.pace.calm_for = 0
                self._keys.hear_stage(message)
        if was_open and not self.stage.is_open:
            self._keys.hear_stage(FocusMoved(to_stage=False))
        self.workspace.health.see_stage(self.stage.place if self.stage.is_open else None)

    def _set_up_as_before(self, record: Record) -> None:
        if record.full_screen:
            self.showFullScreen()
        if record.stage is not None:
            self.stage.close()
            self.stage.place = record.stage
            self.stage.open()

    def _show_title(self) -> None:
        path, before = self.workspace.show.path, self.windowTitle()
        self.setWindowTitle(f"{path.stem} - EmotiCon" if path else "EmotiCon")
        if path and self.windowTitle() != before and self.workspace.cues.all and not self.workspace.show_mode.on:
            self.docks.reveal("Cues")

    def _production(self) -> Production:
        workspace = self.workspace
        return Production.on_stage(workspace.engine.setup, workspace.cast, workspace.takes.take, self.face.quality)

    def _finish_starting(self, *, show_mode: bool) -> None:
        self.workspace.show.make_pools()
        if not self.status.news.text():
            self.status.tell(_HINT, seconds=60)
        guarded(self, partial(files.offer_recovered, self.workspace))()
        guarded(self, self.workspace.show.offer_connections)()
        self.workspace.resume.begin()
        if show_mode:
            self.workspace.show_mode.enter()
