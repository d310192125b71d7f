"""A TCP server with a thread for each client, a limit on their number, and a deadline for each thing they wait on."""

import logging
import math
import socket
import socketserver
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

log = logging.getLogger(__name__)

MOST_CLIENTS = 16
_POLL_SECONDS = 0.1


class Client:
    """Its socket blocks: one with a timeout would need the GIL for every piece of a frame, and drawing holds that."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection, self.deadline = connection, math.inf

    @contextmanager
    def within(self, seconds: float) -> Iterator[socket.socket]:
        self.deadline = time.monotonic() + seconds
        yield self.connection
        self.deadline = math.inf

    def cut_off(self) -> None:
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


class Listener(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, listening: socket.socket, serve: Callable[[Client], None], refusal: bytes) -> None:
        """`refusal` is what one client too many is told."""
        socketserver.BaseServer.__init__(self, listening.getsockname(), socketserver.BaseRequestHandler)
        self.socket, self._serve, self._refusal = listening, serve, refusal
        self._clients: dict[Any, Client] = {}
        self._thread = threading.Thread(target=self.serve_forever, args=(_POLL_SECONDS,), name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.shutdown()
        self._thread.join()
        self.server_close()
        for client in list(self._clients.values()):
            client.cut_off()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        if len(self._clients) >= MOST_CLIENTS:
            with suppress(OSError):
                request.send(self._refusal)
            return False
        self._clients[request] = Client(request)
        return True

    def finish_request(self, request: Any, client_address: Any) -> None:
        try:
            with suppress(OSError):  # it has gone, or was cut off
                request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._serve(self._clients[request])
        finally:
            del self._clients[request]

    def service_actions(self) -> None:
        for client in list(self._clients.values()):
            if time.monotonic() > client.deadline:
                client.cut_off()

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.exception("Serving the picture failed")
