"""The window as a process of its own, on systems unlike the tests' own."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.formats.native.journal import read_journal
from emoticon_app.formats.native.take_file import read_take
from tests.support.commands import children_of, have_ended, running, succeed, wait_for
from tests.support.needs import need
from tests.support.network import free_port

LOOK = """
import sys
from contextlib import closing
from emoticon_app.workspace.workspace import Workspace
from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.ui.shell.application import make_application
from tests.support.player import Player
from PySide6.QtWidgets import QLabel

application = make_application()
with closing(Workspace(Setup())) as workspace, closing(Player(workspace, [open_actor()])) as player:
    player.move_fader("joy", 1)
    player.reaches("joy", 1)
    player.pause(0.3)
    face = player.window.face
    if face.view:
        face.view.grabFramebuffer().save(sys.argv[1])
    print(face.width(), face.height(), *(label.text() for label in face.findChildren(QLabel)))
"""


def look(picture, **environment):
    result = subprocess.run(
        [sys.executable, "-c", LOOK, picture], capture_output=True, text=True, env=os.environ | environment
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_on_hidpi_the_face_fills_every_pixel(display, tmp_path):
    width, height = map(int, look(tmp_path / "a.png", QT_SCALE_FACTOR="1.5").split()[:2])
    picture = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"), int)
    assert np.abs(np.array(picture.shape[:2]) - (1.5 * height, 1.5 * width)).max() <= 1
    rows, columns = np.nonzero((picture[..., 0] > picture[..., 2] + 35) & (picture[..., 0] > 110))  # not the backdrop
    assert abs(columns.mean() / picture.shape[1] - 0.5) < 0.03 and abs(rows.mean() / picture.shape[0] - 0.5) < 0.1


def test_without_opengl_the_window_says_how_to_mend_it_and_still_plays(display, tmp_path):
    shown = look(tmp_path / "a.png", MESA_GL_VERSION_OVERRIDE="2.1")
    need(not (tmp_path / "a.png").exists(), "only Mesa can be told to offer an old OpenGL")
    assert "OpenGL 3.3 is not available. Install" in shown and "ecstasy" in shown


def test_the_window_takes_the_options_of_live(display, tmp_path):
    succeed("--record", tmp_path / "a.emotake", "--duration", 1.5)
    assert read_take(tmp_path / "a.emotake").length > 100


@pytest.mark.parametrize("victims", ["window", "both"])
def test_after_kill_9_at_most_a_quarter_second_is_missing(display, home, tmp_path, victims):
    port = free_port()
    with running("--record", tmp_path / "a.emotake", "--osc-in", port) as window:
        wait_for(lambda: any(map(read_journal, home.glob("journals/*.journal"))), seconds=60)
        children = children_of(window)
        SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/fear", 1.0)
        time.sleep(1)
        for process in (*(children if victims == "both" else ()), window):
            with suppress(psutil.NoSuchProcess):  # it may have followed its parent already
                process.kill()
    wait_for(lambda: have_ended(children))
    (path,) = succeed("recover", "-o", tmp_path).splitlines()
    assert np.count_nonzero(read_take(Path(path)).layers[0].samples("fear")) / 120 >= 0.75
