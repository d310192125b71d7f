"""Where files live, and what every reader shares."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import platformdirs

from emoticon_app.errors import EmoticonError

_PACKAGE = Path(__file__).parent
_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)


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
    except UnicodeEncodeError as error:
        raise EmoticonError(f"{path}: a name in it is not valid Unicode; rename {error.object[:80]!a}") from error
    except EmoticonError as error:
        raise EmoticonError(f"{path}: {error}") from error


def relative_to_folder(name: str, folder: Path) -> str:
    """A file in or below the folder is named from there, so that the folder can travel."""
    path, folder = Path(name), folder.resolve()
    return f"./{path.relative_to(folder).as_posix()}" if path.is_relative_to(folder) else name


def from_folder(name: str, folder: Path) -> str:
    return str((folder / name).resolve())


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """It differs once anybody has written the file. None if there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def same_file(one: Path, other: Path) -> bool:
    """However the two are spelled or linked, and whether or not they exist yet."""
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


@contextmanager
def protecting(inputs: Iterable[Path] = ()) -> Iterator[None]:
    """Within it, no output may replace these files, or any other that is read."""
    token = _inputs.set({*(_inputs.get() or ()), *inputs})
    try:
        yield
    finally:
        _inputs.reset(token)


def check_not_input(output: Path) -> None:
    for path in _inputs.get() or ():
        if output.is_file() and same_file(path, output):
            raise EmoticonError(f"{output}: the output would replace a file that it is made from; choose another name")


def plain_text(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return re.sub(r"[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", name)


def check_size(path: Path, most_bytes: int) -> None:
    """Comes before a file is read, and so also notes it as an input."""
    if (inputs := _inputs.get()) is not None:
        inputs.add(path)
    if path.stat().st_size > most_bytes:
        raise EmoticonError(f"larger than the limit of {most_bytes >> 20} MB")


def suffix_of_image(data: bytes) -> str:
    return {b"\x89P": ".png", b"RI": ".webp", b"\xabK": ".ktx2"}.get(data[:2], ".jpeg")
