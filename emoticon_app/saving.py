"""The one way that files are written: whole or not at all, and over nothing but what the user named."""

import filecmp
import itertools
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_not_input


class Delivery:
    """The files of one output. They wait in a hidden folder, and take their places only when all are made."""

    def __init__(self) -> None:
        self._folders: dict[Path, Path] = {}
        self._made: dict[Path, tuple[Path, Path]] = {}  # by where each belongs: its name as given, and where it waits
        self._numbers = itertools.count()

    @contextmanager
    def named(self, path: Path) -> Iterator[BinaryIO]:
        """A file that the user named. It replaces what is there, through any link and with the same permissions."""
        check_not_input(path)
        with blaming(path):
            if path.is_dir():
                raise EmoticonError("is a folder")
            if path.exists() and not path.is_file():
                with path.open("wb") as device:
                    yield device
                return
            target = Path(os.path.realpath(path))
            with self._waiting(target.parent) as file:
                with suppress(OSError):  # a new file, or a disk without permissions
                    _copy_permissions(target, Path(file.name))
                yield file
        self._made[target] = path, Path(file.name)

    def beside(self, named: Path, name: str, write: Callable[[BinaryIO], object]) -> Path:
        """A file that goes with a named one. It keeps its name only if that is free, or holds these very bytes."""
        with blaming(wanted := named.parent / name):
            with self._waiting(named.parent) as file:
                write(file)
            for path in _numbered(wanted):
                if not (os.path.lexists(path) or path in self._made):
                    self._made[path] = path, Path(file.name)
                    break
                if path.is_file() and filecmp.cmp(path, file.name, shallow=False):
                    break
        return path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                self._deliver()
        finally:
            for folder in self._folders.values():
                shutil.rmtree(folder, ignore_errors=True)

    def _deliver(self) -> None:
        # Again, since some inputs are read only while the output is being made.
        for path, _ in self._made.values():
            check_not_input(path)
        for target, (path, waiting) in self._made.items():
            with blaming(path):
                target.parent.mkdir(exist_ok=True)
                waiting.replace(target)

    @contextmanager
    def _waiting(self, near: Path) -> Iterator[BinaryIO]:
        if near not in self._folders:
            # Not through tempfile, which on Windows tries name after name in a folder that cannot be written.
            self._folders[near] = near / f".emoticon-{os.urandom(6).hex()}.part"
            self._folders[near].mkdir()
        with (self._folders[near] / str(next(self._numbers))).open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    with Delivery() as delivery, delivery.named(path) as file:
        yield file


def keep_a_copy(path: Path) -> Path | None:
    """Of a file that is about to be replaced though the user did not say so. None if there is nothing to lose."""
    with blaming(path):
        if not (path.is_file() and path.stat().st_size):
            return None
        source = path.open("rb")
    with source, Delivery() as delivery:
        kept = delivery.beside(path, unused_name(path).name, lambda file: shutil.copyfileobj(source, file))
    with suppress(OSError):
        shutil.copystat(path, kept)
    return kept


def unused_name(path: Path) -> Path:
    """`path`, or the first of `name-2`, `name-3` and so on that does not exist."""
    return next(each for each in _numbered(path) if not os.path.lexists(each))


def check_writable(path: Path) -> None:
    """Fails now rather than after an hour's performance."""
    check_not_input(path)
    with blaming(path):
        if path.is_dir():
            raise EmoticonError("is a folder")
        if path.is_file() or not path.exists():
            (probe := Path(os.path.realpath(path)).with_name(f".emoticon-{os.urandom(6).hex()}.part")).mkdir()
            probe.rmdir()


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))


def _copy_permissions(source: Path, copy: Path) -> None:
    status = source.stat()
    copy.chmod(stat.S_IMODE(status.st_mode))
    if hasattr(os, "chown"):
        os.chown(copy, status.st_uid, status.st_gid)
