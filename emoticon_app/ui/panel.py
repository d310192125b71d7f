"""What the main window asks of a panel. It asks only while the panel is in view."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from emoticon_app.facs.pose import Pose
from emoticon_app.live.messages import Notice
from emoticon_app.live.snapshot import Snapshot

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow


class Panel(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self.main, self.owner = window, window.owner

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        """With the pose of the character that the controls are on."""

    def show_setup(self) -> None:
        """The show, the cast or the devices have changed."""

    def hear(self, notice: Notice) -> None:
        pass

    def preview(self) -> Pose | None:
        """A face to show in the window in place of the performance. The audience never sees it."""
        return None
