"""The Pose panel's pages, between its row of tools and the chosen control's values."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from emoticon_app.channels.names import SHAPE
from emoticon_app.channels.regions import region_of
from emoticon_app.channels.table import check_value, spelled
from emoticon_app.formats.rigs.character import Character
from emoticon_app.ui.panels.pose.board import Board
from emoticon_app.ui.panels.pose.channel_bars import ChannelBars
from emoticon_app.ui.panels.pose.choice import Choice
from emoticon_app.ui.panels.pose.controls import TONGUE
from emoticon_app.ui.panels.pose.library_page import LibraryPage
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import button, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import ALERT
from emoticon_app.workspace.pose_library import PoseLibrary
from emoticon_app.workspace.workspace import Workspace

_COMMANDS = {
    "pose.reset": ("Reset", "Puts the whole pose back to neutral, which K can then key"),
    "pose.note": ("Note", "A layer that changes only the marked range, or only around the playhead (Alt+K)"),
    "key.auto": ("Auto-key", "Keys every change as it is made"),
    "key.pose": ("Key", "Keys the pose on this frame (K)"),
}
_HINT = "Drag a handle. A yellow one has a key here; an orange one is not keyed yet."


def _shape_channels(character: Character) -> list[str]:
    """In-betweens and correctives follow their parents, whatever a channel says."""
    mapping = character.mapping
    following = {each.shape for each in mapping.in_betweens} | {each.shape for each in mapping.correctives}
    names = (spelled(SHAPE + name) for place, name in enumerate(mapping.names) if place not in following)
    return list(dict.fromkeys(filter(None, names)))


class PosePanel(Panel):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._console, self._poser = console, poser = workspace.console, workspace.poser
        self._character: Character | None = None
        self._tongue = False
        self.choice = choice = Choice(self, poser)
        self.board, self.bars = Board(choice), ChannelBars(choice)
        self.library = LibraryPage(PoseLibrary(workspace.services, console), console)
        self.filter = QLineEdit(placeholderText="Filter: brow left, viseme, shape…", clearButtonEnabled=True)
        self.filter.textChanged.connect(self.bars.filter)
        self.filter.returnPressed.connect(self.bars.setFocus)
        self.tabs, self._pages = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), QStackedWidget()
        self.buttons = {name: button(word, actions[name].trigger, tip) for name, (word, tip) in _COMMANDS.items()}
        self.symmetry = button("Both sides", poser.toggle_symmetry, "Moves left and right together")
        self.hold = button("", self._hold, "Keeps it as it is here, through the marked range or for a second")
        self.values, self._title = [QLineEdit(), QLineEdit()], QLabel(textFormat=Qt.TextFormat.PlainText)
        for axis, field in enumerate(self.values):
            field.setFixedWidth(48)
            field.setAccessibleName("Value")
            field.editingFinished.connect(guarded(self, partial(self._typed, axis)))
            field.returnPressed.connect(self._leave_field)
        self._lay_out()
        choice.changed.connect(self._show)
        choice.typing_wanted.connect(self._start_typing)
        self.tabs.currentChanged.connect(lambda _: self._turn_page())
        self.follow(self._show, console.moved, poser.changed)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._turn_page()

    def sizeHint(self) -> QSize:
        return QSize(500, 300)

    def _lay_out(self) -> None:
        listing, self._foot = QWidget(), QWidget()
        for title, page in {"Face": self.board, "All": listing, "Library": self.library}.items():
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for each in (self.symmetry, self.buttons["key.auto"]):
            each.setCheckable(True)
        self.buttons["key.auto"].setStyleSheet(f"QPushButton:checked {{ background: {ALERT}; color: black; }}")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._foot.setLayout(foot := row_of_widgets(*self.values, self._title, self.hold))
        self._foot.setFixedHeight(24)
        foot.setStretchFactor(self._title, 1)
        foot.setContentsMargins(0, 0, 0, 0)
        tools, inner, column = (
            row_of_widgets(self.tabs, self.symmetry, *self.buttons.values()),
            QVBoxLayout(listing),
            QVBoxLayout(self),
        )
        tools.insertStretch(1, 1)
        inner.setContentsMargins(0, 0, 0, 0)
        inner.setSpacing(3)
        inner.addWidget(self.filter)
        inner.addWidget(self.bars)
        column.setContentsMargins(6, 3, 6, 3)
        column.setSpacing(3)
        column.addLayout(tools)
        column.addWidget(self._pages, 1)
        column.addWidget(self._foot)

    def _turn_page(self) -> None:
        self._pages.setCurrentIndex(self.tabs.currentIndex())
        in_library = self._pages.currentWidget() is self.library
        self.library.set_in_view(self.in_view and in_library)
        self._foot.setVisible(not in_library)

    def _show(self) -> None:
        poser, choice = self._poser, self.choice
        self.setEnabled(not self._console.snapshot.mode.records)
        if (character := self._console.character) is not self._character:
            self._character = character
            shapes = _shape_channels(character)
            self._tongue = bool(character.mapping.shape_channels.gains((TONGUE,)).any())
            choice.shapes = frozenset(shapes)
            self.bars.list_channels(shapes)
        self.board.show_pose(tongue=self._tongue)
        self.bars.viewport().update()
        self.symmetry.setChecked(poser.symmetric)
        self.buttons["key.auto"].setChecked(poser.auto_key)
        for axis, field in enumerate(self.values):
            field.setVisible(axis < len(choice.channels))
            if axis < len(choice.channels) and not field.isModified():
                self._fill(field, poser.levels[choice.channels[axis]])
        self._title.setText(f"{choice.title}: {poser.state_of(choice.channels[0]).value}" if choice.channels else _HINT)
        self.hold.setVisible(bool(region := region_of(choice.affected)))
        self.hold.setText(f"Hold the {region}")

    def _fill(self, field: QLineEdit, level: float) -> None:
        """Only if it differs, or the text would lose its selection."""
        if (text := f"{round(level, 3) + 0:g}") != field.text():
            field.setText(text)

    def _hold(self) -> None:
        if region := region_of(self.choice.affected):
            self._poser.hold(region)

    def _start_typing(self) -> None:
        self.values[0].setFocus()
        self.values[0].selectAll()

    def _leave_field(self) -> None:
        (self.bars if self.tabs.currentIndex() else self.board).setFocus()

    def _typed(self, axis: int) -> None:
        field = self.values[axis]
        if field.isModified() and axis < len(self.choice.channels):
            name, text = self.choice.channels[axis], field.text()
            field.setModified(False)
            self._show()
            self.choice.set({name: check_value(name, text.replace(",", "."))})
            self._poser.let_go()
