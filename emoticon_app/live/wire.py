"""A pipe to another of our processes."""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any


class Wire:
    """One end. Neither sending nor receiving waits, even if the other end freezes halfway through a message."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._arrived = connection, deque[Any]()
        self._sender = ThreadPoolExecutor(1, "wire out")
        self._receiver = threading.Thread(target=self._receive, name="wire in", daemon=True)
        self._receiver.start()
        self.broken = False  # once all that the other end said before it went has been received

    def send(self, message: object) -> None:
        self._sender.submit(self._connection.send, message)

    def received(self) -> Iterator[Any]:
        ended = not self._receiver.is_alive()
        while self._arrived:
            yield self._arrived.popleft()
        self.broken = ended

    def flush(self) -> None:
        """The last thing that a child does."""
        self._sender.shutdown()

    def close(self) -> None:
        """For the parent, once the child has ended."""
        self._sender.shutdown()
        self._receiver.join()
        self._connection.close()

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._arrived.append(self._connection.recv())
