"""The Help menu."""

import html

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QTextBrowser, QVBoxLayout, QWidget

from emoticon_app.files import blaming
from emoticon_app.live.log import log_path

_MOUSE = {
    "1 to 8": "Hold to play an emotion",
    "Drag on a pad": "Play it; a right-click returns it to neutral",
    "Right-click a control": "MIDI learn",
    "Tab, then arrows": "Move a fader, a pad or a key",
    "Drag on the face": "Orbit; the wheel zooms",
    "Drag on the timeline": "Scrub, or move a key; with Shift, mark a range",
    "Wheel, middle button": "Zoom and pan the timeline",
    "Double-click, Delete": "Add a key, delete a key",
    "Drop a file": "Open a rig, a take, a show, a sound or a capture",
}
_LOG_CHARACTERS = 200_000


def show_keys(window: QWidget) -> None:
    actions = [action for action in window.findChildren(QAction) if not action.shortcut().isEmpty()]
    rows = _MOUSE | {
        each.shortcut().toString(QKeySequence.SequenceFormat.NativeText): each.text().replace("&", "")
        for each in actions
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


def show_about(window: QWidget) -> None:
    from importlib.metadata import version  # slow to import

    QMessageBox.about(
        window,
        "EmotiCon",
        f"EmotiCon {version('emoticon-app')}, MIT licence.\nHeads from MakeHuman and Face Units, CC0.",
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
