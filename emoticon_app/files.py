"""Where files live, and how they are read and replaced safely."""

import itertools
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs

from emoticon_app.errors import EmoticonError

_PACKAGE = Path(__file__).parent


def bundled(relative: str) -> Path:
    """A path under `assets/` or `rigs/`: inside the package in a wheel, beside it in a checkout."""
    return (_PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent) / relative


def settings_folder() -> Path:
    return Path(os.environ.get("EMOTICON_HOME") or platformdirs.user_config_path("EmotiCon", appauthor=False))


def data_folder() -> Path:
    return Path(os.environ.get("EMOTICON_HOME") or platformdirs.user_data_path("EmotiCon", appauthor=False))


def asset(name: str) -> Path:
    """The user's copy of a bundled table if there is one, else the bundled table."""
    own = settings_folder() / name
    return own if own.exists() else bundled(f"assets/{name}")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Puts the file's name before any error that a user should read."""
    try:
        yield
    except OSError as error:
        raise EmoticonError(f"{path}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise EmoticonError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except EmoticonError as error:
        raise EmoticonError(f"{path}: {error}") from error


def check_size(path: Path, most_bytes: int) -> None:
    if path.stat().st_size > most_bytes:
        raise EmoticonError(f"larger than the limit of {most_bytes >> 20} MB")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Writes a sibling file and renames it, so a failure leaves the old file and no half-written one."""
    with blaming(path):
        sibling = path.parent / f".emoticon-{os.urandom(6).hex()}.part"
        try:
            with sibling.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            sibling.replace(path)
        finally:
            sibling.unlink(missing_ok=True)


def unused_name(path: Path) -> Path:
    """`path`, or the first of `name-2`, `name-3` and so on that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not each.exists())


def check_writable(path: Path) -> None:
    """Fails now rather than after an hour's performance."""
    with blaming(path):
        if path.is_dir():
            raise EmoticonError("is a folder")
        tempfile.TemporaryFile(dir=path.parent).close()


def suffix_of_image(data: bytes) -> str:
    return {b"\x89P": ".png", b"RI": ".webp", b"\xabK": ".ktx2"}.get(data[:2], ".jpeg")
