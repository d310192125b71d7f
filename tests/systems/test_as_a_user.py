"""What differs between systems: names outside ASCII, redirected output, ways to stop, and files in use."""

import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pocketsphinx
import pytest

from emoticon_app.files import bundled
from emoticon_app.formats.native.journal import read_journal
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace
from tests.support.commands import children_of, have_ended, live, read_columns, running, succeed, wait_for
from tests.support.portable import WINE
from tests.support.terminal import WINDOWS, press
from tests.support.workspace import Animator

# Windows terminates without asking, like a kill, and Wine cannot press Ctrl-Break.
REQUESTS = ["Ctrl-C", *([] if WINE else ["Ctrl-Break"] if WINDOWS else ["terminate"])]
LIP_SYNC = """
import sys
sys.path.insert(0, sys.argv[1])
from emoticon_app.files import bundled
from emoticon_app.formats.media.audio import samples_of
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.speech.phonemes import SPEECH_RATE, recognise
import numpy as np

sound = read_take(bundled("assets/demo.emotake")).sound
samples = np.concatenate(list(samples_of(sound, rate=SPEECH_RATE)))[: 4 * SPEECH_RATE, 0]
print(len({each.name for each in recognise(samples, None, lambda _: None)}))
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Half of this name is outside Windows' western code page."""
    (folder := tmp_path / "Zoë 表情").mkdir()
    for name in ("EMOTICON_HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(folder))
    return folder


def recording(home):
    return any(map(read_journal, home.glob("journals/*.journal")))


def test_a_recording_is_killed_recovered_and_exported_under_names_outside_ascii(home):
    with live("--record", home / "笑.emotake") as process:
        wait_for(lambda: recording(home))
        time.sleep(0.5)
        process.kill()
    (path,) = succeed("recover", "-o", home / "笑").splitlines()
    assert Path(path).parent == home / "笑"
    succeed("export", path, "-o", home / "笑.csv", "--format", "weights")
    assert read_columns(home / "笑.csv")["time"][-1] >= 0.25 and not list(home.glob("journals/*"))


@pytest.mark.parametrize("how", REQUESTS)
def test_a_request_to_end_saves_the_recording(home, how):
    with live("--record", home / "笑.emotake") as process:
        wait_for(lambda: recording(home))
        process.terminate() if how == "terminate" else press(process, how)
        assert process.wait(20) == 0
    assert read_take(home / "笑.emotake").length and not list(home.glob("journals/*"))


def test_ctrl_c_ends_the_window_with_its_take_saved_and_nothing_left_behind(display, home):
    shutil.copy(bundled("assets/demo.emotake"), home / "声.emotake")
    with running(home / "声.emotake", "--record", home / "笑.emotake", stderr=subprocess.PIPE) as window:
        wait_for(lambda: recording(home), seconds=60)
        children = children_of(window)
        assert children and list(home.glob("emoticon-*"))
        press(window, "Ctrl-C")
        _, errors = window.communicate(timeout=30)
    assert window.returncode == 0 and "Traceback" not in errors, errors
    assert read_take(home / "笑.emotake").length and not list(home.glob("emoticon-*"))
    wait_for(lambda: have_ended(children))


def test_an_open_take_with_sound_is_edited_and_saved_over_itself(home, recipe):
    path = Path(shutil.copy(bundled("assets/demo.emotake"), home / "声.emotake"))
    with closing(Workspace(Setup(recipe))) as workspace:
        workspace.cast.use([open_actor()])
        animator = Animator(workspace)
        workspace.bring_in(entry := OpenTake.read(path))
        animator.seek(60)
        animator.record("fear", 1, "overdub")
        entry.save(path)
    before, after = read_take(bundled("assets/demo.emotake")), read_take(path)
    assert len(after.layers) == len(before.layers) + 1 and after.sound
    assert np.max(after.layers[-1].samples("fear")) > 0.5


def test_phonemes_are_found_by_a_model_installed_under_a_name_outside_ascii(home):
    shutil.copytree(Path(pocketsphinx.__file__).parent, home / "pocketsphinx")
    result = subprocess.run([sys.executable, "-c", LIP_SYNC, home], capture_output=True, text=True)
    assert result.returncode == 0 and int(result.stdout) > 5, result.stderr
