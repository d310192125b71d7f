"""The table of formats, and the writers of curves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.curves.keyframes import Keyed, in_xyz_order, write_anim, write_json
from emoticon_app.formats.curves.livelink_csv import LIVELINK_RATE, write_livelink
from emoticon_app.formats.curves.openface import write_openface
from emoticon_app.formats.curves.spreadsheet import write_rows
from emoticon_app.offline.exporting.bezier_keys import write_bezier_keys
from emoticon_app.offline.exporting.character import write_fbx, write_glb, write_gltf, write_usd
from emoticon_app.offline.exporting.filming import write_movie, write_pictures, write_sound_beside
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.exporting.vrma import write_vrm_animation
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.importance import shape_visibility
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.reduction import key_frames, tolerances
from emoticon_app.rig.structure.skeleton import JOINTS
from emoticon_app.saving import Delivery

_ANGLE_TOLERANCE = 0.2  # degrees
Writer = Callable[[BinaryIO, ExportJob], None]


def _channels_csv(file: BinaryIO, job: ExportJob) -> None:
    # A take in which nothing moved still gives a table that imports.
    names = job.frames.take.channels or EMOTIONS
    places = np.transpose([job.frames.layout[name] for name in names])
    blocks = (np.column_stack([seconds, rows[:, *places]]) for seconds, rows in job.frames.channels())
    write_rows(file, ["time", *names], blocks)


def _weights_csv(file: BinaryIO, job: ExportJob) -> None:
    write_rows(file, ["time", *job.shape_names], map(np.column_stack, job.weights()))


def _livelink_csv(file: BinaryIO, job: ExportJob) -> None:
    face = ArkitFace(load_shape_table())
    write_livelink(file, (face.values(pose) for _, pose in job.frames.poses()))
    write_sound_beside(job, job.path.with_suffix(".wav").name)


def _openface_csv(file: BinaryIO, job: ExportJob) -> None:
    write_openface(file, job.frames.poses())


def _keyframes(write: Callable[..., None], file: BinaryIO, job: ExportJob, *, xyz: bool = False) -> None:
    seconds, weights, angles = job.motion()
    angles = in_xyz_order(angles) if xyz else angles
    angle_names = [f"{joint}.{turn}" for joint in JOINTS for turn in ("yaw", "pitch", "roll")]
    curves = np.column_stack([weights, np.degrees(angles.reshape(len(angles), -1))])
    visibility = shape_visibility(job.character.rig, job.character.mapping)[job.shapes]
    errors = np.concatenate([tolerances(visibility), np.full(len(angle_names), _ANGLE_TOLERANCE)])
    moving = np.flatnonzero(curves.any(axis=0))
    # A little inside the stated error, to leave room for rounding.
    kept = key_frames(curves[:, moving], errors[moving] - 1e-5)
    names = job.shape_names + angle_names
    keyed: tuple[list[Keyed], list[Keyed]] = [], []
    for column, frames in zip(moving.tolist(), kept.T, strict=True):
        keys = np.column_stack([seconds[frames], curves[frames, column]])
        keyed[column >= len(job.shapes)].append(Keyed(names[column], float(errors[column]), keys))
    write(file, *keyed, job.frames.rate, float(seconds[-1]))


def _anim(file: BinaryIO, job: ExportJob) -> None:
    """A take whose frames nobody has numbered starts at Maya's 1."""
    first = job.frames.numbers[0] if job.frames.take.first_frame else 1
    _keyframes(partial(write_anim, first=first), file, job, xyz=True)


def _json(file: BinaryIO, job: ExportJob) -> None:
    if job.curves == "bezier":
        write_bezier_keys(file, job)
    else:
        _keyframes(write_json, file, job)


def _whole(write: Writer) -> Callable[[ExportJob], None]:
    def to_one_file(job: ExportJob) -> None:
        with job.delivery.named(job.path) as file:
            write(file, job)

    return to_one_file


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[ExportJob], None]
    rate: int | None = None  # if it demands one
    holds_mesh: bool = False
    filmed: bool = False

    @property
    def by_shapes(self) -> bool:
        """Whether it lists the rig's own shapes, so that some can be left out."""
        return self.holds_mesh or self.suffix in (".anim", ".json") or self is FORMATS["weights"]

    @property
    def is_gltf(self) -> bool:
        return self.suffix in (".glb", ".gltf")

    @property
    def holds_two(self) -> bool:
        return self.filmed or self.is_gltf or self.suffix == ".fbx"


# The first format with a given suffix is that suffix's default.
FORMATS = {
    "glb": Format("Animated character, for Blender or Unreal", ".glb", _whole(write_glb), holds_mesh=True),
    "gltf": Format("Animated character as glTF text", ".gltf", _whole(write_gltf), holds_mesh=True),
    "fbx": Format("Animated character, for Maya, Unity or Unreal", ".fbx", _whole(write_fbx), holds_mesh=True),
    "usda": Format("Animated character as USD text", ".usda", _whole(write_usd), holds_mesh=True),
    "usdc": Format("Animated character as USD", ".usdc", _whole(write_usd), holds_mesh=True),
    "usdz": Format("Animated character as a USD package", ".usdz", _whole(write_usd), holds_mesh=True),
    "vrma": Format("VRM animation", ".vrma", _whole(write_vrm_animation)),
    "anim": Format("Maya curves", ".anim", _whole(_anim)),
    "json": Format("Reduced keyframes", ".json", _whole(_json)),
    "channels": Format("Channel curves", ".csv", _whole(_channels_csv)),
    "weights": Format("Shape weights", ".csv", _whole(_weights_csv)),
    "livelink": Format("Live Link Face take, for Unreal", ".csv", _whole(_livelink_csv), LIVELINK_RATE),
    "openface": Format("OpenFace action units", ".csv", _whole(_openface_csv)),
    "mp4": Format("Video with sound", ".mp4", _whole(write_movie), filmed=True),
    "mov": Format("ProRes with alpha", ".mov", _whole(write_movie), filmed=True),
    "png": Format("Numbered frames with alpha", ".png", write_pictures, filmed=True),
}


def choose_format(path: Path, name: str | None) -> Format:
    fitting = {key: each for key, each in FORMATS.items() if each.suffix == path.suffix.lower()}
    if not fitting:
        suffixes = ", ".join(sorted({each.suffix for each in FORMATS.values()}))
        raise EmoticonError(f"{path}: cannot export to this extension; use one of {suffixes}")
    if name is None or f".{name.removeprefix('.')}" == path.suffix.lower():
        return next(iter(fitting.values()))
    if name not in fitting:
        raise EmoticonError(f"{path}: the format of a {path.suffix} file is {' or '.join(fitting)}, not {name}")
    return fitting[name]


def format_named(name: str) -> Format:
    """By its own name, or by its extension."""
    for key, each in FORMATS.items():
        if name in (key, each.suffix, each.suffix[1:]):
            return each
    raise EmoticonError(f"there is no format {name!r}; use one of {', '.join(FORMATS)}")


def export(job: ExportJob, format_name: str | None = None) -> None:
    kind = choose_format(job.path, format_name)
    with Delivery() as delivery:
        kind.write(
            replace(job, frames=replace(job.frames, rate=Fraction(kind.rate or job.frames.rate)), delivery=delivery)
        )
