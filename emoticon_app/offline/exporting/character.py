"""A take on its character: glTF, FBX and USD."""

from dataclasses import replace
from functools import partial
from typing import BinaryIO

import numpy as np

from emoticon_app.files import plain_text
from emoticon_app.formats.rigs import fbx_writer
from emoticon_app.formats.rigs.gltf.animation import animated
from emoticon_app.formats.rigs.gltf.joining import joined
from emoticon_app.formats.rigs.gltf.pruning import with_only_animation, with_only_shapes
from emoticon_app.formats.rigs.gltf.writer import GlbWriter
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.exporting.memory import blender
from emoticon_app.rig.retarget import turns_of
from emoticon_app.rig.staging import WIDE, View, placements, staged

_SHARE_BEFORE_BLENDER = 0.3


def write_glb(file: BinaryIO, job: ExportJob) -> None:
    _scene(job).write(file)


def write_gltf(file: BinaryIO, job: ExportJob) -> None:
    _scene(job).write_as_text(file)


def write_fbx(file: BinaryIO, job: ExportJob) -> None:
    frames = job.frames
    ours = replace(frames, progress=lambda share: frames.progress(share * _SHARE_BEFORE_BLENDER))
    scene, waiting = _scene(replace(job, frames=ours), in_frames=True), partial(frames.progress, _SHARE_BEFORE_BLENDER)
    fbx_writer.write_fbx(file, blender(), scene, frames.rate, len(frames.ticks), waiting)


def write_usd(file: BinaryIO, job: ExportJob) -> None:
    from emoticon_app.formats.rigs import usd  # an extra

    (rig, shoulders), (_, weights, angles) = job.body(), job.motion()
    shapes, beside = [rig.shapes[shape] for shape in job.shapes], partial(job.delivery.beside, job.path)
    usd.write_usd(file, job.path, beside, rig, shapes, weights, turns_of(angles), shoulders, job.frames.rate)


def _scene(job: ExportJob, *, in_frames: bool = False) -> GlbWriter:
    if job.open_partner is None:
        return _animated(job, in_frames)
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
    # A file has no shot of its own, and is seen from anywhere.
    standing = [placed.copy() for placed in placements(rigs, view, WIDE) if placed is not None]
    for placed, rig in zip(standing, rigs, strict=True):
        placed[:3, :3] = placed[:3, :3] @ rig.turned
    return joined(_animated(lead, in_frames), _animated(partner, in_frames), standing)


def _animated(job: ExportJob, in_frames: bool) -> GlbWriter:
    character = job.character
    document = with_only_shapes(character.document, job.shape_names) if job.most_shapes else character.document
    seconds, weights, angles = job.motion()
    times = (np.arange(len(seconds)) if in_frames else seconds).astype(np.float32)
    weighted = dict(zip(job.shape_names, weights.T, strict=True))
    (rig, shoulders), title = job.body(), plain_text(job.path.stem)
    whole = animated(document, rig, title, times, weighted, turns_of(angles), shoulders)
    return with_only_animation(whole, document.path) if job.animation_only else whole
