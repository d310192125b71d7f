"""A pipe to another of our processes."""

import logging
import pickle
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.context import get_spawning_popen
from multiprocessing.reduction import ForkingPickler
from typing import Any

from emoticon_app.worker import Worker

log = logging.getLogger(__name__)


class _Duplicated:
    """Goes straight into the child that is being started."""

    def __init__(self, end: Connection) -> None:
        self._end = end

    def __reduce__(self) -> tuple[Any, ...]:
        starting: Any = get_spawning_popen()
        return type(self._end), (starting.duplicate_for_child(self._end.fileno()),)


def for_child(end: Connection) -> Any:
    """An end, as an argument of a new process.

    Windows' own way keeps a copy here until the child fetches it, so a child that ended sooner would never break the
    wire, and closing it would wait for ever.
    """
    return _Duplicated(end) if sys.platform == "win32" else end


def _pickled(message: object, tries: int = 5) -> memoryview:
    """Another thread may fill in a cached property meanwhile, which changes an object's dictionary."""
    try:
        return ForkingPickler.dumps(message)
    except RuntimeError:
        if tries == 1:
            raise
        return _pickled(message, tries - 1)


class Wire:
    """One end. Neither sending nor receiving waits, even if the other end freezes halfway through a message."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._arrived = connection, deque[Any]()
        self._sender = Worker("wire out")
        self._receiver = threading.Thread(target=self._receive, name="wire in", daemon=True)
        self._receiver.start()
        self.broken = False  # once all that the other end said before it went has been received

    def send(self, message: object) -> None:
        self._sender.run(lambda: self._send(message))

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

    def _send(self, message: object) -> None:
        data = _pickled(message)
        with suppress(ConnectionError):  # the other end has gone, which `broken` tells
            self._connection.send_bytes(data)

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                data = self._connection.recv_bytes()
                try:
                    self._arrived.append(pickle.loads(data))
                except Exception:
                    log.exception("A message from another process cannot be read")
