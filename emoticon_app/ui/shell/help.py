"""The Help menu."""

import html
from collections.abc import Iterable

from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QVBoxLayout, QWidget

from emoticon_app.files import blaming
from emoticon_app.live.log import log_path
from emoticon_app.version import VERSION
from emoticon_app.workspace.commands.command import Command
from emoticon_app.workspace.gestures import Gestures
from emoticon_app.workspace.workspace import Workspace

_MOUSE = {
    "1 to 8": "Hold to play an emotion",
    "Drag on a pad": "Play it; a right-click returns it to neutral",
    "Right-click a control": "MIDI learn",
    "Tab, then arrows": "Move a fader, a pad or a key",
    "Drag on the face": "Orbit; the wheel zooms",
    "Drag on the ruler": "Scrub; with Shift, mark a range",
    "Drag on the timeline": "Move keys or a clip. In the curve editor, also choose keys with a box",
    "Wheel, middle button": "Zoom and pan the timeline; with Ctrl, the wheel zooms the values",
    "Double-click, Delete": "Add a key; delete keys, a clip or a blink",
    "Arrows on the timeline": "Nudge what is chosen. Otherwise step a frame, or jump to a key",
    "A, G, S, X in the editor": "Choose all keys; move, scale or delete the chosen ones",
    "On the words": "Drag a boundary, a word or a phoneme; a right-click changes, splits or removes a phoneme",
    "Drop a file": "Open a rig, a take, a show, a sound, a reference video or a capture",
    "Drag in the Pose panel": "Pose the face; with Shift, finely. A right-click keys, resets or holds that part",
}
_LOG_CHARACTERS = 200_000


def show_keys(window: QWidget, commands: Iterable[Command], gestures: Gestures) -> None:
    rows = _MOUSE | {key: html.escape(gestures.title_of(name)) for key, name in gestures.shortcuts.items()}
    rows |= {
        QKeySequence(each.key).toString(QKeySequence.SequenceFormat.NativeText): each.plain_title
        for each in commands
        if each.key
    }
    table = "".join(
        f"<tr><td><b>{html.escape(keys)}</b>&nbsp;&nbsp;</td><td>{meaning}</td></tr>" for keys, meaning in rows.items()
    )
    _show_page(window, "Keys and mouse", f"<table>{table}</table>")


def show_log(window: QWidget) -> None:
    with blaming(path := log_path()):
        text = path.read_text(encoding="utf-8", errors="replace")[-_LOG_CHARACTERS:] if path.exists() else ""
    _show_page(
        window, "Log", f"<b>{html.escape(str(path))}</b><pre>{html.escape(text or 'Nothing has gone wrong.')}</pre>"
    )


def copy_diagnostics(workspace: Workspace) -> None:
    from emoticon_app.ui.shell.diagnostics import diagnostics  # slow to import

    QGuiApplication.clipboard().setText(diagnostics(workspace.devices.statuses))
    workspace.user.tell("Diagnostics copied. Paste them into your bug report; nothing has been sent.")


def show_about(window: QWidget) -> None:
    QMessageBox.about(
        window,
        "EmotiCon",
        f"EmotiCon {VERSION}, MIT licence.\nHeads from MakeHuman and Face Units, CC0.",
    )


def _show_page(window: QWidget, title: str, page: str) -> None:
    """Not modal, so that the show goes on."""
    dialog, browser = QDialog(window), QTextBrowser()
    browser.setHtml(page)
    layout, closing = QVBoxLayout(dialog), QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    closing.rejected.connect(dialog.reject)
    layout.addWidget(browser)
    layout.addWidget(closing)
    dialog.setWindowTitle(title)
    dialog.resize(560, 600)
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()
