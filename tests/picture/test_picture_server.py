"""The picture's server over real sockets, fed with made-up frames."""

import io
import socket
import struct
import threading
from contextlib import ExitStack, closing, suppress

import av
import numpy as np
import pytest
from PIL import Image

from emoticon_app.errors import EmoticonError
from emoticon_app.streams.picture import server as serving
from emoticon_app.streams.picture.feed import Feed
from emoticon_app.streams.picture.frame import Frame
from emoticon_app.streams.picture.listener import MOST_CLIENTS
from emoticon_app.streams.picture.request import MOST_REQUEST_BYTES
from tests.support.commands import wait_for
from tests.support.picture import ask, fetch, free_tcp_port, still

VEIL = (200, 0, 0, 128)


def veil(size=(64, 36)):
    image = Image.new("RGBA", size)
    image.paste(VEIL, (10, 4, 30, 20))
    return image


class Served:
    def __init__(self):
        self.feed, self.port, self.frame, self.ending = Feed(), free_tcp_port(), Frame(veil()), threading.Event()
        self.server = serving.PictureServer(str(self.port), self.feed)
        self.thread = threading.Thread(target=self.post)
        self.thread.start()

    def post(self):
        while not self.ending.wait(0.005):
            self.feed.post(self.frame)

    def close(self):
        self.ending.set()
        self.thread.join()
        self.server.close()


@pytest.fixture
def served(monkeypatch):
    monkeypatch.setattr(serving, "_REPEAT_SECONDS", 0.02)
    with closing(Served()) as each:
        yield each


def test_the_still_and_the_stream_have_straight_alpha_and_a_new_size_ends_the_stream(served):
    assert np.array_equal(still(served.port), veil())
    with av.open(served.server.url + serving.STREAM_PATH, format="nut", options={"analyzeduration": "1"}) as stream:
        frames = stream.decode(video=0)
        first, second = next(frames), next(frames)
        assert np.array_equal(first.to_ndarray(), veil()) and second.pts > first.pts
        served.frame = Frame(veil((32, 32)))
        with suppress(av.error.OSError):  # how FFmpeg reports the end of an answer that gave no length
            assert all(frame.width == 64 for frame in frames)


def test_the_pages_frames_hold_the_colour_and_the_exact_alpha(served):
    with ask(served.port, "/frames") as connection, connection.makefile("rb") as file:
        while file.readline().strip():
            pass
        *place, colour_bytes, alpha_bytes = struct.unpack("<6I", file.read(24))
        colour, alpha = (Image.open(io.BytesIO(file.read(length))) for length in (colour_bytes, alpha_bytes))
        assert served.feed.receivers("page") == 1
    assert place == [64, 36, 10, 4] and np.allclose(colour, VEIL[:3], atol=2)
    assert np.array_equal(alpha.convert("RGBA").getchannel("A"), np.full((16, 20), 128))
    wait_for(lambda: not served.feed.receivers("page"))


def test_it_serves_the_picture_alone_and_not_to_other_sites(served):
    def status(path, *headers, **options):
        code, head, _ = fetch(served.port, path, *headers, **options)
        assert "access-control" not in head.lower() and "Cross-Origin-Resource-Policy: same-origin" in head
        return code

    assert served.server.url == f"http://127.0.0.1:{served.port}"
    assert [status(path) for path in ("/", "/?again", "/frame.png?t=1")] == [200] * 3
    assert {status(path) for path in ("/picture.html", "/../pyproject.toml", "//frame.png", "/%2e%2e/")} == {404}
    assert status("/frame.png", method="POST") == 405 and status("no path") == 400
    assert fetch(served.port, "/frames", method="HEAD")[::2] == (200, b"")
    assert {status("/frame.png", host=host) for host in ("localhost:1", "[::1]:1", socket.gethostname())} == {200}
    assert {status("/", host=host) for host in ("site.example", "127.0.0.1.site.example:1", "[", "")} == {403}
    assert status("/frame.png", "Sec-Fetch-Site: cross-site") == status("/frames", "Sec-Fetch-Site: same-site") == 403
    assert status("/", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate") == 200


def test_long_requests_and_too_many_clients_are_refused_and_silent_ones_let_go(served, monkeypatch):
    def connect():
        return socket.create_connection(("127.0.0.1", served.port), 10)

    with ExitStack() as stack:
        for count in range(1, MOST_CLIENTS + 1):
            stack.enter_context(ask(served.port, "/frames"))
            wait_for(lambda count=count: served.feed.receivers("page") == count)
        assert stack.enter_context(connect()).recv(99).startswith(b"HTTP/1.1 503")
    wait_for(lambda: not served.feed.receivers("page"))
    with connect() as endless:
        endless.sendall(b"GET /".ljust(MOST_REQUEST_BYTES, b"a"))
        assert endless.recv(99).startswith(b"HTTP/1.1 431")
    monkeypatch.setattr(serving, "REQUEST_SECONDS", 0.05)
    with connect() as silent:
        assert silent.recv(99) == b""


def test_a_receiver_that_stops_reading_holds_up_nobody_is_not_drawn_for_and_is_let_go(served, monkeypatch):
    served.frame = Frame(veil((1280, 720)))
    monkeypatch.setattr("emoticon_app.streams.picture.feed._STALLED_SECONDS", 0.05)
    with ask(served.port, serving.STREAM_PATH):
        wait_for(lambda: served.feed.receivers("stream"))
        for shade in range(3):
            served.frame = Frame(Image.new("RGBA", (1280, 720), (shade, 0, 0, 255)))
            wait_for(lambda shade=shade: still(served.port)[0, 0].tolist() == [shade, 0, 0, 255])
        wait_for(lambda: served.feed.receivers("stream") and not served.feed.wanted())
    wait_for(lambda: not served.feed.receivers("stream"))
    monkeypatch.setattr(serving, "STALL_SECONDS", 0.2)
    with ask(served.port, serving.STREAM_PATH):
        wait_for(lambda: served.feed.receivers("stream"))
        wait_for(lambda: not served.feed.receivers("stream"))


def test_a_busy_port_and_a_bad_address_are_one_line(served):
    with pytest.raises(EmoticonError, match=rf"^cannot listen on 127.0.0.1:{served.port}: [^(]+$"):
        serving.PictureServer(str(served.port), Feed())
    for address in ("0", "70000", "obs", "127.0.0.1", "http://127.0.0.1:80/"):
        with pytest.raises(EmoticonError, match="PORT"):
            serving.PictureServer(address, Feed())
