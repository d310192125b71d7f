"""Reduced keyframes, as JSON and as Maya's `.anim`."""

import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.skeleton import rotation

log = logging.getLogger(__name__)

_MAYA_UNITS = {15: "game", 24: "film", 25: "pal", 30: "ntsc", 48: "show", 50: "palf", 60: "ntscf"}


@dataclass(frozen=True, eq=False)
class Keyed:
    name: str
    error: float
    keys: NDArray[np.float64]  # a row a key: seconds, value and, for a Bézier, its two slopes


def write_json(
    file: BinaryIO, shapes: Sequence[Keyed], angles: Sequence[Keyed], rate: Fraction, seconds: float
) -> None:
    def listed(curves: Sequence[Keyed]) -> dict[str, object]:
        return {each.name: {"error": each.error, "keys": each.keys.round(6).tolist()} for each in curves}

    heading = {"version": 1, "fps": float(rate), "duration": round(seconds, 6), "interpolation": "linear"}
    content = heading | {"shapes": listed(shapes), "degrees": listed(angles)}
    file.write(json.dumps(content, ensure_ascii=False).encode())


def in_xyz_order(angles: Floats) -> Floats:
    """The same turns for Maya, which by default turns about X, then Y, then Z; ours are in ZXY order."""
    turns = rotation(angles[..., 0], angles[..., 1], angles[..., 2])
    about_y = -np.arcsin(np.clip(turns[..., 2, 0], -1, 1))
    about_x, about_z = np.arctan2(turns[..., 2, 1], turns[..., 2, 2]), np.arctan2(turns[..., 1, 0], turns[..., 0, 0])
    return np.stack([about_y, -about_x, -about_z], axis=-1)


def write_anim(
    file: BinaryIO, shapes: Sequence[Keyed], angles: Sequence[Keyed], rate: Fraction, seconds: float, first: int = 1
) -> None:
    """The format lacks 23.976 and 29.97, so those go in the nearest unit, on fractional frames, true to the clock."""
    unit = min(_MAYA_UNITS, key=lambda each: abs(each - rate))
    lines = ["animVersion 1.1;", "mayaVersion 2020;", f"timeUnit {_MAYA_UNITS[unit]};", "linearUnit cm;"]
    lines += ["angularUnit deg;", f"startTime {first};", f"endTime {first + seconds * unit:.10g};"]
    curves = [(each, "unitless", "face", _word(each.name.rpartition(".")[2]), 1) for each in shapes]
    for each in angles:
        joint, _, turn = each.name.rpartition(".")
        attribute, sign = {"yaw": ("rotateY", 1), "pitch": ("rotateX", -1), "roll": ("rotateZ", -1)}[turn]
        curves.append((each, "angular", _word(joint), attribute, sign))
    counts: dict[str, int] = {}
    for curve, output, node, attribute, sign in curves:
        counts[node] = counts.get(node, -1) + 1
        full = f"rotate.{attribute}" if output == "angular" else attribute
        lines += [f"anim {full} {attribute} {node} 0 0 {counts[node]};", "animData {", "  input time;"]
        lines += [f"  output {output};", "  weighted 0;", "  preInfinity constant;", "  postInfinity constant;"]
        lines.append("  keys {")
        lines += [
            f"    {round(first + at * unit, 5):.10g} {sign * value + 0:.6f} linear linear 1 1 0;"
            for at, value in curve.keys
        ]
        lines += ["  }", "}"]
    file.write("\n".join([*lines, ""]).encode())
    if len(counts) > 1:
        nodes = ("the blendShape node" if node == "face" else f"the {node} joint" for node in counts)
        log.warning("Maya pastes curves by the order of selection, so select these in turn: %s", ", ".join(nodes))


def _word(name: str) -> str:
    return re.sub(r"\W", "_", name) or "_"
