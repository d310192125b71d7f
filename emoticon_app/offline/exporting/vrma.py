"""A take as the expressions of a VRM avatar, which its player turns into shapes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from emoticon_app.files import plain_text
from emoticon_app.formats.rigs.character import Character
from emoticon_app.formats.rigs.vrma import PRESETS, expression_name, write_vrma
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.rig.mapping import OwnMapping, RigMapping, map_shapes
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.retarget import joint_angles, retarget, turns_of
from emoticon_app.rig.structure.model import Shape
from emoticon_app.rig.structure.skeleton import rotation


def write_vrm_animation(file: BinaryIO, job: ExportJob) -> None:
    character = job.character
    mapping = _of_avatar(character) if character.presets else _of_any_avatar(character)
    blocks = [
        (seconds, retarget(pose, mapping), joint_angles(pose, mapping), pose.gaze)
        for seconds, pose in job.frames.poses()
    ]
    seconds, weights, angles, gaze = map(np.concatenate, zip(*blocks, strict=True))
    expressions = {
        name: values
        for preset, values in zip(mapping.names, weights.T, strict=True)
        if values.any() and (name := expression_name(preset))
    }
    neck, head, jaw = np.moveaxis(turns_of(angles[:, :3]), 1, 0)
    neckless = character.presets and "neck" not in character.rig.armature.declared
    turns = {"head": neck @ head} if neckless else {"neck": neck, "head": head}
    turns |= {"jaw": jaw} if mapping.jaw.any() else {}
    looking = rotation(gaze[:, 0], gaze[:, 1], np.zeros_like(gaze[:, 0]))
    write_vrma(file, plain_text(job.path.stem), seconds.astype(np.float32), expressions, turns, looking)


def _of_any_avatar(character: Character) -> RigMapping:
    names = [f"vrm_{name}" for name in PRESETS]
    return map_shapes(names, character.table, presets=[Preset(name, {name: 1}) for name in names])


def _of_avatar(character: Character) -> RigMapping:
    """As if each expression were one shape."""
    presets, mended = list({each.name: each for each in character.presets}.values()), character.own.shapes
    own = {each.name: mended[name] for each in presets for name in mended if dict(each.shapes) == {name: 1}}
    mapping = map_shapes(
        [each.name for each in presets],
        character.table,
        presets=[replace(each, shapes={each.name: 1}) for each in presets],
        bones=[bone for bone in character.bones if bone in character.rig.armature.declared],
        own=OwnMapping(shapes=own),
        shapes=[_as_one_shape(each, character.rig.shapes) for each in presets],
    )
    return replace(mapping, rules=None)  # the player applies the overrides, and twice would be too much


def _as_one_shape(preset: Preset, shapes: Sequence[Shape]) -> Shape:
    parts = [shape for shape in shapes if shape.name in preset.shapes]
    vertices, places = np.unique(np.concatenate([part.vertices for part in parts]), return_inverse=True)
    offsets = np.zeros((len(vertices), 3), np.float32)
    np.add.at(offsets, places, np.concatenate([preset.shapes[part.name] * part.offsets for part in parts]))
    return Shape(preset.name, vertices, offsets)
