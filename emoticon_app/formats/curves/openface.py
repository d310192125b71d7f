"""OpenFace's action-unit CSV, in and out."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import GAZE, HEAD, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import GAZE_RANGE, HEAD_RANGE, UNIT_INDEX, Pose
from emoticon_app.formats.curves.channels_csv import channel_in
from emoticon_app.formats.curves.sheet import Sheet, plain
from emoticon_app.formats.curves.spreadsheet import Numbers
from emoticon_app.formats.curves.time_column import FRAMES, TimeColumn, has_time, time_column
from emoticon_app.formats.curves.timed_table import Keys, read_keys

_INTENSITIES = (1, 2, 4, 5, 6, 7, 9, 10, 12, 14, 15, 17, 20, 23, 25, 26, 45)
_PRESENCES = (*_INTENSITIES[:-1], 28, 45)
_TOP, _PRESENT, _LEAST_CONFIDENCE = 5, 0.2, 0.8
# In the camera's frame: x to the right of the picture, y down.
_ANGLES = {"pose_ry": ("head.yaw", -1), "pose_rx": ("head.pitch", -1), "pose_rz": ("head.roll", 1)}
_GAZES = {"gaze_angle_x": ("gaze.x", 1), "gaze_angle_y": ("gaze.y", -1)}
_RANGES = dict(zip((*HEAD, *GAZE), (*HEAD_RANGE, *GAZE_RANGE), strict=True))
_UNITS = {f"au{number:02}_r": "blink" if number == 45 else f"au{number}" for number in _INTENSITIES}
_WRITTEN = (
    *("frame", "face_id", "timestamp", "confidence", "success", *_GAZES, "pose_Rx", "pose_Ry", "pose_Rz"),
    *(f"AU{number:02}_r" for number in _INTENSITIES),
    *(f"AU{number:02}_c" for number in _PRESENCES),
)
# Shut eyes measure 2.5 to 3.9 of 5, and level eyes 0.13 to 0.22 radians below the head, by person.
_FULL_BLINK, _LOWEST_RESTING_GAZE = 0.5, -0.25


def is_openface(header: list[str]) -> bool:
    """In a table of our channels, or beside `AU12_L`, `AU12_R` is a side and no intensity."""
    names = set(map(plain, header))
    if not any(plain(unit) in names and plain(unit)[:-1] + "l" not in names for unit in _UNITS):
        return False
    return bool(names & {"frame", "timestamp"}) or (has_time(header) and not any(map(channel_in, header)))


def read_openface(sheet: Sheet) -> dict[str, Floats]:
    """The first face, without the frames in which OpenFace lost it."""
    limits = dict.fromkeys(_UNITS, (-0.5, _TOP + 0.5)) | dict.fromkeys(_ANGLES | _GAZES, (-4, 4))
    known = {plain(name): name for name in (*limits, "frame", "face_id", "timestamp", "confidence", "success")}
    place = sheet.places(lambda heading: known.get(plain(heading)))
    measured, faces = not _is_our_export(sheet, place), list[str]()

    def dropped(cells: list[str], number: Callable[[str], float]) -> str | None:
        def cell(name: str) -> float:
            return number(cells[place[name]]) if name in place else 1

        face = cells[place["face_id"]] if "face_id" in place else ""
        if faces and face != faces[0]:
            return "of another face"
        if not cell("success") or cell("confidence") < _LEAST_CONFIDENCE:
            return f"with a confidence under {_LEAST_CONFIDENCE}"
        faces[:] = [face]
        return None

    columns = {name: (place[name], limit) for name, limit in limits.items() if name in place}
    keys = read_keys(sheet, _time_column(sheet, place), columns, dropped)
    read, top = keys.curves(), _top_of_scale(keys, sheet) if measured else _TOP
    curves = {channel: read[name] / np.float32(top) for name, channel in _UNITS.items() if name in read}
    if measured and "blink" in curves:
        curves["blink"] /= _FULL_BLINK
    return {name: np.clip(curve, 0, 1) for name, curve in curves.items()} | _turns(read, sheet, measured=measured)


def _turns(read: dict[str, Floats], sheet: Sheet, *, measured: bool) -> dict[str, Floats]:
    angles = {channel: sign * read[name] for name, (channel, sign) in (_ANGLES | _GAZES).items() if name in read}
    for gaze, head in zip(GAZE, HEAD, strict=False):
        if gaze in angles:
            angles[gaze] = angles[gaze] - angles.get(head, 0)
    if measured and "gaze.y" in angles and (rest := max(float(np.median(angles["gaze.y"])), _LOWEST_RESTING_GAZE)) < 0:
        angles["gaze.y"] -= rest
        sheet.notes.append(f"the gaze rests {-np.degrees(rest):.0f} degrees low, which was taken as level")
    return {name: np.clip(radians / _RANGES[name], -1, 1).astype(np.float32) for name, radians in angles.items()}


def _is_our_export(sheet: Sheet, place: dict[str, int]) -> bool:
    """Ours holds true values, with none of a camera's bias. OpenFace writes more columns, and is never certain."""
    try:
        return set(map(plain, filter(None, sheet.header))) == set(map(plain, _WRITTEN)) and all(
            Numbers().read(cells[place["confidence"]], row) == 1 for row, cells in sheet.peek(1)
        )
    except EmoticonError:
        return False  # the full reading names the row


def _top_of_scale(keys: Keys, sheet: Sheet) -> int:
    """Tools such as FACSvatar divide by 5, which adds a third decimal to OpenFace's two, and drop the presences."""
    values = [keys.values[name] for name in _UNITS if name in keys.values]
    if not 0 < max((each.max() for each in values), default=0) <= 1:
        return _TOP
    has_presences = any(plain(heading) == f"au{number:02}c" for heading in sheet.header for number in _PRESENCES)
    if has_presences and all(np.allclose(each, each.round(2), rtol=0, atol=1e-6) for each in values):
        sheet.notes.append("no unit passes 1, yet they are written as OpenFace writes them, so they were divided by 5")
        return _TOP
    sheet.notes.append("no unit passes 1, so they were taken as already divided by 5")
    return 1


def _time_column(sheet: Sheet, place: dict[str, int]) -> TimeColumn:
    if {"frame", "timestamp"} <= set(place) and _stamps_are_false(sheet, place):
        sheet.notes.append("the capture has no usable timestamps")
        return TimeColumn(place["frame"], FRAMES, sheet.rate, first_frame=1)
    if "timestamp" in place:
        return TimeColumn(place["timestamp"], rate=sheet.rate)
    return replace(time_column(sheet), first_frame=1)


def _stamps_are_false(sheet: Sheet, place: dict[str, int]) -> bool:
    """A run over still images counts a millisecond a frame, or nothing at all."""
    rows = sheet.peek(20)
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
    file.write((", ".join(_WRITTEN) + "\n").encode())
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
