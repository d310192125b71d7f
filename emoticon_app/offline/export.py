"""Takes to files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np

from emoticon_app.channels.names import EMOTIONS, INDEX, Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.files import replacing
from emoticon_app.formats.character import Character
from emoticon_app.formats.gltf.pruning import with_only_shapes
from emoticon_app.formats.gltf.writer import write_animated
from emoticon_app.formats.spreadsheet import write_rows
from emoticon_app.offline.frames import Frames, Seconds
from emoticon_app.rig.importance import shapes_to_keep


@dataclass(frozen=True)
class ExportJob:
    frames: Frames
    open_character: Callable[[], Character]  # called only by formats that need a rig
    path: Path
    most_shapes: int | None = None

    @cached_property
    def character(self) -> Character:
        return self.open_character()

    @cached_property
    def shapes(self) -> list[int]:
        rig, mapping = self.character.rig, self.character.mapping
        if self.most_shapes is None or self.most_shapes >= len(rig.shapes):
            return list(range(len(rig.shapes)))
        poses = (pose for _, pose in self.frames.poses())
        return shapes_to_keep(self.most_shapes, poses, self.frames.take.recipe.table, rig, mapping)

    @property
    def shape_names(self) -> list[str]:
        return [self.character.mapping.names[shape] for shape in self.shapes]

    def weights(self) -> Iterator[tuple[Seconds, Floats]]:
        for seconds, weights in self.frames.weights(self.character.mapping):
            yield seconds, weights[:, self.shapes]


def _channels_csv(file: BinaryIO, job: ExportJob) -> None:
    # A take in which nothing moved still gives a table that imports.
    names = job.frames.take.channels or EMOTIONS
    columns = [INDEX[name] for name in names]
    blocks = (np.column_stack([seconds, rows[:, columns]]) for seconds, rows in job.frames.channels())
    write_rows(file, ["time", *names], blocks)


def _weights_csv(file: BinaryIO, job: ExportJob) -> None:
    write_rows(file, ["time", *job.shape_names], map(np.column_stack, job.weights()))


def _glb(file: BinaryIO, job: ExportJob) -> None:
    document = with_only_shapes(job.character.document, job.shape_names) if job.most_shapes else job.character.document
    seconds, weights = map(np.concatenate, zip(*job.weights(), strict=True))
    write_animated(file, document, job.path.stem, seconds.astype(np.float32), job.shape_names, weights)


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
