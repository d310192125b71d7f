"""Choosing the file that a cue plays."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from emoticon_app.formats.media.audio import SOUND_SUFFIXES
from emoticon_app.formats.native.take_file import TAKE_SUFFIX
from emoticon_app.ui.widgets.file_dialog import choose_file
from emoticon_app.workspace.show.cast import RIGS

_KINDS = {"take": f"Takes (*{TAKE_SUFFIX})", "sound": f"Sounds (*{' *'.join(SOUND_SUFFIXES)})", "character": RIGS}


def choose_for_cue(parent: QWidget, kind: str) -> Path:
    return choose_file(parent, f"The cue's {kind}", _KINDS[kind]).resolve()
