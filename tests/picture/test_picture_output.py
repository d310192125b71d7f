"""The picture from `live`, and its place in a show. Nothing here may start NDI, which announces itself."""

import socket
import sys

import numpy as np
import pytest
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.cli.arguments import parse
from emoticon_app.cli.main import main
from emoticon_app.cli.performance import show_of
from emoticon_app.live.show import Show, connections_in_words, read_show, working_path, working_show, write_show
from tests.support.commands import children_of, finish, have_ended, live, wait_for
from tests.support.network import free_port
from tests.support.picture import ask, free_tcp_port, still


def test_live_serves_the_moving_character_past_a_stalled_receiver_and_leaves_nothing_behind(opengl):
    port, osc = free_tcp_port(), free_port()
    with live("--picture-out", port, "--picture-size", "320x180", "--osc-in", osc) as process:
        assert process.stderr.readline() == f"Browser source: http://127.0.0.1:{port}/\n"
        with ask(port, "/picture.nut"):
            calm = still(port)
            assert calm.shape == (180, 320, 4) and (calm[0, 0, 3], calm[90, 160, 3]) == (0, 255)
            assert calm[175, :, 3].any() and not calm[2, :, 3].any(), "the shoulders are at the foot"
            SimpleUDPClient("127.0.0.1", osc).send_message("/emoticon/head.roll", 1.0)
            wait_for(lambda: np.count_nonzero(still(port)[..., 3] != calm[..., 3]) > 500)
            children = children_of(process)
            finish(process)
    wait_for(lambda: have_ended(children))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--picture-out", None, "cannot listen on 127.0.0.1:"),
        ("--picture-out", "obs", "is not PORT or HOST:PORT"),
        ("--picture-size", "big", "--picture-size: 'big' is not a size"),
        ("--picture-size", "3840x3840", "3840x2160"),
        ("--picture-size", "641x360", "even"),
        ("--picture-fps", "61", "--picture-fps: "),
        ("--ndi", "a\nb", "one line"),
        ("--ndi", "Face", "the `ndi` extra"),
    ],
)
def test_a_bad_option_is_one_line(option, value, cause, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "cyndilib", None)
    monkeypatch.setattr("emoticon_app.cli.main.prepare_process", lambda: None)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["live", "--duration", "0", option, value or str(busy.getsockname()[1])]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_show_keeps_them_but_neither_a_strangers_nor_the_working_show_opens_them(tmp_path):
    show = Show(picture={"out": "8765", "ndi": "Face", "size": "640x360"})
    working_path().parent.mkdir(parents=True)
    for path in (working_path(), received := tmp_path / "got.emoshow"):
        write_show(show, path)
    assert read_show(received).picture == show.picture
    assert connections_in_words(show) == ["the picture on 8765", "the picture as the NDI source Face"]
    unasked = show_of(parse(["--show", str(received)]), asks_first=True).picture
    assert not unasked.is_on and unasked.size == "640x360" and not working_show().picture.is_on
