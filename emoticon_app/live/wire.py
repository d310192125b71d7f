"""A pipe to another of our processes."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any


class Wire:
    """One end. Neither sending nor receiving waits, whatever the other end is doing."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sender = ThreadPoolExecutor(1, "wire")
        self.broken = False

    def send(self, message: object) -> None:
        self._sender.submit(self._connection.send, message)

    def received(self) -> Iterator[Any]:
        try:
            while self._connection.poll():
                yield self._connection.recv()
        except (EOFError, OSError):
            self.broken = True

    def close(self) -> None:
        self._sender.shutdown()
        self._connection.close()
