"""The menu bar, from the table of commands."""

from collections.abc import Iterable

from PySide6.QtWidgets import QMenu, QMenuBar

from emoticon_app.ui.shell.list_typing import ListTyping
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.workspace.commands.command import Section

_TITLES = ("&File", "&Edit", "&Transport", "Pla&y", "&Character", "&Panels", "&View", "&Help")


def build_menus(bar: QMenuBar, sections: Iterable[Section], actions: Actions) -> dict[str, QMenu]:
    menus = {title.replace("&", ""): bar.addMenu(title) for title in _TITLES}
    for section in sections:
        if section.submenu:
            menu = menus[section.menu].addMenu(section.submenu)
        else:
            (menu := menus[section.menu]).addSeparator()
        menu.addActions([actions[command.name] for command in section.commands])
    for menu in menus.values():
        menu.aboutToShow.connect(actions.show_checks)
    typing = ListTyping(bar)
    for menu in bar.findChildren(QMenu):
        menu.installEventFilter(typing)
    return menus
