"""The CSV that the Live Link Face app records, in and out."""

import re
from collections.abc import Callable, Iterable
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import GAZE, HEAD, SIDES, UNITS, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import HEAD_RANGE
from emoticon_app.formats.timed_table import Rows, read_curves
from emoticon_app.rig.arkit import ARKIT_ANGLES, ARKIT_SHAPES, capitalised
from emoticon_app.rig.mapping import map_shapes
from emoticon_app.rig.shape_names import load_shape_table

LIVELINK_RATE = 60
# The app's header swaps these labels against the order of its packets.
_SWAPPED = {"JawLeft": "JawRight", "JawRight": "JawLeft", "MouthLeft": "MouthRight", "MouthRight": "MouthLeft"}
_NAMES = [*map(capitalised, ARKIT_SHAPES), *ARKIT_ANGLES]
_DAY = 24 * 3600


def is_livelink(header: list[str]) -> bool:
    return {"timecode", "jawopen"} <= {cell.lower() for cell in header}


def write_livelink(file: BinaryIO, blocks: Iterable[Floats]) -> None:
    """Unreal takes a file for 30 fps unless a frame number passes 30, so the last pose is held to a full second."""
    file.write(
        (",".join(["Timecode", "BlendShapeCount", *(_SWAPPED.get(name, name) for name in _NAMES)]) + "\n").encode()
    )
    pattern, frame = "%02d:%02d:%02d:%02d.000,61" + ",%.10f" * len(_NAMES) + "\n", 0

    def write_row(frame: int, values: list[float]) -> None:
        seconds, within = divmod(frame, LIVELINK_RATE)
        file.write((pattern % (seconds // 3600, seconds // 60 % 60, seconds % 60, within, *values)).encode())

    for block in blocks:
        for values in (block + 0.0).tolist():
            write_row(frame, values)
            frame += 1
    for held in range(frame, LIVELINK_RATE + 1):
        write_row(held, values)


def read_livelink(header: list[str], rows: Rows) -> dict[str, Floats]:
    place = {cell.lower(): column for column, cell in enumerate(header)}
    start: list[float] = []

    def timing(cells: list[str], number: Callable[[str], float]) -> float | None:
        if "blendshapecount" in place and not number(cells[place["blendshapecount"]]):
            return None
        if not (match := re.fullmatch(r"(\d\d?):(\d\d):(\d\d)[:;](\d\d(?:[.,]\d+)?)", cells[place["timecode"]])):
            raise EmoticonError(f"{cells[place['timecode']]!r} is not a timecode such as 16:55:51:38.453")
        hours, minutes, seconds, frames = (float(part.replace(",", ".")) for part in match.groups())
        time = hours * 3600 + minutes * 60 + seconds + frames / LIVELINK_RATE
        start[:] = start or [time]
        return time - start[0] + _DAY * (time < start[0] - _DAY / 2)

    limits = dict.fromkeys(ARKIT_SHAPES, (-0.1, 1.5)) | dict.fromkeys(ARKIT_ANGLES[:3], (-4, 4))
    columns = {name: (place[name.lower()], limit) for name, limit in limits.items() if name.lower() in place}
    return _as_channels(read_curves(header, rows, timing, columns))


def _as_channels(read: dict[str, Floats]) -> dict[str, Floats]:
    """Each unit that ARKit has a true shape for. The jaw is all AU27, whose range it shares."""
    nothing = np.zeros_like(next(iter(read.values())))
    weights = {name: read.get(name, nothing) for name in ARKIT_SHAPES}
    weights["jawOpen"] = weights["jawOpen"] - weights["mouthClose"]
    mapping, table = map_shapes(ARKIT_SHAPES, load_shape_table()), np.array(list(weights.values()))
    curves: dict[str, Floats] = {}
    for unit, gains, likeness in zip(UNITS, mapping.gains, mapping.likeness, strict=False):
        if likeness == 1 and unit != "au26":
            left, right = (np.clip(side @ table / side.sum(), 0, 1) for side in gains)
            sided = {f"{unit}.{side}": curve for side, curve in zip(SIDES, (left, right), strict=True)}
            curves |= {unit: left} if np.array_equal(*gains) else sided

    def look(*shapes: str) -> Floats:
        first, second, *against = (weights[f"eyeLook{shape}"] for shape in shapes)
        return np.clip((first + second - against[0] - against[1]) / 2, -1, 1)

    looks = look("OutLeft", "InRight", "InLeft", "OutRight"), look("UpLeft", "UpRight", "DownLeft", "DownRight")
    turns = (
        np.clip(read.get(name, nothing) / reach, -1, 1) for name, reach in zip(ARKIT_ANGLES, HEAD_RANGE, strict=False)
    )
    return curves | dict(zip((*GAZE, *HEAD), (*looks, *turns), strict=True))
