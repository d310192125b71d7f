"""In show mode the menus, the docks and the status bar make way for the performer's screen."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow

from emoticon_app.ui.show_mode.screen import ShowScreen
from emoticon_app.ui.widgets.panel import Panel


class ShowLayout:
    def __init__(self, window: QMainWindow, screen: ShowScreen, extras: Sequence[Panel]) -> None:
        """`extras` lie on the face, and show and hide themselves."""
        self._window, self._screen, self._extras = window, screen, extras
        self._before = QByteArray()
        self._were_shown: list[Panel] = []

    def use(self, on: bool) -> None:
        window = self._window
        if on:
            while popup := QApplication.activePopupWidget():
                popup.close()
            self._before, self._were_shown = window.saveState(), [each for each in self._extras if not each.isHidden()]
            for dock in window.findChildren(QDockWidget):
                dock.hide()
        for each in self._were_shown:
            each.setVisible(not on)
        for each in self._extras:
            each.set_in_view(not on)
        for bar in (window.menuBar(), window.statusBar()):
            bar.setVisible(not on)
        window.menuBar().setEnabled(not on)  # macOS keeps it in view
        window.setContextMenuPolicy(
            Qt.ContextMenuPolicy.NoContextMenu if on else Qt.ContextMenuPolicy.DefaultContextMenu
        )
        self._screen.set_performing(on)
        if not on:
            window.restoreState(self._before)
        window.setFocus()
