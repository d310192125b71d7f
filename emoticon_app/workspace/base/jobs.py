"""Slow work. It runs on a thread and touches no model; its result is committed on the workspace's own thread."""

import threading
import time
from collections.abc import Callable
from concurrent import futures
from typing import Any, TypeVar

from psygnal import Signal

from emoticon_app.offline.frames import Progress
from emoticon_app.workspace.base.user import CancelledError, User

T = TypeVar("T")
# Work that ends this soon is committed at once, so that the next key press finds it done.
_PATIENCE_SECONDS = 0.05


class Job:
    def __init__(self, title: str, work: Callable[[Progress], Any], commit: Callable[[Any], object]) -> None:
        self.title, self.commit, self.began = title, commit, time.monotonic()
        self.share = 0.0
        self.cancelled = False
        self.result: futures.Future[Any] = futures.Future()
        self.thread = threading.Thread(target=self._run, args=(work,), name=f"job: {title}")
        self.thread.start()

    def cancel(self) -> None:
        """It commits nothing from now on, even if its work has ended or never looks up."""
        self.cancelled = True

    def _report(self, share: float) -> None:
        self.share = share
        if self.cancelled:
            raise CancelledError

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.result.set_result(work(self._report))
        except BaseException as error:
            self.result.set_exception(error)


class Jobs:
    progressed = Signal()

    def __init__(self, user: User) -> None:
        self._user = user
        self._jobs: list[Job] = []

    @property
    def running(self) -> list[Job]:
        """Those that the user asked for and still wants."""
        return [job for job in self._jobs if job.title and not job.cancelled]

    @property
    def idle(self) -> bool:
        return not self._jobs

    def start(self, title: str, work: Callable[[Progress], T], commit: Callable[[T], object]) -> Job:
        """Without a title, it is housekeeping that the user does not see."""
        self._jobs.append(job := Job(title, work, commit))
        if title and futures.wait([job.result], _PATIENCE_SECONDS).done:
            self._finish(job)
        return job

    def poll(self) -> None:
        if self._jobs:
            while job := next((each for each in self._jobs if each.result.done()), None):
                self._finish(job)
            self.progressed.emit()

    def cancel(self) -> None:
        for job in self.running:
            job.cancel()
        self.progressed.emit()

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        while self._jobs:
            self._jobs.pop().thread.join()

    def _finish(self, job: Job) -> None:
        self._jobs.remove(job)
        job.thread.join()
        if not job.cancelled:
            with self._user.reporting():
                job.commit(job.result.result())
