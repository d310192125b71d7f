"""The Face Landmarker's model, which users get from its makers."""

import hashlib
import importlib.util
import os
import sys
from collections.abc import Callable
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.extras import missing_extra
from emoticon_app.files import blaming, data_folder
from emoticon_app.saving import replacing

MODEL_VARIABLE = "EMOTICON_FACE_MODEL"
MODEL_ADDRESS = (
    "https://storage.googleapis.com/mediapipe-models/face_landmarker/face_landmarker/float16/1/face_landmarker.task"
)
_SHA256, _BYTES = "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff", 3_758_596
QUESTION = (
    "Tracking a face in pictures needs Google's Face Landmarker model (3.8 MB, Apache-2.0). "
    "Download it from storage.googleapis.com? Your pictures stay on this computer."
)
_BY_HAND = f"Or save {MODEL_ADDRESS} yourself, and name that file in {MODEL_VARIABLE}"


def check_tracking_is_installed() -> None:
    if importlib.util.find_spec("mediapipe"):
        return
    if getattr(sys, "frozen", False):
        raise EmoticonError("the app tracks faces from phones only; for a webcam or a video, install EmotiCon with uv")
    missing = missing_extra("Tracking a face in pictures", "face")
    raise EmoticonError(f"{missing}. It does not exist for Intel Macs or Linux on Arm")


def find_model() -> Path | None:
    """None if it is yet to be downloaded."""
    check_tracking_is_installed()
    if named := os.environ.get(MODEL_VARIABLE):
        if not Path(named).is_file():
            raise EmoticonError(f"{MODEL_VARIABLE} names {named}, which is no file")
        return Path(named)
    with blaming(path := _kept_path()):
        return path if path.is_file() and _is_genuine(path.read_bytes()) else None


def required_model() -> Path:
    if path := find_model():
        return path
    raise EmoticonError(f"the face model is not here yet. The Tracker panel or a terminal offers to get it. {_BY_HAND}")


def download_model(progress: Callable[[float], None] = lambda _: None) -> None:
    """Only once the user has answered `QUESTION`."""
    import http.client  # slow to import, as is the next
    import urllib.request

    data = b""
    try:
        with urllib.request.urlopen(MODEL_ADDRESS, timeout=20) as answer:
            while len(data) <= _BYTES and (block := answer.read(1 << 16)):
                data += block
                progress(min(len(data) / _BYTES, 1))
    except (OSError, http.client.HTTPException) as error:
        raise EmoticonError(f"the face model did not download ({error}). Try again. {_BY_HAND}") from error
    if not _is_genuine(data):
        raise EmoticonError(f"what arrived is not the face model, so it was not kept. Try again. {_BY_HAND}")
    with blaming(path := _kept_path()):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)


def _kept_path() -> Path:
    return data_folder() / "models" / "face_landmarker.task"


def _is_genuine(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == _SHA256
