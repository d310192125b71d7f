"""The centre of the window: the face, and in show mode the performer's boards around it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from emoticon_app.channels.events import Action
from emoticon_app.ui.show_mode.board import Board
from emoticon_app.ui.show_mode.cue_board import CueBoard
from emoticon_app.ui.show_mode.health_bar import HealthBar
from emoticon_app.ui.show_mode.messages import Messages
from emoticon_app.ui.show_mode.pads import EmotionFaders, GestureBoard
from emoticon_app.ui.show_mode.resume_bar import ResumeBar
from emoticon_app.workspace.workspace import Workspace

_ROW_SHARES, _COLUMN_SHARES = (58, 560, 62, 88), (58, 42)


class ShowScreen(QWidget):
    """The face never changes its parent, which could cost it its OpenGL context."""

    def __init__(self, workspace: Workspace, face: QWidget, leave: Callable[[], object]) -> None:
        super().__init__()
        self.health = HealthBar(workspace.health, leave)
        self.cues = CueBoard(workspace.cues, workspace.console, lambda: workspace.engine.send(Action("go")))
        self.emotions, self.gestures = EmotionFaders(workspace.console), GestureBoard(workspace.gestures)
        self.messages = Messages(workspace.health, workspace.user)
        self.resume_bar = ResumeBar(workspace.resume, workspace.user)
        self._boards: tuple[Board, ...] = (self.health, self.cues, self.emotions, self.gestures)
        self._face, self._grid = face, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.addWidget(self.health, 0, 0, 1, 2)
        self._grid.addWidget(face, 1, 0)
        self._grid.addWidget(self.messages, 1, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(self.resume_bar, 1, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(self.cues, 1, 1)
        self._grid.addWidget(self.emotions, 2, 0, 1, 2)
        self._grid.addWidget(self.gestures, 3, 0, 1, 2)
        self.resume_bar.set_in_view(True)
        self.set_performing(False)

    def set_performing(self, on: bool) -> None:
        for row, share in enumerate(_ROW_SHARES):
            self._grid.setRowStretch(row, share * on)
        for column, share in enumerate(_COLUMN_SHARES):
            self._grid.setColumnStretch(column, share * on)
        policy = QSizePolicy.Policy.Ignored if on else QSizePolicy.Policy.Preferred
        self._face.setSizePolicy(policy, policy)
        for board in self._boards:
            board.set_in_view(on)
            board.setVisible(on)
        self.messages.set_in_view(on)
