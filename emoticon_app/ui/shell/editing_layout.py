"""While the curve editor is open, the controls for live play make room for it, the face and the Pose panel."""

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtWidgets import QApplication, QMainWindow

from emoticon_app.ui.shell.docks import ADVANCED, Docks

_PUT_AWAY = ("Flower", "Circumplex", "Gaze and head", "Action units", "Cues", *ADVANCED)
_EDITOR_SHARE = 0.46


class EditingLayout:
    def __init__(self, window: QMainWindow, docks: Docks) -> None:
        self._window, self._docks = window, docks
        self._before: QByteArray | None = None

    @property
    def on(self) -> bool:
        return self._before is not None

    def toggle(self) -> None:
        window, docks = self._window, self._docks.docks
        before, self._before = self._before, None if self.on else window.saveState()
        if before is not None:
            self._docks.built["Take"].set_editing(False)
            # Or the dock would keep the editor's least height until Qt next lays it out.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            window.restoreState(before)
            return
        for title in _PUT_AWAY:
            docks[title].hide()
        self._docks.reveal("Pose")
        # A layout that was saved without the Pose panel leaves it anywhere.
        if not docks["Mixer"].isHidden():
            window.tabifyDockWidget(docks["Mixer"], docks["Pose"])
        docks["Pose"].raise_()
        # Only now, or the window would grow to hold everything.
        self._docks.reveal("Take").set_editing(True)
        window.resizeDocks([docks["Take"]], [round(window.height() * _EDITOR_SHARE)], Qt.Orientation.Vertical)

    def leave(self) -> None:
        if self.on:
            self.toggle()
