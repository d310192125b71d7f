import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.character import open_character
from emoticon_app.formats.rated_sets import load_pools
from emoticon_app.live.engine import Engine
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.live.shelf import Shelf
from tests.support.needs import need
from tools.jack import jack_server

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMOTICON_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def _no_user_settings(tmp_path_factory):
    os.environ["EMOTICON_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    need((folder / "data/rigs").is_dir(), "put the reference material in ../shared")
    return folder


@pytest.fixture(scope="session")
def recipe():
    return default_recipe()


@pytest.fixture(scope="session")
def head():
    return open_character()


@pytest.fixture(scope="session")
def scanned(shared):
    return open_character(str(shared / "data/rigs/ict-facekit.glb"))


@pytest.fixture(scope="session")
def jack():
    need(sys.platform == "linux" and shutil.which("jackd"), "install JACK on Linux (apt install jackd2)")
    with jack_server():
        yield
        if sounddevice := sys.modules.get("sounddevice"):
            sounddevice._terminate()  # PortAudio aborts at exit if its JACK server has gone first


@pytest.fixture(scope="session")
def opengl(head):
    from emoticon_app.render.headless import Studio

    try:
        Studio([head.rig], (8, 8)).close()
    except EmoticonError as error:
        need(False, str(error))


@pytest.fixture(scope="session")
def display(opengl):
    """A virtual screen on Linux, so that tests neither need nor disturb a desktop."""
    if sys.platform != "linux":
        yield
        return
    need(shutil.which("Xvfb"), "install Xvfb (apt install xvfb)")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")
    # Qt ends the process if its X server goes first, so the server outlives us by a moment.
    watch = f"while kill -0 {os.getpid()}; do sleep 0.5; done; kill {server.pid}"
    subprocess.Popen(["sh", "-c", watch], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    yield


@pytest.fixture(scope="session")
def pools(recipe):
    return load_pools("ada", recipe.table)


@pytest.fixture
def shelf():
    return Shelf()


@pytest.fixture
def engine(recipe, pools, shelf):
    with JournalWriter(shelf.hear) as journals:
        yield Engine(Setup(recipe, pools=(pools, pools), seed=1), journals, shelf.hear)


@pytest.fixture(scope="session")
def espeak():
    need(shutil.which("espeak-ng"), "install eSpeak NG (apt install espeak-ng)")


@pytest.fixture(scope="session")
def portaudio(jack):
    need(ctypes.util.find_library("portaudio"), "install PortAudio (apt install libportaudio2)")
