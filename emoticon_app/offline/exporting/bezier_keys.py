"""A take as few keys with handles, with all that a scene needs beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.files import plain_text
from emoticon_app.formats.curves.bezier_json import BezierShot, write_bezier_json
from emoticon_app.formats.curves.keyframes import Keyed
from emoticon_app.offline.exporting.filming import write_sound_beside
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.rig.importance import shape_visibility
from emoticon_app.rig.reduction import tolerances
from emoticon_app.rig.structure.skeleton import JOINTS, SHOULDER_JOINTS, neck_shift_in_widths, shoulder_angles
from emoticon_app.takes.fitting import bezier_keys

_DEGREES, _WIDTHS = 0.2, 0.001  # the errors of a joint's angles, and of the neck's shift
_FITTING_SHARE = 0.7  # of the time taken


def write_bezier_keys(file: BinaryIO, job: ExportJob) -> None:
    progress = job.frames.progress
    job = replace(job, frames=replace(job.frames, progress=lambda done: progress(done * (1 - _FITTING_SHARE))))
    (seconds, weights, angles), (rig, shoulders), mapping = job.motion(), job.body(), job.character.mapping
    errors = tolerances(shape_visibility(rig, mapping))
    shapes: list[Keyed] = []
    still: list[str] = []
    for column, (shape, name) in enumerate(zip(job.shapes, job.shape_names, strict=True)):
        # A shape that only holds the rig's own build is left as the scene has it.
        moved = (weights[:, column] != np.float32(rig.shapes[shape].resting_weight)).any()
        if moved or mapping.gains[..., shape].any():
            shapes += (keyed := list(_fitted(job, [name], weights[:, [column]], float(errors[shape]))))
            still += [] if keyed else [name]
        progress(1 - _FITTING_SHARE * (1 - (column + 1) / len(job.shapes)))
    joints = zip(
        (*JOINTS, *SHOULDER_JOINTS), np.hstack([angles, shoulder_angles(shoulders)]).swapaxes(0, 1), strict=True
    )
    degrees = [
        curve
        for joint, turns in joints
        for curve in _fitted(job, [f"{joint}.{turn}" for turn in ("yaw", "pitch", "roll")], np.degrees(turns), _DEGREES)
    ]
    shifts = list(_fitted(job, ["neck.left", "neck.up", "neck.forward"], neck_shift_in_widths(shoulders), _WIDTHS))
    nodes = (rig.skeleton.shouldered or rig.skeleton).nodes
    bones = {joint: rig.armature.names[node] for joint, node in nodes.items()}
    sound = write_sound_beside(job, plain_text(job.path.with_suffix(".wav").name))
    shot = BezierShot(job.frames.rate, float(seconds[-1]), shapes, still, degrees, shifts, bones, _markers(job), sound)
    write_bezier_json(file, shot)


def _fitted(job: ExportJob, names: Sequence[str], curves: Floats, error: float) -> Iterator[Keyed]:
    """Those that move. One joint's curves have their keys on the same frames."""
    rate = float(job.frames.rate)
    # A little inside the stated error, to leave room for rounding.
    for name, keys in zip(names, bezier_keys(curves, 0.99 * error), strict=True):
        if keys[:, 1:].any():
            yield Keyed(name, error, keys * (1 / rate, 1, rate, rate))


def _markers(job: ExportJob) -> list[tuple[float, str]]:
    take = job.frames.take
    first, last = job.frames.span or (0, take.length)
    return [((each.tick - first) / TICK_RATE, each.text) for each in take.markers if first <= each.tick <= last]
