"""The small picture by which a character is chosen."""

from PIL import Image

from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.character import Character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import rig_pose_of

_SIDE = 192
_GREETING = {"joy": 0.3, "head.yaw": -0.2, "head.roll": 0.15, "look": 1.0}


def portrait_of(character: Character) -> Image.Image:
    with Studio([character.rig], (2 * _SIDE, 2 * _SIDE), None) as studio:
        return studio.picture([rig_pose_of(pose_of(_GREETING, default_recipe()), character.mapping)]).reduce(2)
