"""Few keys with handles, as JSON. It is version 2 of the reduced keyframes, and the Blender add-on reads both."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import BinaryIO

from emoticon_app.formats.curves.keyframes import Keyed

VERSION = 2


@dataclass(frozen=True)
class BezierShot:
    """A key is seconds, value, and the slopes in and out, per second. A handle is a third of its span long."""

    rate: Fraction
    seconds: float
    shapes: Sequence[Keyed]
    still: Sequence[str]  # shapes that EmotiCon plays, but which stay at 0 in this take
    degrees: Sequence[Keyed]
    shifts: Sequence[Keyed]  # in widths of the shoulders
    bones: Mapping[str, str]  # the rig's own, by joint
    markers: Sequence[tuple[float, str]]
    sound: str | None  # a file in the same folder


def is_bezier_json(content: object) -> bool:
    return isinstance(content, dict) and content.get("interpolation") == "bezier" and "shapes" in content


def write_bezier_json(file: BinaryIO, shot: BezierShot) -> None:
    def listed(curves: Sequence[Keyed]) -> dict[str, object]:
        return {each.name: {"error": each.error, "keys": (each.keys.round(6) + 0).tolist()} for each in curves}

    content = {
        "version": VERSION,
        "fps": float(shot.rate),
        "duration": round(shot.seconds, 6),
        "interpolation": "bezier",
        "sound": shot.sound,
        "markers": [{"time": round(time, 6), "text": text} for time, text in shot.markers],
        "bones": shot.bones,
        "still": shot.still,
        "shapes": listed(shot.shapes),
        "degrees": listed(shot.degrees),
        "shifts": listed(shot.shifts),
    }
    file.write(json.dumps(content, ensure_ascii=False).encode())
