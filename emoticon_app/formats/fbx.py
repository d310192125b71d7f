"""FBX, converted in a child process, because ufbx's bindings miscount references and crash."""

import importlib.util
import logging
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from emoticon_app.errors import EmoticonError, missing_extra
from emoticon_app.files import blaming, check_size
from emoticon_app.formats.gltf.document import MOST_FILE_BYTES, Document, read_document

log = logging.getLogger(__name__)

_MOST_SECONDS = 300


def read_fbx(path: Path) -> Document:
    with blaming(path), tempfile.TemporaryDirectory() as folder:
        if not importlib.util.find_spec("ufbx"):
            raise missing_extra("FBX", "fbx")
        check_size(path, MOST_FILE_BYTES)
        made = Path(folder, "converted.glb")
        command = [sys.executable, "-X", "utf8", "-m", "emoticon_app.formats.fbx_child", str(path.resolve()), str(made)]
        try:
            child = subprocess.run(
                command, capture_output=True, encoding="utf-8", errors="replace", timeout=_MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise EmoticonError(f"reading it took longer than the limit of {_MOST_SECONDS} seconds") from None
        if child.returncode or not made.exists():
            raise EmoticonError(
                child.stdout.strip().rpartition("\n")[2] if child.returncode == 2 else "damaged, or not an FBX file"
            )
        for warning in child.stdout.splitlines():
            log.warning("%s: %s", path, warning)
        return replace(read_document(made), path=path)
