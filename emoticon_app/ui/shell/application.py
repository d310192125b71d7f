"""Starts Qt and runs the window until it closes."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QTimer, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from emoticon_app.channels.events import Action
from emoticon_app.files import bundled
from emoticon_app.live.ipc.signals import on_request_to_end
from emoticon_app.render.heap import share_one_heap
from emoticon_app.ui.shell.list_typing import ListTyping
from emoticon_app.ui.shell.main_window import MainWindow
from emoticon_app.ui.widgets.face_view import request_opengl
from emoticon_app.ui.widgets.theme import apply_theme
from emoticon_app.workspace.workspace import Workspace

log = logging.getLogger(__name__)


class _Warnings(QObject):
    """Carries warnings from any thread to the status bar."""

    heard = Signal(str)

    def write(self, text: str) -> None:
        self.heard.emit(text.strip().partition("\n")[0])


@contextmanager
def _logging_qt() -> Iterator[None]:
    """Qt aborts when it cannot reach the screen, and says why only to a terminal."""
    said: list[str] = []

    def hear(kind: QtMsgType, _: object, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            log.critical("Qt cannot open a window: %s", " ".join(said) or text)
        elif kind != QtMsgType.QtDebugMsg:
            said.append(text)

    qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
    for text in said:
        log.warning("Qt: %s", text)


def make_application() -> QApplication:
    share_one_heap()
    request_opengl()
    with _logging_qt():
        application = QApplication(["emoticon"])
    application.setApplicationName("EmotiCon")
    application.setWindowIcon(QIcon(str(bundled("assets/icon.png"))))
    apply_theme(application)
    application.focusChanged.connect(ListTyping(application).watch)
    return application


def show_failure(text: str) -> None:
    """For when there is no window to say it in. Waits for OK."""
    if not QApplication.instance():
        make_application()
    box = QMessageBox(QMessageBox.Icon.Critical, "EmotiCon", text, QMessageBox.StandardButton.Ok)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def run_window(
    workspace: Workspace,
    opening: Callable[[], None] | None,
    record_to: Path | None,
    seconds: float | None,
    *,
    show_mode: bool = False,
) -> None:
    application = make_application()
    window, warnings = MainWindow(workspace), _Warnings()
    warnings.heard.connect(window.status.warn)
    logging.getLogger("emoticon_app").addHandler(logging.StreamHandler(warnings))
    # For the diagnostics; outside our own logger, whose lines would be shown a second time.
    for said in (workspace.user.failed, workspace.user.alarmed):
        said.connect(_log_what_was_shown)
    sys.excepthook = _log_and_go_on
    if opening:
        opening()
    warnings.heard.connect(window.show_screen.messages.tell)
    window.start(show_mode=show_mode)
    if record_to:
        workspace.record_to = record_to
        workspace.engine.send(Action("record"))
    if seconds is not None:
        QTimer.singleShot(min(round(seconds * 1000), 2**31 - 1), window, window.quit)
    # No questions here: unsaved work stays in the journals, and the next start offers it.
    on_request_to_end(application.exit)
    application.exec()
    window.stop()
    workspace.finish_recording()


def _log_what_was_shown(text: str) -> None:
    logging.getLogger("window").warning("%s", text)


def _log_and_go_on(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    log.error(
        "Something went wrong, and the show goes on. Help > Open the log says what.", exc_info=(kind, error, trace)
    )
