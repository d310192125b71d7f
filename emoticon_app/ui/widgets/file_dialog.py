"""Choosing a file, from the folder that was used last."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from emoticon_app.ui.widgets.settings import window_settings
from emoticon_app.workspace.base.user import CancelledError
from emoticon_app.workspace.show.cast import RIGS


def run_dialog(dialog: QDialog) -> None:
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise CancelledError


def choose_folder(parent: QWidget, title: str) -> Path:
    settings = window_settings()
    dialog = QFileDialog(parent, title, str(settings.value("folder", "")))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    run_dialog(dialog)
    settings.setValue("folder", folder := dialog.selectedFiles()[0])
    return Path(folder)


def choose_file(parent: QWidget, title: str, kinds: str, save_as: str | None = None) -> Path:
    """With `save_as`, a name to write to. Its extension is added if the user leaves it off."""
    # Characters live in a library, where takes and exports do not belong.
    settings, place = window_settings(), "rig-folder" if kinds == RIGS else "folder"
    dialog = QFileDialog(parent, title, str(settings.value(place, settings.value("folder", ""))), kinds)
    if save_as is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    run_dialog(dialog)
    path = Path(dialog.selectedFiles()[0])
    settings.setValue(place, str(path.parent))
    # Qt takes the `.v2` of `shot.v2` for an extension.
    if save_as is not None and path.suffix.lower() != (suffix := Path(save_as).suffix):
        path = path.with_name(path.name + suffix)
        if path.exists():
            return choose_file(parent, title, kinds, path.name)  # which asks before it is replaced
    return path
