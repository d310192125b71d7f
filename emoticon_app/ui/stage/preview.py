"""Dresses the performer's preview as the stage is dressed, and marks where it differs from the audience's picture."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QVBoxLayout

from emoticon_app.performance.staging.settings import PAINTED
from emoticon_app.render.sheets import cyclorama
from emoticon_app.ui.widgets.face_view import FaceView
from emoticon_app.ui.widgets.forms import button
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import ALERT
from emoticon_app.workspace.stage.scenery import Scenery
from emoticon_app.workspace.stage.stage_manager import StageManager

_DIMMED = 0.4  # in a blackout, so that the performer can still prepare the face
_LOOK_AGAIN_MILLISECONDS = 30


class PreviewMarks(Panel):
    def __init__(self, staging: StageManager, view: FaceView) -> None:
        super().__init__()
        self._staging, self._view = staging, view
        self._scenery = Scenery(staging.stage, staging.alarm)
        self.blackout = QLabel("BLACKOUT", alignment=Qt.AlignmentFlag.AlignCenter)
        self.blackout.setStyleSheet(f"background: {ALERT}; color: black; font: bold 18px; padding: 3px 10px")
        self.back = button(
            "Your own view. Back to the shot",
            view.reset_camera,
            "The audience does not see this view. A double click on the face, or Ctrl+0, also returns to their shot.",
        )
        layout = QVBoxLayout(self)
        layout.addWidget(self.blackout)
        layout.addWidget(self.back)
        self._waiting = QTimer(self, singleShot=True, interval=_LOOK_AGAIN_MILLISECONDS)
        self._waiting.timeout.connect(self._show)
        view.camera_moved.connect(lambda: staging.look_from(view.camera.shot))
        self.follow(self._show, staging.moved, staging.changed)
        self.follow(self._rehearse, staging.changed)
        self.set_in_view(True)

    def _rehearse(self) -> None:
        self._view.wings.has_moods = self._staging.has_moods
        self._scenery.use(self._staging.stage)
        self._scenery.prepare(self._staging.cued_backdrops & set(PAINTED))  # files open quickly enough

    def _show(self) -> None:
        staging, state = self._staging, self._staging.state
        self._scenery.use(staging.stage)
        self._scenery.poll()
        self._view.dress(*self._scenery.dressing(state._replace(darkness=state.darkness * _DIMMED), cyclorama()))
        self._view.aim(staging.preview, state.framing)
        if self._scenery.busy:
            self._waiting.start()
        self.blackout.setVisible(state.blackout)
        self.back.setVisible(not staging.on_shot)
