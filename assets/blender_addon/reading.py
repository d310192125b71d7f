"""Reads an exported `.json`: version 1 has straight lines, and version 2 has handles, sound and markers."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .curves import Curve
from .errors import RefusedError

MOST_BYTES = 256 << 20
_INTERPOLATIONS = {1: "linear", 2: "bezier"}
_LONGEST, _LARGEST, _SHORTEST_SPAN = 86_400, 1e7, 1e-5
_NOT_OURS = "not a performance; in EmotiCon, export the take as .json"


@dataclass(frozen=True, eq=False)
class Shot:
    path: Path
    fps: float
    duration: float
    shapes: dict[str, Curve]
    still: list[str]
    degrees: dict[str, Curve]  # such as head.yaw
    shifts: dict[str, Curve]  # in widths of the shoulders
    bones: dict[str, str]
    markers: list[tuple[float, str]]
    sound: Path | None


def read_shot(path: Path) -> Shot:
    try:
        if not path.is_file():
            raise RefusedError("is not a file" if path.exists() else "no such file")
        if path.stat().st_size > MOST_BYTES:
            raise RefusedError(f"larger than the limit of {MOST_BYTES >> 20} MB")
        return _shot(path, _parsed(path.read_bytes()))
    except OSError as error:
        raise RefusedError(f"{path}: {error.strerror or error}") from error
    except RefusedError as error:
        raise RefusedError(f"{path}: {error}") from error


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"damaged, or {_NOT_OURS}") from error
    if not isinstance(content, dict) or not {"version", "shapes"} <= content.keys():
        raise RefusedError(_NOT_OURS)
    return content


def _shot(path: Path, content: dict[str, Any]) -> Shot:
    if (version := _number("version", content["version"], 1, _LARGEST)) not in _INTERPOLATIONS:
        raise RefusedError(f"version {version:g} needs a newer add-on; save one from the EmotiCon that wrote the file")
    if content.get("interpolation") != (interpolation := _INTERPOLATIONS[int(version)]):
        raise RefusedError(f"the interpolation of version {version:g} is {interpolation}")
    shapes, degrees, shifts = (
        {_text("a name", name): _curve(name, each, version == 1) for name, each in _part(content, part, dict).items()}
        for part in ("shapes", "degrees", "shifts")
    )
    sound = None if content.get("sound") is None else _text("the sound", content["sound"])
    if sound and Path(sound).name != sound:
        raise RefusedError("the sound must be a file in the same folder")
    return Shot(
        path,
        _number("fps", content.get("fps"), 0.001, 10_000),
        _number("duration", content.get("duration"), 0, _LONGEST),
        shapes,
        [_text("a name", each) for each in _part(content, "still", list)],
        degrees,
        shifts,
        {joint: _text("a bone", name) for joint, name in _part(content, "bones", dict).items()},
        [_marker(each) for each in _part(content, "markers", list)],
        path.parent / sound if sound else None,
    )


def _part(content: dict[str, Any], name: str, kind: type) -> Any:
    if not isinstance(part := content.get(name, kind()), kind):
        raise RefusedError(f"`{name}` must be {'a list' if kind is list else 'an object'}")
    return part


def _number(what: str, value: Any, least: float, most: float) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise RefusedError(f"{what} must be a number from {least:g} to {most:,.0f}")
    return float(value)


def _text(what: str, value: Any) -> str:
    if not isinstance(value, str):
        raise RefusedError(f"{what} must be text")
    # Blender takes neither half a surrogate pair nor a zero.
    return value.encode(errors="replace").decode().replace("\0", "")


def _marker(marker: Any) -> tuple[float, str]:
    fields = marker if isinstance(marker, dict) else {}
    return _number("a marker's time", fields.get("time"), 0, _LONGEST), _text("a marker's text", fields.get("text"))


def _curve(name: str, curve: Any, linear: bool) -> Curve:
    columns, whose = 2 if linear else 4, f"the keys of {name[:60]!r}"
    try:
        keys = np.array(curve["keys"])
    except (KeyError, TypeError, ValueError):
        keys = np.zeros(0)
    if keys.dtype.kind not in "if" or keys.shape[1:] != (columns,) or not (np.abs(keys) < _LARGEST).all():
        raise RefusedError(f"{whose} must be rows of {columns} numbers")
    if keys[0, 0] < 0 or keys[-1, 0] > _LONGEST or (np.diff(keys[:, 0]) < _SHORTEST_SPAN).any():
        raise RefusedError(f"{whose} must be in order of time, within 24 hours")
    return Curve.straight(keys.astype(float)) if linear else Curve(keys.astype(float))
