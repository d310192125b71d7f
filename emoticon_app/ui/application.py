"""Starts Qt and runs the window until it closes."""

import logging
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from emoticon_app.channels.events import Action
from emoticon_app.files import bundled
from emoticon_app.live.owner import Owner
from emoticon_app.offline.actor import Actor
from emoticon_app.ui.face_view import request_opengl
from emoticon_app.ui.main_window import MainWindow
from emoticon_app.ui.memory import share_one_heap
from emoticon_app.ui.theme import apply_theme

log = logging.getLogger(__name__)


class _Warnings(QObject):
    """Carries warnings from any thread to the status bar."""

    heard = Signal(str)

    def write(self, text: str) -> None:
        self.heard.emit(text.strip().partition("\n")[0])


def make_application() -> QApplication:
    share_one_heap()
    request_opengl()
    application = QApplication(["emoticon"])
    application.setApplicationName("EmotiCon")
    application.setWindowIcon(QIcon(str(bundled("assets/icon.png"))))
    apply_theme(application)
    return application


def run_window(owner: Owner, actors: Sequence[Actor], record_to: Path | None, seconds: float | None) -> None:
    application = make_application()
    window, warnings = MainWindow(owner, actors), _Warnings()
    warnings.heard.connect(window.status.warn)
    logging.getLogger("emoticon_app").addHandler(logging.StreamHandler(warnings))
    sys.excepthook = _log_and_go_on
    window.start()
    if record_to:
        owner.record_to = record_to
        owner.send(Action("record"))
    if seconds is not None:
        QTimer.singleShot(min(round(seconds * 1000), 2**31 - 1), window, window.close)
    # No questions here: unsaved work stays in the journals, and the next start offers it.
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: application.exit())
    application.exec()
    window.stop()
    owner.finish_recording()


def _log_and_go_on(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    log.error(
        "Something went wrong, and the show goes on. Help > Open the log says what.", exc_info=(kind, error, trace)
    )
