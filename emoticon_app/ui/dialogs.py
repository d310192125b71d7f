"""Questions, error messages and slow work, none of which stops the face."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressDialog, QWidget

from emoticon_app.errors import EmoticonError
from emoticon_app.files import settings_folder

T = TypeVar("T")
Button = QMessageBox.StandardButton


class CancelledError(Exception):
    pass


def window_settings() -> QSettings:
    settings = QSettings(str(settings_folder() / "window.ini"), QSettings.Format.IniFormat)
    if not settings.contains("version"):
        settings.setValue("version", 1)
    return settings


def ask(parent: QWidget, text: str, buttons: QMessageBox.StandardButton = Button.Ok) -> QMessageBox.StandardButton:
    box = QMessageBox(QMessageBox.Icon.Warning, "EmotiCon", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def guarded(parent: QWidget, command: Callable[[], object]) -> Callable[[], None]:
    """Shows a command's errors to the user."""

    def run() -> None:
        try:
            command()
        except EmoticonError as error:
            ask(parent, str(error))
        except CancelledError:
            pass

    return run


def choose_file(parent: QWidget, title: str, kinds: str, save_as: str | None = None) -> Path:
    """With `save_as`, a name to write to. Its extension is added if the user leaves it off."""
    settings = window_settings()
    dialog = QFileDialog(parent, title, str(settings.value("folder", "")), kinds)
    if save_as is None:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise CancelledError
    path = Path(dialog.selectedFiles()[0])
    settings.setValue("folder", str(path.parent))
    return path


def in_background(parent: QWidget, title: str, work: Callable[[Callable[[float], None]], T]) -> T:
    """Runs `work` on a thread. It is given a function to report its share done, which raises after Cancel."""
    done, cancelled = 0.0, threading.Event()

    def progress(share: float) -> None:
        nonlocal done
        done = share
        if cancelled.is_set():
            raise CancelledError

    dialog = QProgressDialog(title, "Cancel", 0, 100, parent, minimumDuration=400, autoClose=False, autoReset=False)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.canceled.connect(cancelled.set)
    loop, timer = QEventLoop(), QTimer(interval=20)
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(work, progress)
        timer.timeout.connect(lambda: loop.quit() if future.done() else dialog.setValue(round(done * 100)))
        timer.start()
        loop.exec()
        timer.stop()
    dialog.reset()
    dialog.hide()
    dialog.deleteLater()
    return future.result()
