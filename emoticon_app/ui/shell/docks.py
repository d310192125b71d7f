"""The window's docks. The advanced ones stay hidden, and unbuilt, until they are wanted."""

from functools import partial
from typing import Any

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QFrame, QHBoxLayout, QMainWindow, QScrollArea, QTabWidget, QWidget

from emoticon_app.ui.shell.advanced_panels import ADVANCED_PANELS
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.settings import window_settings
from emoticon_app.workspace.workspace import Workspace

Area = Qt.DockWidgetArea
# They open in the tabs below the mixer.
ADVANCED = tuple(ADVANCED_PANELS)
_LOWER_HEIGHT, _ADVANCED_HEIGHT = 175, 340
# The faders are played beside the tracker, so it leaves them more room.
_HEIGHTS = dict.fromkeys(("Cues", *ADVANCED), _ADVANCED_HEIGHT) | {"Action units": _LOWER_HEIGHT, "Tracker": 255}
_MOST_ADVANCED_TABS = 4


class Docks:
    def __init__(self, frame: QMainWindow, workspace: Workspace, actions: Actions) -> None:
        self._window, self._workspace, self._actions = frame, workspace, actions
        self.docks: dict[str, QDockWidget] = {}
        self.built: dict[str, Any] = {}
        self._recent = list(ADVANCED)
        self._lower = _LOWER_HEIGHT

    def lay_out(self, stacks: dict[Qt.DockWidgetArea, list[dict[str, Panel]]]) -> None:
        """Each area has stacks of tabs."""
        window = self._window
        for area, area_stacks in stacks.items():
            for stack in area_stacks:
                self.built |= stack
                titles = [*stack, *(ADVANCED if "Cues" in stack else ()), *(("Pose",) if "Mixer" in stack else ())]
                for title in titles:
                    window.addDockWidget(area, self._dock(title))
                    if title != titles[0]:
                        window.tabifyDockWidget(self.docks[titles[0]], self.docks[title])
                    if title not in stack:
                        self.docks[title].hide()
                self.docks[titles[0]].raise_()
        window.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        self._first_layout = window.saveState()
        settings, screen = window_settings(), window.screen().availableSize()
        geometry, layout = settings.value("geometry"), settings.value("layout")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            window.resize(min(1600, screen.width() - 10), min(900, screen.height() - 40))
        if not (isinstance(layout, QByteArray) and window.restoreState(layout)):
            self._size()

    def reveal(self, title: str) -> Any:
        panel = self._build(title)
        self.docks[title].show()
        self.docks[title].raise_()
        if title in ADVANCED:
            self._recent = [title, *(each for each in self._recent if each != title)]
            for crowding in self._recent[_MOST_ADVANCED_TABS:]:
                self.docks[crowding].hide()
        return panel

    def hide_advanced(self) -> None:
        for title in ADVANCED:
            self.docks[title].hide()
        self._share_height(_ADVANCED_HEIGHT if self.built["Cues"].in_view else _LOWER_HEIGHT)

    def reset(self) -> None:
        self._window.restoreState(self._first_layout)
        self._size()

    def remember(self) -> None:
        settings = window_settings()
        settings.setValue("geometry", self._window.saveGeometry())
        settings.setValue("layout", self._window.saveState())

    def _dock(self, title: str) -> QDockWidget:
        dock = self.docks[title] = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setTitleBarWidget(no_title := QWidget())
        QHBoxLayout(no_title).setContentsMargins(0, 0, 0, 0)  # without a layout, Qt takes its height to be -1
        if title in self.built:
            dock.setWidget(self.built[title])
        dock.visibilityChanged.connect(partial(self._seen, title))
        return dock

    def _build(self, title: str) -> Any:
        if title == "Pose" and title not in self.built:
            from emoticon_app.ui.panels.pose.panel import PosePanel  # only the animator waits for it

            self.built[title] = PosePanel(self._workspace, self._actions)
            self.docks[title].setWidget(self.built[title])
        elif title not in self.built:
            self.built[title] = ADVANCED_PANELS[title](self._workspace, self._actions)
            scroller = QScrollArea(widgetResizable=True)
            scroller.setFrameShape(QFrame.Shape.NoFrame)
            scroller.setWidget(self.built[title])
            self.docks[title].setWidget(scroller)
        return self.built[title]

    def _seen(self, title: str, in_view: bool) -> None:
        if in_view:
            self._build(title)
        if title in self.built:
            self.built[title].set_in_view(in_view)
        # The mixer gives up some height only while the cues or an advanced panel are in front.
        if in_view and _HEIGHTS.get(title, self._lower) != self._lower:
            self._lower = _HEIGHTS[title]
            QTimer.singleShot(0, self._window, partial(self._share_height, self._lower))

    def _size(self) -> None:
        window, docks = self._window, self.docks
        window.resizeDocks(
            [docks["Flower"], docks["Mixer"]], [round(window.width() * 0.225), 510], Qt.Orientation.Horizontal
        )
        window.resizeDocks([docks["Flower"], docks["Circumplex"]], [window.height() // 2] * 2, Qt.Orientation.Vertical)
        window.resizeDocks([docks["Take"]], [185], Qt.Orientation.Vertical)
        self._share_height(_LOWER_HEIGHT)

    def _share_height(self, lower: int) -> None:
        lowers = [dock for title, dock in self.docks.items() if title in _HEIGHTS and not dock.isHidden()]
        upper = self._window.height() - 240 - lower
        self._window.resizeDocks(
            [self.docks["Mixer"], *lowers], [upper, *[lower] * len(lowers)], Qt.Orientation.Vertical
        )
