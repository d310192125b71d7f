"""A thread for work that nobody waits for."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

log = logging.getLogger(__name__)


class Worker(ThreadPoolExecutor):
    """Does one thing at a time, in order. Use `submit` only where the future's result is read."""

    def __init__(self, name: str) -> None:
        super().__init__(1, name)
        self._name = name

    def run(self, work: Callable[[], object]) -> Future[None]:
        """Logs an error, which a dropped future would hide."""

        def logged() -> None:
            try:
                work()
            except Exception:
                log.exception("The %s thread failed", self._name)

        return self.submit(logged)
