"""The menu bar."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from emoticon_app.formats.character import bundled_rigs
from emoticon_app.offline.export import FORMATS
from emoticon_app.render.quality import QUALITIES
from emoticon_app.ui.dialogs import guarded

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_PLAYING = {
    "1 to 8": "Hold to play an emotion",
    "Drag on a pad": "Play it; a right-click returns it to neutral",
    "Tab, then arrows": "Move a fader or a pad",
    "Drag on the face": "Orbit; the wheel zooms",
    "Drag on the timeline": "Scrub; the wheel zooms and the middle button pans",
}


def build_menus(window: "MainWindow") -> None:
    def item(menu: QMenu, title: str, command: Callable[[], object], shortcut: str = "") -> QAction:
        action = menu.addAction(title)
        action.setShortcut(QKeySequence(shortcut))
        action.triggered.connect(guarded(window, command))
        return action

    bar, takes = window.menuBar(), window.take_commands
    file = bar.addMenu("&File")
    item(file, "&Open take…", takes.open, "Ctrl+O")
    item(file, "Open the &demo take", takes.open_demo)
    item(file, "&Save take", takes.save, "Ctrl+S")
    item(file, "Save take &as…", partial(takes.save, rename=True), "Ctrl+Shift+S")
    item(file, "&Close take", takes.close, "Ctrl+W")
    file.addSeparator()
    item(file, "&Import…", takes.import_file, "Ctrl+I")
    exports = file.addMenu("&Export")
    for name, kind in FORMATS.items():
        item(exports, f"{kind.title} ({kind.suffix})…", partial(window.export, name), "Ctrl+E" if name == "glb" else "")
    file.addSeparator()
    item(file, "&Quit", window.close, "Ctrl+Q")

    bar.addMenu("&Transport").addActions(list(window.take_panel.transport.values()))

    character = bar.addMenu("&Character")
    for name in bundled_rigs():
        item(character, name.capitalize(), partial(window.characters.open, name))
    item(character, "&Open rig…", window.characters.open, "Ctrl+Shift+O")
    character.addSeparator()
    item(character, "&Edit expressions", partial(window.reveal, "Expression editor"))
    item(character, "&Apply its expressions to the take", takes.apply_recipe)

    view = bar.addMenu("&View")
    if face := window.face.view:
        item(view, "Zoom &in", lambda: face.move_camera(face.camera.zoomed(1.15)), "Ctrl++")
        item(view, "Zoom &out", lambda: face.move_camera(face.camera.zoomed(1 / 1.15)), "Ctrl+-")
        item(view, "&Reset camera", face.reset_camera, "Ctrl+0")
        qualities, group = view.addMenu("&Quality"), QActionGroup(window)
        for level in (None, *QUALITIES):
            action = item(qualities, (level or "automatic").capitalize(), partial(window.face.choose_quality, level))
            action.setCheckable(True)
            action.setChecked(level == window.face.quality)
            group.addAction(action)
        view.addSeparator()
    view.addActions([dock.toggleViewAction() for dock in window.docks.values()])
    item(view, "Reset &layout", window.reset_layout)
    item(view, "&Full screen", lambda: window.showNormal() if window.isFullScreen() else window.showFullScreen(), "F11")

    help_menu = bar.addMenu("&Help")
    item(help_menu, "&Keys and mouse", partial(_show_shortcuts, window), "F1")
    about = f"EmotiCon {version('emoticon-app')}, MIT licence.\nHeads from MakeHuman and Face Units, CC0."
    item(help_menu, "&About", lambda: QMessageBox.about(window, "EmotiCon", about))


def _show_shortcuts(window: "MainWindow") -> None:
    native = QKeySequence.SequenceFormat.NativeText
    actions = [action for action in window.findChildren(QAction) if not action.shortcut().isEmpty()]
    rows = _PLAYING | {action.shortcut().toString(native): action.text().replace("&", "") for action in actions}
    table = "".join(f"<tr><td><b>{keys}</b>&nbsp;&nbsp;</td><td>{meaning}</td></tr>" for keys, meaning in rows.items())
    QMessageBox.about(window, "Keys and mouse", f"<table>{table}</table>")
