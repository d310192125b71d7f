"""Takes to files."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import EMOTIONS, INDEX
from emoticon_app.errors import EmoticonError
from emoticon_app.files import replacing
from emoticon_app.formats.audio import write_wave
from emoticon_app.formats.gltf.animation import animated
from emoticon_app.formats.gltf.joining import joined
from emoticon_app.formats.gltf.pruning import with_only_shapes
from emoticon_app.formats.gltf.writer import GlbWriter
from emoticon_app.formats.keyframes import Keyed, write_anim, write_json
from emoticon_app.formats.livelink_csv import LIVELINK_RATE, write_livelink
from emoticon_app.formats.openface import write_openface
from emoticon_app.formats.spreadsheet import write_rows
from emoticon_app.offline.export_job import ExportJob
from emoticon_app.offline.filming import sound_of_job, write_movie, write_pictures
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.importance import shape_visibility
from emoticon_app.rig.reduction import key_frames, tolerances
from emoticon_app.rig.retarget import turns_of
from emoticon_app.rig.shape_names import load_shape_table
from emoticon_app.rig.skeleton import JOINTS
from emoticon_app.rig.staging import View, placements, staged

_ANGLE_TOLERANCE = 0.2  # degrees
Writer = Callable[[BinaryIO, ExportJob], None]


def _channels_csv(file: BinaryIO, job: ExportJob) -> None:
    # A take in which nothing moved still gives a table that imports.
    names = job.frames.take.channels or EMOTIONS
    columns = [INDEX[name] for name in names]
    blocks = (np.column_stack([seconds, rows[:, columns]]) for seconds, rows in job.frames.channels())
    write_rows(file, ["time", *names], blocks)


def _weights_csv(file: BinaryIO, job: ExportJob) -> None:
    write_rows(file, ["time", *job.shape_names], map(np.column_stack, job.weights()))


def _livelink_csv(file: BinaryIO, job: ExportJob) -> None:
    face = ArkitFace(load_shape_table())
    write_livelink(file, (face.values(pose) for _, pose in job.frames.poses()))
    if sound := sound_of_job(job):
        with replacing(job.path.with_suffix(".wav")) as beside:
            write_wave(beside, sound)


def _openface_csv(file: BinaryIO, job: ExportJob) -> None:
    write_openface(file, job.frames.poses())


def _keyframes(write: Callable[..., None], file: BinaryIO, job: ExportJob) -> None:
    seconds, weights, angles = job.motion()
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


def _animated(job: ExportJob) -> GlbWriter:
    character = job.character
    document = with_only_shapes(character.document, job.shape_names) if job.most_shapes else character.document
    seconds, weights, angles = job.motion()
    weighted = dict(zip(job.shape_names, weights.T, strict=True))
    return animated(document, character.rig, job.path.stem, seconds.astype(np.float32), weighted, turns_of(angles))


def _glb(file: BinaryIO, job: ExportJob) -> None:
    if job.open_partner is None:
        _animated(job).write(file)
        return
    view: View = "facing" if job.view == "facing" else "side-by-side"
    lead, partner = (
        replace(
            job,
            frames=replace(job.frames, partner=bool(role), staging=partial(staged, role=role, view=view)),
            open_character=opener,
        )
        for role, opener in enumerate((job.open_character, job.open_partner))
    )
    rigs = [lead.character.rig, partner.character.rig]
    standing = [placed.copy() for placed in placements(rigs, view) if placed is not None]
    for placed, rig in zip(standing, rigs, strict=True):
        placed[:3, :3] = placed[:3, :3] @ rig.turned
    joined(_animated(lead), _animated(partner), standing).write(file)


def _usd(file: BinaryIO, job: ExportJob) -> None:
    from emoticon_app.formats.usd import write_usd  # an extra

    rig, (_, weights, angles) = job.character.rig, job.motion()
    write_usd(
        file, job.path, rig, [rig.shapes[shape] for shape in job.shapes], weights, turns_of(angles), job.frames.rate
    )


def _whole(write: Writer) -> Callable[[ExportJob], None]:
    def to_one_file(job: ExportJob) -> None:
        with replacing(job.path) as file:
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
    def holds_two(self) -> bool:
        return self.filmed or self.suffix == ".glb"


# The first format with a given suffix is that suffix's default.
FORMATS = {
    "glb": Format("Animated character, for Blender or Unreal", ".glb", _whole(_glb), holds_mesh=True),
    "usda": Format("Animated character as USD text", ".usda", _whole(_usd), holds_mesh=True),
    "usdc": Format("Animated character as USD", ".usdc", _whole(_usd), holds_mesh=True),
    "usdz": Format("Animated character as a USD package", ".usdz", _whole(_usd), holds_mesh=True),
    "anim": Format("Maya curves", ".anim", _whole(partial(_keyframes, write_anim))),
    "json": Format("Reduced keyframes", ".json", _whole(partial(_keyframes, write_json))),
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
    if name is not None and name not in fitting:
        raise EmoticonError(f"{path}: the format of a {path.suffix} file is {' or '.join(fitting)}, not {name}")
    return fitting[name or next(iter(fitting))]


def export(job: ExportJob, format_name: str | None = None) -> None:
    kind = choose_format(job.path, format_name)
    kind.write(replace(job, frames=replace(job.frames, rate=Fraction(kind.rate))) if kind.rate else job)
