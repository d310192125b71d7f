"""Takes to files."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import EMOTIONS, INDEX
from emoticon_app.errors import EmoticonError
from emoticon_app.files import replacing
from emoticon_app.formats.character import Character
from emoticon_app.formats.gltf.writer import write_animated
from emoticon_app.formats.spreadsheet import write_rows
from emoticon_app.offline.frames import Frames


@dataclass(frozen=True)
class ExportJob:
    frames: Frames
    character: Callable[[], Character]  # called only by formats that need a rig
    path: Path


def _channels_csv(file: BinaryIO, job: ExportJob) -> None:
    # A take in which nothing moved still gives a table that imports.
    names = job.frames.take.channels or EMOTIONS
    columns = [INDEX[name] for name in names]
    blocks = (np.column_stack([seconds, rows[:, columns]]) for seconds, rows in job.frames.channels())
    write_rows(file, ["time", *names], blocks)


def _weights_csv(file: BinaryIO, job: ExportJob) -> None:
    mapping = job.character().mapping
    write_rows(file, ["time", *mapping.names], map(np.column_stack, job.frames.weights(mapping)))


def _glb(file: BinaryIO, job: ExportJob) -> None:
    character = job.character()
    seconds, weights = map(np.concatenate, zip(*job.frames.weights(character.mapping), strict=True))
    write_animated(
        file, character.document, job.path.stem, seconds.astype(np.float32), character.mapping.names, weights
    )


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[BinaryIO, ExportJob], None]


# The first format with a given suffix is that suffix's default.
FORMATS = {
    "glb": Format("Animated character for Blender or Unreal", ".glb", _glb),
    "channels": Format("Channel curves", ".csv", _channels_csv),
    "weights": Format("Shape weights", ".csv", _weights_csv),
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
    write = choose_format(job.path, format_name).write
    with replacing(job.path) as file:
        write(file, job)
