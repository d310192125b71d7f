import ctypes.util
import gc
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.native import rated_sets
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.workspace.base.history import History
from emoticon_app.workspace.takes.take_list import TakeList
from tests.support.needs import need
from tests.support.portable import WINE, is_portable
from tools.jack import jack_server

gc.set_threshold(100_000)  # as the app does
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


# These start first, so that no core waits for one at the end.
LONG_GROUPS = ("jack", "test_recognition", "test_launch", "test_playing", "test_real_rigs", "test_packed_rigs")


def _group(item):
    """There is one JACK server, and a file's tests share their fixtures."""
    return "jack" if "jack" in item.fixturenames else item.path.stem


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would leave the groups with the fewest tests for last


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        for item in items:
            item.add_marker(pytest.mark.xdist_group(_group(item)))
        items.sort(key=lambda item: (*LONG_GROUPS, _group(item)).index(_group(item)))
    for item in filter(is_portable, items):
        item.add_marker(pytest.mark.portable)


@pytest.fixture(scope="module", autouse=True)
def _small_heap():
    """Reading a sound collects garbage, which would otherwise go through all that earlier tests have imported."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EMOTICON_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def _no_user_settings(tmp_path_factory):
    os.environ["EMOTICON_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session", autouse=True)
def _each_pool_is_made_once():
    """Every window would spend most of a second on the same ones. The files are still read each time."""
    made, pool_of = {}, rated_sets.pool_of

    def remembered(ratings, emotion):
        key = ratings.features, ratings.points.tobytes(), ratings.labels, emotion
        if key not in made:
            made[key] = pool_of(ratings, emotion)
        return made[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rated_sets, "pool_of", remembered)
        yield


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


@pytest.fixture
def face_model(shared, monkeypatch):
    need(find_spec("mediapipe"), "tracking pictures needs `uv run --extra face pytest`")
    monkeypatch.setenv("EMOTICON_FACE_MODEL", str(shared / "data/video/face_landmarker.task"))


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
        if sys.platform != "linux" and not WINE:
            pytest.skip(str(error))  # hosted runners have no GPU, and no Mesa to stand in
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
    return rated_sets.load_pools("ada", recipe.table)


@pytest.fixture
def history():
    return History()


@pytest.fixture
def takes(history):
    return TakeList(history)


@pytest.fixture
def engine(recipe, pools, takes):
    with JournalWriter(takes.hear) as journals:
        yield Engine(Setup(recipe, pools=(pools, pools), seed=1), journals, takes.hear)


@pytest.fixture(scope="session")
def espeak():
    need(shutil.which("espeak-ng"), "install eSpeak NG (apt install espeak-ng)")


@pytest.fixture(scope="session")
def portaudio(jack):
    need(ctypes.util.find_library("portaudio"), "install PortAudio (apt install libportaudio2)")
