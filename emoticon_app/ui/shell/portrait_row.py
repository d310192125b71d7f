"""The row of portraits at the top of the Character menu."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QActionEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget, QWidgetAction

from emoticon_app.formats.rigs.names import is_bundled
from emoticon_app.ui.widgets.face_tile import FaceTile
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.workspace.commands.cast import open_rig
from emoticon_app.workspace.workspace import Workspace

_SIDE, _CAPTION_PIXELS = 96, 13


class PortraitRow(QWidget):
    def __init__(self, workspace: Workspace, menu: QMenu) -> None:
        super().__init__()
        self._workspace, self._menu = workspace, menu
        self.tiles: list[FaceTile] = []
        self._sources: list[str] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 10, 10, 4)
        self._row.addStretch()
        self._action = QWidgetAction(menu)
        self._action.setDefaultWidget(self)
        menu.insertAction(menu.actions()[0], self._action)
        menu.aboutToShow.connect(self._fill)
        listen(self, workspace.roster.changed, lambda: self._fill() if menu.isVisible() else None)

    def _fill(self) -> None:
        candidates, playing = self._workspace.roster.candidates(), self._workspace.console.character.source
        self._sources = [each.source for each in candidates]
        while len(self.tiles) < len(candidates):
            tile = FaceTile(_SIDE, 1, _CAPTION_PIXELS)
            tile.setCheckable(True)
            tile.clicked.connect(partial(self._choose, len(self.tiles)))
            self._row.insertWidget(len(self.tiles), tile)
            self.tiles.append(tile)
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(candidates))
        for tile, each in zip(self.tiles, candidates, strict=False):
            tile.show_face(each.portrait, (each.name,) if is_bundled(each.source) else (each.name, each.source))
            tile.setChecked(each.source == playing)
        # A menu measures its items again only when one has changed.
        self._row.activate()
        QCoreApplication.sendEvent(self._menu, QActionEvent(QEvent.Type.ActionChanged.value, self._action))

    def _choose(self, place: int, *_: object) -> None:
        self._menu.close()
        with self._workspace.user.reporting():
            if self._workspace.show_mode.allows("rig.open", "Choose a character"):
                open_rig(self._workspace, self._sources[place])
