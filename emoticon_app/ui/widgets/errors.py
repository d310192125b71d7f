"""How a widget's errors reach the user, without stopping the face."""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from emoticon_app.errors import EmoticonError
from emoticon_app.workspace.base.user import CancelledError

_MOST_REPORTS = 100


def show_error(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "EmotiCon", text, QMessageBox.StandardButton.Ok, parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def guarded(parent: QWidget, command: Callable[[], object]) -> Callable[[], None]:
    """For what the user sets off."""

    def run() -> None:
        try:
            command()
        except EmoticonError as error:
            show_error(parent, str(error))
        except CancelledError:
            pass

    return run


def isolated(show: Callable[[], object]) -> Callable[[], None]:
    """For what a model sets off. One widget's bug must not stop the others, nor fill the log sixty times a second."""
    reported: set[str] = set()

    def run() -> None:
        try:
            show()
        except Exception as error:
            if repr(error) not in reported and len(reported) < _MOST_REPORTS:
                reported.add(repr(error))
                sys.excepthook(type(error), error, error.__traceback__)

    return run
