"""The folder of journals. A journal stays until its take is saved or discarded; what a crash leaves is recovered."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from emoticon_app.files import data_folder
from emoticon_app.live.messages import Alarm, Notify

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _folder() -> Path:
    return data_folder() / "journals"


def _lock_of(journal: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to import, and most starts need no lock

    return FileLock(journal.with_name(journal.stem.rpartition("-")[0] + ".lock"), blocking=False, thread_local=False)


class JournalWriter:
    """Writes on a thread of its own, so that a slow disk never delays a tick."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._run = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}"
        self._count = 0
        self._files: dict[Path, BinaryIO] = {}
        self._failed: set[Path] = set()
        self._thread = ThreadPoolExecutor(1, "journal")
        # Held while we run, which is how another EmotiCon knows that these journals are not abandoned.
        self._lock: BaseFileLock | None = None

    def new_path(self) -> Path:
        self._count += 1
        return _folder() / f"{self._run}-{self._count}.journal"

    def append(self, path: Path, record: bytes) -> None:
        self._thread.submit(self._write, path, record)

    def end(self, path: Path) -> None:
        self._thread.submit(lambda: self._files.pop(path).close() if path in self._files else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown()
        if self._lock:
            self._lock.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)

    def _write(self, path: Path, record: bytes) -> None:
        if path in self._failed:
            return
        try:
            if self._lock is None:
                path.parent.mkdir(parents=True, exist_ok=True)
                self._lock = _lock_of(path)
                self._lock.acquire()
            if path not in self._files:
                self._files[path] = path.open("wb")
            self._files[path].write(record)
            self._files[path].flush()
        except OSError as error:
            self._failed.add(path)
            self._notify(Alarm(f"Cannot write to {path.parent}: {error.strerror}. Recording goes on in memory."))


def abandoned_journals() -> list[Path]:
    abandoned = []
    for journal in sorted(_folder().glob("*.journal")):
        try:
            with (lock := _lock_of(journal)):
                abandoned.append(journal)
        except TimeoutError:
            continue
        Path(lock.lock_file).unlink(missing_ok=True)
    return abandoned
