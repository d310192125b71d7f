"""OpenFace's action-unit CSV, in and out."""

import itertools
import logging
from collections.abc import Callable, Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import GAZE, HEAD, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import GAZE_RANGE, HEAD_RANGE, UNIT_INDEX, Pose
from emoticon_app.formats.spreadsheet import Numbers
from emoticon_app.formats.timed_table import Rows, read_curves

log = logging.getLogger(__name__)

_INTENSITIES = (1, 2, 4, 5, 6, 7, 9, 10, 12, 14, 15, 17, 20, 23, 25, 26, 45)
_PRESENCES = (*_INTENSITIES[:-1], 28, 45)
_TOP, _PRESENT, _LEAST_CONFIDENCE = 5, 0.2, 0.8
# In the camera's frame: x to the right of the picture, y down.
_ANGLES = {"pose_ry": ("head.yaw", -1), "pose_rx": ("head.pitch", -1), "pose_rz": ("head.roll", 1)}
_GAZES = {"gaze_angle_x": ("gaze.x", 1), "gaze_angle_y": ("gaze.y", -1)}
_RANGES = dict(zip((*HEAD, *GAZE), (*HEAD_RANGE, *GAZE_RANGE), strict=True))
_FRAMES_A_SECOND = 30


def is_openface(header: list[str]) -> bool:
    names = {cell.lower() for cell in header}
    return bool(names & {"frame", "timestamp"}) and any(f"au{number:02}_r" in names for number in _INTENSITIES)


def read_openface(header: list[str], rows: Rows) -> dict[str, Floats]:
    """The first face, without the frames in which OpenFace lost it."""
    place = {cell.lower(): column for column, cell in enumerate(header)}
    first = list(itertools.islice(rows, 20))
    by_frame = "timestamp" not in place or ("frame" in place and _stamps_are_false(first, place))
    if by_frame:
        log.warning("the capture has no usable timestamps, so it is taken as %d frames a second", _FRAMES_A_SECOND)
    faces: list[str] = []

    def timing(cells: list[str], number: Callable[[str], float]) -> float | None:
        def cell(name: str, otherwise: float) -> float:
            return number(cells[place[name]]) if name in place else otherwise

        if not cell("success", 1) or cell("confidence", 1) < _LEAST_CONFIDENCE:
            return None
        face = cells[place["face_id"]] if "face_id" in place else ""
        faces[:] = faces or [face]
        if face != faces[0]:
            return None
        return max(cell("frame", 0) - 1, 0) / _FRAMES_A_SECOND if by_frame else cell("timestamp", 0)

    limits = {f"au{number:02}_r": (-0.5, _TOP + 0.5) for number in _INTENSITIES} | dict.fromkeys(
        _ANGLES | _GAZES, (-4, 4)
    )
    columns = {name: (place[name], limit) for name, limit in limits.items() if name in place}
    read = read_curves(header, itertools.chain(first, rows), timing, columns)
    curves = {
        "blink" if number == 45 else f"au{number}": np.clip(read[name] / _TOP, 0, 1).astype(np.float32)
        for number in _INTENSITIES
        if (name := f"au{number:02}_r") in read
    }
    angles = {channel: sign * read[name] for name, (channel, sign) in (_ANGLES | _GAZES).items() if name in read}
    for gaze, head in zip(GAZE, HEAD, strict=False):
        if gaze in angles:
            angles[gaze] = angles[gaze] - angles.get(head, 0)
    return curves | {
        channel: np.clip(radians / _RANGES[channel], -1, 1).astype(np.float32) for channel, radians in angles.items()
    }


def _stamps_are_false(rows: list[tuple[int, list[str]]], place: dict[str, int]) -> bool:
    """A run over still images counts a millisecond a frame, or nothing at all."""
    try:
        (frame, stamp), (last_frame, last_stamp) = (
            [Numbers().read(cells[place[name]], row) for name in ("frame", "timestamp")]
            for row, cells in (rows[0], rows[-1])
        )
    except (EmoticonError, IndexError):
        return False  # the full reading names the row
    return 0 <= last_stamp - stamp < (last_frame - frame) / 500


def write_openface(file: BinaryIO, blocks: Iterable[tuple[NDArray[np.float64], Pose]]) -> None:
    """Sides are averaged, AU27 counts as AU26, and AU43 as AU45."""
    names = ["frame", "face_id", "timestamp", "confidence", "success", *_GAZES, "pose_Rx", "pose_Ry", "pose_Rz"]
    names += [f"AU{number:02}_r" for number in _INTENSITIES] + [f"AU{number:02}_c" for number in _PRESENCES]
    file.write((", ".join(names) + "\n").encode())
    formats = ["%d", "%d", "%.3f", "%.2f", "%d", *["%.3f"] * 5, *["%.2f"] * (len(_INTENSITIES) + len(_PRESENCES))]
    frames = 0
    for seconds, pose in blocks:
        units = pose.units.mean(axis=-1)
        units[:, UNIT_INDEX["au26"]] = np.minimum(units[:, UNIT_INDEX["au26"]] + 2 * units[:, UNIT_INDEX["au27"]], 1)
        intensity, presence = (
            units[:, [UNIT_INDEX["au43" if number == 45 else f"au{number}"] for number in numbers]]
            for numbers in (_INTENSITIES, _PRESENCES)
        )
        ones, count = np.ones(len(seconds)), np.arange(frames + 1, (frames := frames + len(seconds)) + 1)
        angles = (pose.gaze + pose.head[:, :2]) * (1, -1), pose.head[:, [1, 0, 2]] * (-1, -1, 1)
        table = np.column_stack([count, 0 * ones, seconds, ones, ones, *angles, _TOP * intensity, presence >= _PRESENT])
        np.savetxt(file, table + 0.0, formats, ", ")
