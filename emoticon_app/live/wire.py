"""A pipe to another of our processes."""

import select
import sys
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
        # A pipe's own poll builds a new selector each time, which is most of what an idle tick costs.
        self._waiting = (
            connection.poll if sys.platform == "win32" else lambda: select.select([connection], [], [], 0)[0]
        )

    def send(self, message: object) -> None:
        self._sender.submit(self._connection.send, message)

    def received(self) -> Iterator[Any]:
        try:
            while self._waiting():
                yield self._connection.recv()
        except (EOFError, OSError, ValueError):
            self.broken = True

    def close(self) -> None:
        self._sender.shutdown()
        self._connection.close()
