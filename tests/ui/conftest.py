import sys
import threading
from contextlib import closing

import pytest

from emoticon_app.live.owner import Owner
from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor


@pytest.fixture(scope="session")
def application(display):
    from emoticon_app.ui.application import make_application

    return make_application()


@pytest.fixture(scope="session")
def actor():
    return open_actor()


@pytest.fixture
def player(application, actor, monkeypatch):
    """The real window with its engine process. An exception in a slot, or a leaked thread, fails the test."""
    from tests.support.player import Player

    errors, threads = [], set(threading.enumerate())
    monkeypatch.setattr(sys, "excepthook", lambda *error: errors.append(error[1]))
    with closing(Owner(Setup())) as owner, closing(Player(owner, [actor])) as each:
        yield each
    if errors:
        raise errors[0]
    assert set(threading.enumerate()) <= threads
