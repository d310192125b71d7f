"""Starts Qt and runs the window until it closes."""

import signal
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from emoticon_app.channels.events import Action
from emoticon_app.live.owner import Owner
from emoticon_app.offline.actor import Actor
from emoticon_app.ui.face_view import request_opengl
from emoticon_app.ui.main_window import MainWindow
from emoticon_app.ui.theme import apply_theme


def make_application() -> QApplication:
    request_opengl()
    application = QApplication(["emoticon"])
    application.setApplicationName("EmotiCon")
    apply_theme(application)
    return application


def run_window(owner: Owner, actor: Actor, record_to: Path | None, seconds: float | None) -> None:
    application = make_application()
    window = MainWindow(owner, actor)
    window.start()
    if record_to:
        owner.record_to = record_to
        owner.send(Action("record"))
    if seconds is not None:
        QTimer.singleShot(min(round(seconds * 1000), 2**31 - 1), window, window.close)
    # No questions here: an unsaved recording stays in its journal, and the next start offers it.
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: application.exit())
    application.exec()
    owner.finish_recording()
