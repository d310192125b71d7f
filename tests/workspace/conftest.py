import threading
from contextlib import ExitStack, closing

import pytest

from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.workspace.workspace import Workspace
from tests.support.faces import rising_take
from tests.support.workspace import Animator, Gate, start_engines_quickly


@pytest.fixture(autouse=True)
def _no_leaked_thread():
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before


@pytest.fixture(scope="session")
def ada():
    return open_actor()


@pytest.fixture
def open_workspace(ada, recipe, home, monkeypatch):
    """A failure that the test has not looked at fails it."""
    start_engines_quickly(monkeypatch)
    animators = []

    def opened(show_path=None, **setup):
        workspace = stack.enter_context(closing(Workspace(Setup(recipe, **setup), show_path)))
        workspace.cast.use([ada])
        animators.append(Animator(workspace))
        return animators[-1]

    with ExitStack() as stack:
        yield opened
    assert not [failure for each in animators for failure in each.failures]


@pytest.fixture
def animator(open_workspace):
    return open_workspace()


@pytest.fixture
def workspace(animator):
    return animator.workspace


@pytest.fixture
def entry(animator, recipe):
    return animator.add(rising_take(recipe, ticks=481))


@pytest.fixture
def gate(animator):
    yield (gate := Gate())
    gate.open()
