"""A take as pictures and sound: video, numbered frames, or a WAV beside curves."""

import logging
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from emoticon_app.channels.layout import SECOND
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.files import blaming
from emoticon_app.formats.media.audio import Samples, samples_of, write_wave
from emoticon_app.formats.media.burn_in import BurnIn
from emoticon_app.formats.media.video import write_video
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.performance.evaluate import evaluate_character
from emoticon_app.rig.staging import rig_poses_of

log = logging.getLogger(__name__)

_BLOCK_FRAMES = 4  # few, so that progress moves and Cancel is prompt


def _sound_of(job: ExportJob) -> Iterator[Samples] | None:
    frames = job.frames
    span = frames.ticks[0], frames.ticks[-1] + float(TICK_RATE / frames.rate)
    return samples_of(frames.take.sound, span) if frames.take.sound else None


def write_sound_beside(job: ExportJob, wanted: str) -> str | None:
    """The name that the WAV got; None if the take has no sound."""
    if not (sound := _sound_of(job)):
        return None
    if (written := job.delivery.beside(job.path, wanted, lambda beside: write_wave(beside, sound))).name != wanted:
        log.warning("%s is another file, so the sound is written as %s", wanted, written.name)
    return written.name


def write_movie(file: BinaryIO, job: ExportJob) -> None:
    kind = job.path.suffix.lower()[1:]
    with closing(pictures_of(job, transparent=kind == "mov")) as pictures:
        write_video(file, kind, pictures, job.size, job.frames.rate, _sound_of(job))


def pictures_named(path: Path) -> set[str]:
    """The numbered frames that are there."""
    numbered = re.compile(re.escape(path.stem) + r"\.\d{4,}\.png")
    with blaming(path):
        return {each.name for each in path.parent.iterdir() if numbered.fullmatch(each.name)}


def write_pictures(job: ExportJob) -> None:
    """`a.png` becomes `a.0001.png` and so on. None appears until all are made."""
    digits = max(len(str(len(job.frames.ticks))), 4)
    names = [f"{job.path.stem}.{number:0{digits}}.png" for number in range(1, len(job.frames.ticks) + 1)]
    with closing(pictures_of(job, transparent=True)) as pictures:
        for name, picture in zip(names, pictures, strict=True):
            with job.delivery.named(job.path.with_name(name)) as file:
                picture.save(file, "PNG", compress_level=2)
    if older := sorted(pictures_named(job.path) - set(names)):
        log.warning("%d older frames of this name remain, from %s on", len(older), older[0])


def pictures_of(job: ExportJob, *, transparent: bool) -> Generator[Image.Image, None, None]:
    numbers, burn_in = job.frames.numbers, None
    with closing(_rendered(job, transparent)) as pictures:
        for number, picture in zip(numbers, pictures, strict=True):
            if job.burn_in is not None:
                burn_in = burn_in or BurnIn(job.burn_in, picture.size, numbers[-1])
            yield burn_in.on(picture, number) if burn_in else picture


def _rendered(job: ExportJob, transparent: bool) -> Generator[Image.Image, None, None]:
    from emoticon_app.render.headless import Studio  # keyframes need no OpenGL
    from emoticon_app.render.scene import CLEAR

    cast = [(job.character, int(job.frames.partner))]
    cast += [(job.open_partner(), SECOND)] if job.open_partner else []
    recipe, last = job.frames.take.recipe, None
    with Studio([character.rig for character, _ in cast], job.size, None) as studio:
        studio.view = job.view
        swaying = job.frames.sway([role for character, role in cast if character.mapping.sways], _BLOCK_FRAMES)
        for (_, rows), sways in zip(job.frames.channels(_BLOCK_FRAMES), swaying, strict=True):
            for row, sway in zip(rows, sways, strict=True):
                state = np.hstack([row, sway])
                if last is None or not np.array_equal(state, last[0]):
                    poses = [
                        replace(evaluate_character(row, recipe, role, job.frames.layout), sway=sway[role])
                        for _, role in cast
                    ]
                    rig_poses = rig_poses_of(poses, [character.mapping for character, _ in cast], job.view)
                    last = state, studio.picture(rig_poses, CLEAR if transparent else None)
                yield last[1]
