"""Videos of our own rendered faces, to stand in for a performer."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import av
from PIL import Image

from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.character import Character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import rig_pose_of

RATE = 25


def portraits(character: Character, faces: Sequence[Mapping[str, float]], side: int = 384) -> list[Image.Image]:
    recipe = default_recipe()
    with Studio([character.rig], (side, side)) as studio:
        return [
            studio.picture([rig_pose_of(pose_of(face, recipe), character.mapping)]).convert("RGB") for face in faces
        ]


def write_video(path: Path, pictures: Iterable[Image.Image]) -> Path:
    with av.open(path, "w") as container:
        stream: Any = container.add_stream("libx264", RATE, options={"preset": "ultrafast", "crf": "18"})
        for number, picture in enumerate(pictures):
            if not number:
                stream.width, stream.height = picture.size
            container.mux(stream.encode(av.VideoFrame.from_image(picture)))  # type: ignore[no-untyped-call]
        container.mux(stream.encode())
    return path
