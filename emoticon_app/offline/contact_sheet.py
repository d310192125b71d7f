"""Small pictures of several poses."""

from collections.abc import Sequence

from PIL import Image

from emoticon_app.facs.pose import Pose
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.frames import Progress
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import rig_pose_of


def thumbnails(
    character: Character, poses: Sequence[Pose], size: tuple[int, int], progress: Progress = lambda _: None
) -> list[Image.Image]:
    pictures: list[Image.Image] = []
    with Studio([character.rig], size, None) as studio:
        studio.camera = studio.camera.zoomed(1.55)
        for pose in poses:
            pictures.append(studio.picture([rig_pose_of(pose, character.mapping)]))
            progress(len(pictures) / len(poses))
    return pictures
