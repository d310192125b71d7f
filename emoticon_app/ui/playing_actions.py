"""The engine's actions, each with its title and its key."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from emoticon_app.channels.events import Action, ActionName, Emit
from emoticon_app.ui.icons import icon

# A button's word, the menu's title, and the key.
_WORDING: dict[ActionName, tuple[str, str, str]] = {
    "rewind": ("", "To start", "Home"),
    "play": ("", "Play or pause", "Space"),
    "stop": ("", "Stop; when paused, go live", "S"),
    "record": ("", "Record", "R"),
    "overdub": ("Overdub", "Overdub a layer", "Shift+R"),
    "loop": ("Loop", "Loop the range", "L"),
    "keep": ("Keep", "Keep the last two minutes", "Ctrl+K"),
    "panic": ("Neutral", "Panic: fade to neutral", "Esc"),
    "cue.next": ("Go", "Next cue", "G"),
    "cue.previous": ("Back", "Previous cue", "Shift+G"),
    "random": ("Surprise me", "Surprise me", "U"),
    "reroll": ("Reroll", "Reroll the variants", "V"),
    "switch": ("Switch the controls", "Switch the controls to the other character", "X"),
}


def playing_actions(window: QWidget, emit: Emit) -> dict[str, QAction]:
    actions: dict[str, QAction] = {}
    for name, (word, title, key) in _WORDING.items():
        action = actions[name] = QAction(title, window, shortcut=QKeySequence(key), autoRepeat=False, iconText=word)
        action.setCheckable(name in ("record", "overdub", "loop"))
        action.setToolTip(f"{title} ({key}). Right-click for MIDI learn.")
        action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        if not word:
            action.setIcon(icon(name))
        action.triggered.connect(partial(lambda event, *_: emit(event), Action(name)))
    return actions
