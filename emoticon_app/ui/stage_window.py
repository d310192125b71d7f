"""The audience's picture, in a process of its own. It reads the engine's snapshots, not the main window."""

import signal
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from emoticon_app.errors import EmoticonError
from emoticon_app.live.snapshot import Snapshot, SnapshotBoard
from emoticon_app.live.wire import Wire
from emoticon_app.offline.actor import Actor, open_actor
from emoticon_app.performance.evaluate import evaluate_cast
from emoticon_app.render.headless import NO_OPENGL
from emoticon_app.rig.staging import figures_of
from emoticon_app.ui.face_view import FaceView, opengl_available, request_opengl
from emoticon_app.ui.memory import share_one_heap
from emoticon_app.ui.stage_link import Production


class StageWindow(QWidget):
    def __init__(self, wire: Wire, board: SnapshotBoard) -> None:
        super().__init__()
        self.setWindowTitle("EmotiCon stage")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.resize(960, 540)
        # The keys must stay with the main window.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._wire, self._board = wire, board
        self._production: Production | None = None
        self._actors: list[Actor] = []
        self._shown: Snapshot | None = None
        self._picture = QPixmap()
        # The old cast plays on while the new one loads.
        self._loader = ThreadPoolExecutor(1)
        self._loading: Future[list[Actor]] | None = None
        self._view = FaceView([])
        self._view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._view.setAttribute(Qt.WidgetAttribute.WA_AlwaysStackOnTop)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._view)
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._picture.isNull() and not self.testAttribute(Qt.WidgetAttribute.WA_TranslucentBackground):
            covering = QRect(self.rect())
            covering.setSize(self._picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
            covering.moveCenter(self.rect().center())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawPixmap(covering, self._picture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A transparent stage has no frame to drag it by."""
        self.windowHandle().startSystemMove()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _refresh(self) -> None:
        for production in self._wire.received():
            self._use(production)
        if self._wire.broken:
            QApplication.exit()
        if self._loading and self._loading.done():
            loading, self._loading = self._loading, None
            try:
                self._actors, self._shown = loading.result(), None
                self._view.show_rigs([actor.morpher for actor in self._actors])
            except EmoticonError as error:
                self._wire.send(str(error))
        if (production := self._production) and self._actors and (snapshot := self._board.read()) is not self._shown:
            self._shown, view = snapshot, self._view
            recipe = production.take_recipe if snapshot.shows_take else production.recipe
            poses = evaluate_cast(snapshot.channels, recipe, len(self._actors))
            view.show_figures(
                figures_of(poses, [actor.character.mapping for actor in self._actors], production.view), production.view
            )
            view.frame(*production.framing)

    def _use(self, production: Production) -> None:
        before, self._production, self._shown = self._production, production, None
        self._view.set_quality(production.quality)
        if before is None or before.cast != production.cast:
            known = {actor.character.source: actor for actor in self._actors}
            self._loading = self._loader.submit(
                lambda: [(known.get(source) or open_actor(source)).mapped(own) for source, own in production.cast]
            )
        if before is None or before.stage != production.stage:
            self._dress(production)

    def _dress(self, production: Production) -> None:
        stage = production.stage
        self._picture = QPixmap(stage.image or "")
        if stage.image and self._picture.isNull():
            self._wire.send(f"{stage.image}: the stage cannot show this picture")
        colour, see_through = QColor(stage.colour), stage.transparent or not self._picture.isNull()
        self._view.backdrop = (0, 0, 0, 0) if see_through else (colour.redF(), colour.greenF(), colour.blueF(), 1)
        if stage.transparent and not self.isVisible():
            self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
            self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        for area in (each.geometry() for each in QGuiApplication.screens() if each.name() == stage.screen):
            if not area.contains(self.geometry().center()):
                self.showNormal()
                self.move(area.topLeft())
        self.showFullScreen() if stage.full_screen else self.showNormal()
        self._view.update()
        self.update()


def run_stage(wire: Wire, board: SnapshotBoard) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    share_one_heap()
    request_opengl(alpha=True)
    application = QApplication(["emoticon-stage"])
    if opengl_available():
        window = StageWindow(wire, board)
        application.exec()
        window.close()
    else:
        wire.send(NO_OPENGL)
    wire.flush()
