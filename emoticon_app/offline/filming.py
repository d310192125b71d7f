"""A take as pictures: video, or numbered frames."""

import tempfile
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.files import blaming
from emoticon_app.formats.audio import Samples, samples_of
from emoticon_app.formats.video import write_video
from emoticon_app.offline.export_job import ExportJob
from emoticon_app.performance.evaluate import evaluate, evaluate_partner
from emoticon_app.rig.staging import figures_of

_BLOCK_FRAMES = 4  # few, so that progress moves and Cancel is prompt


def sound_of_job(job: ExportJob) -> Iterator[Samples] | None:
    frames = job.frames
    span = frames.ticks[0], frames.ticks[-1] + float(TICK_RATE / frames.rate)
    return samples_of(frames.take.sound, span) if frames.take.sound else None


def write_movie(file: BinaryIO, job: ExportJob) -> None:
    kind = job.path.suffix.lower()[1:]
    with closing(pictures_of(job, transparent=kind == "mov")) as pictures:
        write_video(file, kind, pictures, job.size, job.frames.rate, sound_of_job(job))


def write_pictures(job: ExportJob) -> None:
    """`a.png` becomes `a.0001.png` and so on. None appears until all are made."""
    digits = max(len(str(len(job.frames.ticks))), 4)
    with (
        blaming(job.path),
        tempfile.TemporaryDirectory(prefix=".emoticon-", dir=job.path.parent) as folder,
        closing(pictures_of(job, transparent=True)) as pictures,
    ):
        for number, picture in enumerate(pictures, 1):
            picture.save(Path(folder, f"{job.path.stem}.{number:0{digits}}.png"), compress_level=2)
        for made in list(Path(folder).iterdir()):
            made.replace(job.path.parent / made.name)


def pictures_of(job: ExportJob, *, transparent: bool) -> Generator[Image.Image, None, None]:
    from emoticon_app.render.headless import Studio  # keyframes need no OpenGL
    from emoticon_app.render.scene import BACKDROP

    cast = [(job.character, evaluate_partner if job.frames.partner else evaluate)]
    cast += [(job.open_partner(), evaluate_partner)] if job.open_partner else []
    recipe, last = job.frames.take.recipe, None
    with Studio([character.rig for character, _ in cast], job.size, None) as studio:
        studio.view = job.view
        for _, rows in job.frames.channels(_BLOCK_FRAMES):
            for row in rows:
                if last is None or not np.array_equal(row, last[0]):
                    poses = [posing(row, recipe) for _, posing in cast]
                    figures = figures_of(poses, [character.mapping for character, _ in cast], job.view)
                    last = row, studio.picture(figures, (0, 0, 0, 0) if transparent else BACKDROP)
                yield last[1]
