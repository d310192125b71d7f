"""The child process: pictures in, numbers out. MediaPipe loads OpenCV, which would redirect the window's Qt."""

import itertools
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.video_reader import VideoReader
from emoticon_app.tracking.face import angles_of, face_of, weights_named
from emoticon_app.vision.cameras import number_of
from emoticon_app.vision.watcher import COMPLAINT, RECORD, Seen

_LONGEST_SIDE, _MOST_RATE = 960, 30
_RESTING_PITCH = math.radians(-5)  # of a head that faces the camera
# Seconds, the share of the file that is done, and (row, column, blue green red and perhaps alpha).
Pictures = Iterator[tuple[float, float, NDArray[np.uint8]]]


class Landmarker:
    """Each picture by itself, since MediaPipe's own smoothing delays the lips."""

    def __init__(self, model: Path) -> None:
        try:
            import mediapipe
            from mediapipe.tasks.python import BaseOptions, vision

            options = vision.FaceLandmarkerOptions(
                BaseOptions(model_asset_buffer=model.read_bytes()),
                output_face_blendshapes=True,
                output_facial_transformation_matrixes=True,
            )
            self._library, self._task = mediapipe, vision.FaceLandmarker.create_from_options(options)
        except (ImportError, OSError) as error:
            cure = "; on Debian or Ubuntu, install libgles2 and libegl1" * (sys.platform == "linux")
            raise EmoticonError(f"MediaPipe does not load ({error}){cure}") from error
        except (RuntimeError, ValueError) as error:
            raise EmoticonError(f"{model} is not the Face Landmarker's model") from error

    def face_in(self, pixels: NDArray[np.uint8]) -> Floats | None:
        image = self._library.Image(self._library.ImageFormat.SRGB, np.ascontiguousarray(pixels[..., 2::-1]))
        if not (found := self._task.detect(image)).face_blendshapes:
            return None
        yaw, pitch, roll = angles_of(found.facial_transformation_matrixes[0])
        weights = weights_named((each.category_name, each.score) for each in found.face_blendshapes[0])
        return face_of(weights, (yaw, pitch - _RESTING_PITCH, roll))


def _video(path: Path) -> Pictures:
    with closing(VideoReader(path)) as video:
        for picture in video.pictures(_LONGEST_SIDE, _MOST_RATE):
            yield picture.seconds, video.share_read, picture.pixels


def _video_as_camera(path: Path) -> Pictures:
    """Round and round at its own pace, leaving out the frames for which it is late."""
    began = None
    while True:
        seconds = 0.0
        for seconds, _, pixels in _video(path):
            if began is None:
                yield seconds, 0, pixels  # before MediaPipe has loaded
                began = time.monotonic() - seconds
            elif (wait := began + seconds - time.monotonic()) > -1 / _MOST_RATE:
                time.sleep(max(wait, 0))
                yield seconds, 0, pixels
        began = (began or 0) + seconds + 1 / _MOST_RATE


def _camera(name: str) -> Pictures:
    import cv2

    camera: Any = cv2.VideoCapture(number_of(name))
    wishes = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_FPS: _MOST_RATE}
    for setting, value in (wishes | {cv2.CAP_PROP_BUFFERSIZE: 1}).items():
        camera.set(setting, value)
    while (read := camera.read())[0]:
        yield 0, 0, read[1]
    raise EmoticonError(f"camera {name} gives no picture: it is unplugged, in use, or not allowed")


def _track(model: Path, pictures: Pictures, output: BinaryIO) -> None:
    first = next(pictures)  # a missing camera is known before the slow import
    landmarker = Landmarker(model)
    for seconds, share, pixels in itertools.chain([first], pictures):
        output.write(RECORD.pack(*Seen(seconds, share, landmarker.face_in(pixels)).numbers()))


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


def main(words: Sequence[str]) -> None:
    model, kind, name = words
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Whatever the libraries print must stay out of the records.
    output = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    try:
        if kind == "video":
            _track(Path(model), _video(Path(name)), output)
        else:
            _track(Path(model), _video_as_camera(Path(name)) if Path(name).is_file() else _camera(name), output)
    except EmoticonError as error:
        os.write(2, f"\n{COMPLAINT}{error}\n".encode(errors="replace"))
        os._exit(1)
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1:])
