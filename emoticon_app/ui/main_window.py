"""Lays the panels out, and shows each of them the engine's newest snapshot."""

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from emoticon_app.channels.names import INDEX
from emoticon_app.errors import EmoticonError
from emoticon_app.live.messages import Alarm, DevicesChanged, Recorded, RecordingEnded
from emoticon_app.live.owner import Owner
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.offline.actor import Actor
from emoticon_app.ui.character_commands import CharacterCommands
from emoticon_app.ui.circumplex_pad import CircumplexPad
from emoticon_app.ui.dialogs import CancelledError, ask, window_settings
from emoticon_app.ui.emotion_keys import EmotionKeys
from emoticon_app.ui.expression_editor import ExpressionEditor
from emoticon_app.ui.face_panel import FacePanel
from emoticon_app.ui.flower import Flower
from emoticon_app.ui.menus import build_menus
from emoticon_app.ui.meters import Meters
from emoticon_app.ui.mixer import Mixer
from emoticon_app.ui.status_line import StatusLine
from emoticon_app.ui.take_commands import TakeCommands
from emoticon_app.ui.take_panel import TakePanel

_REFRESH_MILLISECONDS = 16
Area = Qt.DockWidgetArea


class MainWindow(QMainWindow):
    def __init__(self, owner: Owner, actor: Actor) -> None:
        super().__init__()
        self.setWindowTitle("EmotiCon")
        self.owner = owner
        self.face = FacePanel(actor)
        self.flower = Flower(owner.send)
        self.circumplex = CircumplexPad(owner.send, owner.setup.recipe.circumplex)
        self.mixer = Mixer(owner.send)
        self.meters = Meters()
        self.take_panel = TakePanel(owner)
        self.status = StatusLine()
        self.take_commands = TakeCommands(self, owner, self.takes_changed)
        self.characters = CharacterCommands(self)
        self.editor = ExpressionEditor(owner.setup.recipe, self.redraw, self.characters.save_table)
        self.setCentralWidget(self.face)
        self.setStatusBar(self.status)
        self.docks: dict[str, QDockWidget] = {}
        self._lay_out()
        build_menus(self)

        self._shown: Snapshot | None = None
        self._clearings = 0
        self._refresher = QTimer(self, interval=_REFRESH_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._refresher.timeout.connect(self.refresh)
        self.refresh()

    def start(self) -> None:
        if self.face.view:
            self.face.view.frameSwapped.connect(self._finish_starting_soon, Qt.ConnectionType.SingleShotConnection)
        else:
            self._finish_starting_soon()
        self.show()
        self.setFocus()
        self.windowHandle().installEventFilter(EmotionKeys(self, self.owner.send))
        self._refresher.start()

    def refresh(self) -> None:
        notices = self.owner.listen()
        for notice in notices:
            match notice:
                case DevicesChanged(statuses):
                    self.status.show_devices(statuses)
                case Alarm(text):
                    self.status.alarm(text)
                case RecordingEnded():
                    self.takes_changed()
        if any(isinstance(notice, Recorded) for notice in notices):
            self.take_panel.show_recording()
        if (snapshot := self.owner.snapshot()) is not self._shown:
            self._show(snapshot)

    def takes_changed(self, news: str = "") -> None:
        self.take_panel.show_takes()
        self.redraw()
        if news:
            self.status.tell(news)

    def redraw(self) -> None:
        self._shown = None

    def export(self, format_name: str) -> None:
        self.take_commands.export(format_name, self.face.character)

    def reveal(self, dock: str) -> None:
        self.docks[dock].show()
        self.docks[dock].raise_()

    def reset_layout(self) -> None:
        self.restoreState(self._first_layout)
        self._size_docks()

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            self.owner.finish_recording()
            self.takes_changed()
            self.characters.settle_table()
            self.take_commands.settle_all()
        except (CancelledError, EmoticonError) as error:
            event.ignore()
            if isinstance(error, EmoticonError):
                ask(self, str(error))
            return
        self._refresher.stop()
        settings = window_settings()
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("layout", self.saveState())

    def _show(self, snapshot: Snapshot) -> None:
        self._shown, pose = snapshot, self.editor.preview() or self.owner.pose(snapshot)
        if snapshot.clearings != self._clearings:
            self._clearings = snapshot.clearings
            self.flower.let_go()
            self.circumplex.let_go()
        self.face.show_pose(pose)
        self.flower.show_emotions(pose.emotions)
        self.circumplex.show_place(*snapshot.channels[[INDEX["valence"], INDEX["arousal"]]].tolist())
        self.mixer.show_state(snapshot, pose.emotions)
        self.meters.show_units(pose.units)
        self.take_panel.show_state(snapshot)

    def _finish_starting_soon(self) -> None:
        QTimer.singleShot(30, self, self._finish_starting)

    def _finish_starting(self) -> None:
        self.take_panel.add_timeline()
        self.status.tell("Move a fader, drag on the flower, or hold keys 1 to 8. R records. F1 lists the keys.")
        self.take_commands.offer_recovered()

    def _lay_out(self) -> None:
        self._dock("Plutchik's flower", self.flower, Area.LeftDockWidgetArea)
        self._dock("Russell's circumplex", self.circumplex, Area.LeftDockWidgetArea)
        self._dock("Mixer", self.mixer, Area.RightDockWidgetArea)
        self._dock("Action units", self.meters, Area.RightDockWidgetArea)
        self._dock("Take", self.take_panel, Area.BottomDockWidgetArea).setTitleBarWidget(QWidget())
        self._dock("Expression editor", self.editor, Area.RightDockWidgetArea)
        self.tabifyDockWidget(self.docks["Mixer"], self.docks["Expression editor"])
        self.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.docks["Expression editor"].hide()
        self.docks["Expression editor"].visibilityChanged.connect(self.editor.set_previewing)
        self.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        self._first_layout = self.saveState()

        settings, screen = window_settings(), self.screen().availableSize()
        geometry, layout = settings.value("geometry"), settings.value("layout")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(min(1600, screen.width() - 10), min(900, screen.height() - 40))
        if not (isinstance(layout, QByteArray) and self.restoreState(layout)):
            self._size_docks()

    def _size_docks(self) -> None:
        flower, mixer, meters, take = (
            self.docks[name] for name in ("Plutchik's flower", "Mixer", "Action units", "Take")
        )
        self.resizeDocks([flower, mixer], [round(self.width() * 0.225), 510], Qt.Orientation.Horizontal)
        self.resizeDocks([mixer, meters, take], [self.height() - 370, 160, 150], Qt.Orientation.Vertical)

    def _dock(self, title: str, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = self.docks[title] = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetMovable | QDockWidget.DockWidgetFeature.DockWidgetClosable
        )
        dock.setWidget(widget)
        self.addDockWidget(area, dock)
        return dock
