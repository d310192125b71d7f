"""The log file, which the window and the engine both append to."""

import faulthandler
import logging
import threading
from contextlib import suppress
from pathlib import Path

from emoticon_app.files import data_folder

_MOST_BYTES = 2 << 20


def log_path() -> Path:
    return data_folder() / "emoticon.log"


def start_log() -> None:
    """For the window, which alone may start a new file. A folder that cannot be written must not stop a show."""
    with suppress(OSError):
        if (path := log_path()).exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
    _handler()


def join_log() -> None:
    """For a child process, whose warnings, failed threads and crashes nobody would otherwise see."""
    if handler := _handler():
        logging.captureWarnings(True)
        threading.excepthook = _log_failed_thread
        if handler.stream:
            faulthandler.enable(handler.stream)


def _handler() -> logging.FileHandler | None:
    root, path = logging.getLogger(), log_path()
    # A forked child has its parent's.
    for each in root.handlers:
        if isinstance(each, logging.FileHandler) and each.name == __name__:
            return each
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.FileHandler(path, encoding="utf-8")
    except OSError:
        return None
    handler.name = __name__
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    root.addHandler(handler)
    return handler


def _log_failed_thread(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("%s failed", failure.thread, exc_info=failure.exc_value)
