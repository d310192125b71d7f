"""The commands as Qt's actions, and MIDI learn from a right-click. A panel takes its buttons from here."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from emoticon_app.channels.actions import ACTIONS
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.icons import icon
from emoticon_app.workspace.commands.command import Command
from emoticon_app.workspace.workspace import Workspace


class Actions:
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        self._workspace, self._devices, self._parent = workspace, workspace.devices, parent
        self.commands: dict[str, Command] = {}
        self._actions: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            action = QAction(command.title, self._parent, shortcut=QKeySequence(command.key))
            action.setCheckable(bool(command.checked) or command.name in ("record", "overdub", "loop"))
            action.triggered.connect(partial(lambda name, *_: self.perform(name), command.name))
            if engines := ACTIONS.get(command.name):
                action.setAutoRepeat(False)
                action.setToolTip(
                    command.title + f" ({command.key})" * bool(command.key) + ". Right-click for MIDI learn."
                )
                action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
                action.setIconText(engines.word) if engines.word else action.setIcon(icon(command.name))
            self.commands[command.name], self._actions[command.name] = command, action

    def perform(self, name: str) -> None:
        with self._workspace.user.reporting():
            self.commands[name].perform(self._workspace)

    def named_by_key(self, key: str) -> str | None:
        pressed = QKeySequence(key)
        return next(
            (name for name, each in self.commands.items() if each.key and pressed == QKeySequence(each.key)), None
        )

    def show_checks(self) -> None:
        for name, command in self.commands.items():
            if command.checked:
                self._actions[name].setChecked(command.checked(self._workspace))

    def button(self, name: str) -> QToolButton:
        made = QToolButton()
        made.setObjectName(name)
        made.setDefaultAction(self[name])
        self.offer(made, [name])
        return made

    def offer(self, widget: QWidget, targets: Sequence[str] | Callable[[QPoint], Sequence[str]]) -> None:
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(
            lambda at: self.pop_up(widget, at, targets(at) if callable(targets) else targets)
        )

    def pop_up(
        self, widget: QWidget, at: QPoint, targets: Sequence[str], *items: tuple[str, Callable[[], object]]
    ) -> None:
        """`items` come before the lines for MIDI learn."""
        if not targets:
            return
        menu, devices = QMenu(widget), self._devices
        for title, run in items:
            menu.addAction(title, guarded(widget, run))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for target in targets:
            title = devices.title_of(target).replace("&", "&&")
            menu.addAction(f"MIDI learn: {title}", partial(devices.learn, target))
            if devices.is_taught(target):
                menu.addAction(f"Forget what was learned for {title}", guarded(widget, partial(devices.forget, target)))
        menu.popup(widget.mapToGlobal(at))
