"""A command is a name, a title and what it does. A section is the commands between two lines of a menu."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from emoticon_app.channels.actions import ACTIONS
from emoticon_app.channels.events import Action
from emoticon_app.channels.targets import COMMAND
from emoticon_app.workspace.workspace import Workspace

Run = TypeVar("Run", bound=Callable[..., object])


@dataclass(frozen=True)
class Command:
    name: str
    title: str  # `&` comes before the letter that picks it in its menu
    run: Callable[[Workspace], object]
    key: str = ""
    remote: bool = False  # a control or OSC may run it
    checked: Callable[[Workspace], bool] | None = None

    @property
    def target(self) -> str | None:
        """What a control is bound to, to run it."""
        return self.name if self.name in ACTIONS else COMMAND + self.name if self.remote else None

    @property
    def plain_title(self) -> str:
        return self.title.replace("&", "")

    def perform(self, workspace: Workspace) -> None:
        """The one way in for a menu, a key, a control and OSC, so that show mode locks them all."""
        if workspace.show_mode.allows(self.name, self.plain_title):
            self.run(workspace)


@dataclass(frozen=True)
class Section:
    menu: str
    submenu: str = ""
    commands: list[Command] = field(default_factory=list)

    def add(self, name: str, title: str, run: Callable[[Workspace], object], key: str = "", **more: Any) -> None:
        self.commands.append(Command(name, title, run, key, **more))

    def command(self, name: str, title: str, key: str = "", **more: Any) -> Callable[[Run], Run]:
        def adding(run: Run) -> Run:
            self.add(name, title, run, key, **more)
            return run

        return adding

    def add_actions(self, *names: str) -> None:
        """The engine's own."""
        for name in names:
            self.add(name, ACTIONS[name].title, _sender(Action(name)), ACTIONS[name].key)


def _sender(action: Action) -> Callable[[Workspace], None]:
    return lambda workspace: workspace.engine.send(action)
