"""FBX, converted in a child process, because ufbx's bindings miscount references and crash."""

import importlib.util
import logging
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.extras import missing_extra
from emoticon_app.files import blaming, check_size
from emoticon_app.formats.rigs.gltf.document import MOST_FILE_BYTES, Document, read_document

log = logging.getLogger(__name__)

CONVERT_FBX = "--convert-fbx"
_MOST_SECONDS = 300


def read_fbx(path: Path) -> Document:
    with blaming(path), tempfile.TemporaryDirectory() as folder:
        if not importlib.util.find_spec("ufbx"):
            raise missing_extra("FBX", "fbx")
        check_size(path, MOST_FILE_BYTES)
        # The remarks come in a file, since an app without a console may have no standard output.
        made, remarks = Path(folder, "converted.glb"), Path(folder, "remarks.txt")
        try:
            status = subprocess.run(
                [*_converter(), path.resolve(), made, remarks],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_MOST_SECONDS,
            ).returncode
        except subprocess.TimeoutExpired:
            raise EmoticonError(f"reading it took longer than the limit of {_MOST_SECONDS} seconds") from None
        lines = remarks.read_text(encoding="utf-8").splitlines() if remarks.exists() else []
        if status or not made.exists():
            raise EmoticonError(lines[-1] if status == 2 and lines else "damaged, or not an FBX file")
        for warning in lines:
            log.warning("%s: %s", path, warning)
        return replace(read_document(made), path=path)


def _converter() -> list[str]:
    """Not multiprocessing, which would run a user's script again, and which the stage's daemon process may not use."""
    if getattr(sys, "frozen", False):
        return [sys.executable, CONVERT_FBX]
    return [sys.executable, "-m", "emoticon_app.formats.rigs.fbx_child"]
