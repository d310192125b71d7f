"""The picture over HTTP: the page and its frames, the raw stream, and a still. No path ever names a file."""

import socket
import threading
import time
from collections.abc import Iterator
from http import HTTPStatus

from emoticon_app.files import bundled
from emoticon_app.streams.address import LOOPBACK, look_up, open_tcp
from emoticon_app.streams.picture.feed import Feed, Way
from emoticon_app.streams.picture.frame import Frame
from emoticon_app.streams.picture.listener import MOST_CLIENTS, Client, Listener
from emoticon_app.streams.picture.nut import nut_of
from emoticon_app.streams.picture.request import RefusedError, Request, check_asker, read_request

STREAM_PATH = "/picture.nut"
REQUEST_SECONDS, STALL_SECONDS = 5.0, 10.0
_REPEAT_SECONDS = 0.5
# What waits here is stale by the time that a slow receiver reads it.
_SEND_BUFFER = 256 << 10
_KINDS = {
    "/": "text/html; charset=utf-8",
    "/frame.png": "image/png",
    "/frames": "application/octet-stream",
    STREAM_PATH: "video/x-nut",
}
_ALWAYS = (
    "Connection: close",
    "Cache-Control: no-store",
    "X-Content-Type-Options: nosniff",
    "Cross-Origin-Resource-Policy: same-origin",
    "Content-Security-Policy: default-src 'none'; connect-src 'self'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'",
)


class PictureServer:
    def __init__(self, address: str, feed: Feed) -> None:
        self._feed, self._ending = feed, threading.Event()
        self._page = bundled("assets/picture.html").read_bytes()
        listening, computer = open_tcp(address), socket.gethostname().lower()
        self._names = {"localhost", look_up(address, 0)[0], computer, f"{computer.partition('.')[0]}.local"}
        host, port = listening.getsockname()[:2]
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
        self.url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        full = RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, f"The picture already has {MOST_CLIENTS} receivers")
        self._listener = Listener(listening, self._serve, _refusal(full))

    def close(self) -> None:
        self._ending.set()
        self._feed.wake()
        self._listener.close()

    def _serve(self, client: Client) -> None:
        client.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        try:
            with client.within(REQUEST_SECONDS) as connection:
                request = read_request(connection)
            self._answer(client, request)
        except RefusedError as refused:
            _send(client, _refusal(refused))

    def _answer(self, client: Client, request: Request) -> None:
        check_asker(request, self._names)
        if request.method not in ("GET", "HEAD"):
            raise RefusedError(HTTPStatus.METHOD_NOT_ALLOWED)
        if not (kind := _KINDS.get(request.path)):
            raise RefusedError(HTTPStatus.NOT_FOUND)
        if request.method == "HEAD":
            _send(client, _head(HTTPStatus.OK, kind))
        elif request.path in ("/", "/frame.png"):
            body = self._page if request.path == "/" else self._still()
            _send(client, _head(HTTPStatus.OK, kind, len(body)) + body)
        else:
            _send(client, _head(HTTPStatus.OK, kind))
            way: Way = "stream" if request.path == STREAM_PATH else "page"
            with self._feed.receiving(way, self._ending) as frames:
                for piece in nut_of(frames) if way == "stream" else _for_page(frames):
                    _send(client, piece)

    def _still(self) -> bytes:
        with self._feed.receiving("still", self._ending) as frames:
            frame = next(frames, None)
        if frame is None:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "There is no picture; EmotiCon says why")
        return frame.png()


def _for_page(frames: Iterator[Frame]) -> Iterator[bytes]:
    """A still picture is repeated now and then, which is how each end learns that the other has gone."""
    sent, again = None, 0.0
    for frame in frames:
        if frame is not sent or time.monotonic() > again:
            sent, again = frame, time.monotonic() + _REPEAT_SECONDS
            yield frame.for_page()


def _send(client: Client, data: bytes) -> None:
    with client.within(STALL_SECONDS) as connection:
        connection.sendall(data)


def _head(status: HTTPStatus, kind: str, length: int | None = None) -> bytes:
    lines = [f"HTTP/1.1 {status.value} {status.phrase}", f"Content-Type: {kind}", *_ALWAYS]
    lines += [] if length is None else [f"Content-Length: {length}"]
    return "\r\n".join([*lines, "", ""]).encode()


def _refusal(refused: RefusedError) -> bytes:
    body = f"{refused}\n".encode()
    return _head(refused.status, "text/plain", len(body)) + body
