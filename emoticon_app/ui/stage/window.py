"""The audience's picture, in a process of its own. It reads the engine's snapshots, not the main window."""

import moderngl
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from emoticon_app.live.ipc.signals import leave_ending_to_parent
from emoticon_app.live.ipc.snapshot import Snapshot, SnapshotBoard
from emoticon_app.live.ipc.wire import Wire
from emoticon_app.live.show import Stage
from emoticon_app.render.headless import NO_OPENGL
from emoticon_app.render.heap import share_one_heap
from emoticon_app.render.quality import Quality
from emoticon_app.ui.stage.relay import Relay
from emoticon_app.ui.widgets.face_view import opengl_available, request_opengl
from emoticon_app.ui.widgets.gl_view import GlView
from emoticon_app.workspace.stage.audience import AudiencePicture
from emoticon_app.workspace.stage.production import Production


class _AudienceView(GlView):
    def __init__(self) -> None:
        super().__init__()
        self.picture: AudiencePicture | None = None
        self.see_through = False
        self._snapshot = Snapshot()

    def follow(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        if self.picture and self.picture.update(snapshot):
            self.redraw()

    def draw(self, context: moderngl.Context, target: moderngl.Framebuffer, quality: Quality) -> None:
        if self.picture:
            self.picture.draw(context, target, self._snapshot, alpha=self.see_through, quality=quality)

    def release(self) -> None:
        if self.picture:
            self.picture.release()


class StageWindow(QWidget):
    def __init__(self, wire: Wire, board: SnapshotBoard) -> None:
        super().__init__()
        self.setWindowTitle("EmotiCon stage")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.resize(960, 540)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._wire, self._board = wire, board
        self._production: Production | None = None
        self._view = _AudienceView()
        self.setMinimumSize(240, 240)
        self._view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._view.surface.setAttribute(Qt.WidgetAttribute.WA_AlwaysStackOnTop)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._view)
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()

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
        self._view.follow(self._board.read())

    def _use(self, production: Production) -> None:
        before, self._production, view = self._production, production, self._view
        view.set_quality(production.quality)
        view.see_through = production.stage.transparent
        if view.picture:
            view.picture.use(production)
        else:
            view.picture = AudiencePicture(production, self._wire.send)
        stage = production.stage
        if before is None or (before.stage.screen, before.stage.full_screen) != (stage.screen, stage.full_screen):
            self._place(stage)

    def _place(self, stage: Stage) -> None:
        if stage.transparent and not self.isVisible():
            self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
            self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        for area in (each.geometry() for each in QGuiApplication.screens() if each.name() == stage.screen):
            if not area.contains(self.geometry().center()):
                self.showNormal()
                self.move(area.topLeft())
        self.showFullScreen() if stage.full_screen else self.showNormal()


def run_stage(wire: Wire, board: SnapshotBoard, place: str) -> None:
    leave_ending_to_parent()
    share_one_heap()
    request_opengl(alpha=True)
    application = QApplication(["emoticon-stage"])
    if opengl_available():
        window = StageWindow(wire, board)
        Relay(window, wire, place)
        application.exec()
        window.close()
    else:
        wire.send(NO_OPENGL)
    wire.flush()
