"""The window's log file."""

import logging
from contextlib import suppress
from pathlib import Path

from emoticon_app.files import data_folder

_MOST_BYTES = 2 << 20


def log_path() -> Path:
    return data_folder() / "emoticon.log"


def start_log() -> None:
    """A folder that cannot be written must not stop a show."""
    with suppress(OSError):
        (path := log_path()).parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        handler = logging.FileHandler(path, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)
