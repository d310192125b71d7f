"""The window's docks. The advanced ones stay hidden, and unbuilt, until they are wanted."""

import importlib
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QFrame, QScrollArea, QTabWidget, QWidget

from emoticon_app.ui.dialogs import window_settings
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

Area = Qt.DockWidgetArea
# Each with its module and class. They open in the tabs below the mixer.
ADVANCED = {
    "Devices": ("device_panel", "DevicePanel"),
    "Outputs": ("output_panel", "OutputPanel"),
    "Speech": ("speech_panel", "SpeechPanel"),
    "Variety": ("variety_panel", "VarietyPanel"),
    "Partner": ("partner_panel", "PartnerPanel"),
    "Expressions": ("expression_editor", "ExpressionEditor"),
    "Rig": ("rig_panel", "RigPanel"),
}
_LOWER_HEIGHT, _ADVANCED_HEIGHT = 175, 340
_MOST_ADVANCED_TABS = 4


class Panels:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.docks: dict[str, QDockWidget] = {}
        self.built: dict[str, Any] = {}
        self._in_view: set[str] = set()
        self._recent = list(ADVANCED)
        self._roomy = False

    @property
    def in_view(self) -> list[Panel]:
        return [self.built[title] for title in sorted(self._in_view) if isinstance(self.built.get(title), Panel)]

    def lay_out(self, stacks: dict[Qt.DockWidgetArea, list[dict[str, QWidget]]]) -> None:
        """Each area has stacks of tabs."""
        window = self._window
        for area, area_stacks in stacks.items():
            for stack in area_stacks:
                self.built |= stack
                titles = [*stack, *(ADVANCED if "Cues" in stack else ())]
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
        self.docks[title].show()
        self.docks[title].raise_()
        if title in ADVANCED:
            self._recent = [title, *(each for each in self._recent if each != title)]
            for crowding in self._recent[_MOST_ADVANCED_TABS:]:
                self.docks[crowding].hide()
        return self._build(title)

    def hide_advanced(self) -> None:
        for title in ADVANCED:
            self.docks[title].hide()
        self._share_height(_LOWER_HEIGHT)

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
        dock.setTitleBarWidget(QWidget())
        if title in self.built:
            dock.setWidget(self.built[title])
        dock.visibilityChanged.connect(partial(self._seen, title))
        return dock

    def _build(self, title: str) -> Any:
        if title not in self.built:
            module, kind = ADVANCED[title]
            self.built[title] = getattr(importlib.import_module(f"emoticon_app.ui.{module}"), kind)(self._window)
            scroller = QScrollArea(widgetResizable=True)
            scroller.setFrameShape(QFrame.Shape.NoFrame)
            scroller.setWidget(self.built[title])
            self.docks[title].setWidget(scroller)
        return self.built[title]

    def _seen(self, title: str, in_view: bool) -> None:
        if in_view:
            self._build(title)
        (self._in_view.add if in_view else self._in_view.discard)(title)
        # The mixer gives up some height only while an advanced panel is in front.
        if in_view and title in ("Action units", "Cues", *ADVANCED) and self._roomy != (title in ADVANCED):
            self._roomy = title in ADVANCED
            QTimer.singleShot(
                0, self._window, partial(self._share_height, _ADVANCED_HEIGHT if self._roomy else _LOWER_HEIGHT)
            )
        self._window.redraw(setup=True)

    def _size(self) -> None:
        window, docks = self._window, self.docks
        window.resizeDocks(
            [docks["Flower"], docks["Mixer"]], [round(window.width() * 0.225), 510], Qt.Orientation.Horizontal
        )
        window.resizeDocks([docks["Take"]], [170], Qt.Orientation.Vertical)
        self._share_height(_LOWER_HEIGHT)

    def _share_height(self, lower: int) -> None:
        lowers = [
            dock
            for title, dock in self.docks.items()
            if title in ("Action units", "Cues", *ADVANCED) and not dock.isHidden()
        ]
        upper = self._window.height() - 240 - lower
        self._window.resizeDocks(
            [self.docks["Mixer"], *lowers], [upper, *[lower] * len(lowers)], Qt.Orientation.Vertical
        )
