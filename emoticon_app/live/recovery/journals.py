"""The folder of unsaved work. A file stays until its take is saved or discarded; what a crash leaves is recovered."""

import itertools
import logging
import os
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

from emoticon_app.files import data_folder
from emoticon_app.formats.native.journal import Opening, chunk_record, opening_record
from emoticon_app.live.ipc.messages import Alarm, Notify
from emoticon_app.live.recovery.sounds import FEEDS, SAMPLE_BYTES, Feed
from emoticon_app.takes.chunks import Chunk
from emoticon_app.worker import Worker

if TYPE_CHECKING:
    from filelock import BaseFileLock

log = logging.getLogger(__name__)

JOURNAL_SUFFIX = ".journal"


def _folder() -> Path:
    return data_folder() / "journals"


def _lock_of(file: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to import, and most starts need no lock

    return FileLock(file.with_name(file.stem.rpartition("-")[0] + ".lock"), blocking=False, thread_local=False)


class Claim:
    """Names files in the folder. Its lock is how another EmotiCon knows that they are not abandoned."""

    def __init__(self) -> None:
        self._run = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
        self._numbers = itertools.count(1)
        self._lock: BaseFileLock | None = None

    def new_path(self, suffix: str) -> Path:
        return _folder() / f"{self._run}-{next(self._numbers):04}{suffix}"

    def hold(self, path: Path) -> None:
        """Must come before any file is written."""
        if self._lock is None:
            path.parent.mkdir(parents=True, exist_ok=True)
            (lock := _lock_of(path)).acquire()
            self._lock = lock

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)


class JournalWriter:
    """Writes on a thread of its own, so that a slow disk never delays a tick."""

    def __init__(self, notify: Notify) -> None:
        self._notify, self._claim = notify, Claim()
        self._files: dict[Path, BinaryIO] = {}
        self._failed: set[Path] = set()
        self._thread = Worker("journal")

    def begin(self, opening: Opening) -> Path:
        path = self._claim.new_path(JOURNAL_SUFFIX)
        self._write_soon(path, lambda: opening_record(opening))
        return path

    def append(self, path: Path, *chunks: Chunk) -> None:
        self._write_soon(path, lambda: b"".join(map(chunk_record, chunks)))

    def append_sound(self, path: Path, feed: Feed, first_sample: int, samples: bytes) -> None:
        """Whatever is skipped before `first_sample` reads as silence."""
        self._write_soon(feed.path(path), lambda: samples, first_sample * SAMPLE_BYTES * feed.channels)

    def end(self, path: Path, *, wait: bool = False) -> None:
        """Waiting, for a moment at most, lets the owner find the last of the sound on disk."""
        closings = [
            self._thread.run(partial(self._close, each)) for each in (path, *(feed.path(path) for feed in FEEDS))
        ]
        futures.wait(closings, 0.05 * wait)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown()
        for path in list(self._files):
            self._close(path)
        self._claim.release()

    def _close(self, path: Path) -> None:
        with suppress(OSError, KeyError):
            self._files.pop(path).close()

    def _write_soon(self, path: Path, records: Callable[[], bytes], offset: int | None = None) -> None:
        self._thread.run(partial(self._write, path, records, offset))

    def _write(self, path: Path, records: Callable[[], bytes], offset: int | None) -> None:
        if path in self._failed:
            return
        try:
            self._claim.hold(path)
            if path not in self._files:
                self._files[path] = path.open("wb")
            if offset is not None:
                self._files[path].seek(offset)
            self._files[path].write(records())
            self._files[path].flush()
        except Exception as error:
            self._failed.add(path)
            if not isinstance(error, OSError):
                log.exception("Writing %s failed", path.name)
            reason = error.strerror if isinstance(error, OSError) else repr(error)
            self._notify(Alarm(f"Cannot write to {path.parent}: {reason}. Recording goes on in memory."))


def abandoned(suffix: str) -> list[Path]:
    found = []
    for file in sorted(_folder().glob(f"*{suffix}")):
        try:
            with (lock := _lock_of(file)):
                found.append(file)
        except TimeoutError:
            continue
        except OSError:
            found.append(file)  # nobody is writing to a folder that cannot even be locked
        with suppress(OSError):
            Path(lock.lock_file).unlink()
    return found
