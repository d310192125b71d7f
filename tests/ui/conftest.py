import sys
import threading
from contextlib import closing

import pytest

from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.workspace.workspace import Workspace
from tests.support.workspace import start_engines_quickly


@pytest.fixture(scope="session")
def application(display):
    from PySide6.QtCore import QCoreApplication, Qt

    from emoticon_app.ui.shell.application import make_application

    # The system's own dialogs take no events from a test.
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return make_application()


@pytest.fixture(scope="session")
def actor():
    return open_actor()


@pytest.fixture
def player(application, actor, monkeypatch):
    """The real window with its engine process. An exception in a slot, or a leaked thread, fails the test."""
    from tests.support.player import Player

    start_engines_quickly(monkeypatch)
    errors, threads = [], set(threading.enumerate())
    monkeypatch.setattr(sys, "excepthook", lambda *error: errors.append(error[1]))
    with closing(Workspace(Setup())) as workspace, closing(Player(workspace, [actor])) as each:
        yield each
    if errors:
        raise errors[0]
    assert set(threading.enumerate()) <= threads
