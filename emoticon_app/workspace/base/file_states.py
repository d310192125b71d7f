"""A small file as a state in the undo history: its bytes, or None while it is not there."""

from pathlib import Path

from emoticon_app.files import blaming
from emoticon_app.saving import replacing


def content_of(path: Path) -> bytes | None:
    with blaming(path):
        return path.read_bytes() if path.exists() else None


def put_content(path: Path, content: bytes | None) -> None:
    if content is None:
        with blaming(path):
            path.unlink(missing_ok=True)
    else:
        with replacing(path) as file:
            file.write(content)
