"""Close-ups of a face with a few of its shapes on, for telling shapes apart by eye."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.frames import Progress
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.render.camera import Camera
from emoticon_app.render.headless import Studio
from emoticon_app.rig.anatomy.face import clearly_moved, expressions_of, find_face
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS
from emoticon_app.rig.retarget import control_weights, retarget
from emoticon_app.rig.structure.model import Rig, RigPose
from emoticon_app.rig.structure.skeleton import STILL

_SIZE = (176, 176)


def control_alone(character: Character, control: str) -> Floats:
    if control in EMOTIONS:
        return retarget(pose_of({control: 1}, default_recipe()), character.mapping)
    controls = np.zeros((len(CONTROLS), 2), np.float32)
    controls[CONTROL_INDEX[control]] = 1
    return control_weights(controls, character.mapping)


def shapes_alone(rig: Rig, names: Collection[str]) -> Floats:
    return np.array([1 if shape.name in names else shape.resting_weight for shape in rig.shapes], np.float32)


def close_ups(character: Character, faces: Sequence[Floats], progress: Progress = lambda _: None) -> list[Image.Image]:
    return posed_close_ups(character, [RigPose(weights, STILL) for weights in faces], progress)


def posed_close_ups(character: Character, faces: Sequence[RigPose], progress: Progress) -> list[Image.Image]:
    pictures: list[Image.Image] = []
    with Studio([character.rig], _SIZE, None) as studio:
        studio.camera = _from_brows_to_chin(character, studio.camera)
        for face in faces:
            progress(len(pictures) / len(faces))
            pictures.append(studio.picture([face]))
    return pictures


def _from_brows_to_chin(character: Character, portrait: Camera) -> Camera:
    rig, mapping = character.rig, character.mapping
    face = find_face(rig, mapping, clearly_moved(rig, expressions_of(rig, mapping)))
    if face.eyes is None:
        y, height = float(face.low[1] + face.high[1]) / 2 + 0.06 * face.size, 1.1 * face.size
    else:
        y, height = float(face.middle[1] - 0.035 * face.scale[1]), float(max(face.scale[:2] * (0.14, 0.175)))
    # By zooming, since a camera that came closer would be inside a large head.
    return replace(portrait, target=(float(face.middle[0]), y, portrait.target[2]), zoom=portrait.height / height)
